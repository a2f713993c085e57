// The window's state as JSON, for tests and for scripts that drive it.
#include <fmt/core.h>

#include "scenes/formats/scene/write.hpp"
#include "ui/shell/shell_parts.hpp"
#include "ui/widgets/widget_frame.hpp"

namespace sat {
namespace {

constexpr std::size_t most_reported_bodies = 64;

// The items of a JSON list or object.
class Joined {
 public:
  void add(const std::string& item) { text_ += (text_.empty() ? "" : ", ") + item; }
  void add(std::string_view key, const std::string& value) { add(json_string(key) + ": " + value); }
  std::string list() const { return "[" + text_ + "]"; }
  std::string object() const { return "{" + text_ + "}"; }

 private:
  std::string text_;
};

std::string report_bodies(const Workbench& bench) {
  const FrameState& state = bench.frame_state();
  Joined bodies;
  if (bench.world().body_count() > most_reported_bodies) return bodies.list();
  for (const BodyId id : bench.world().bodies()) {
    const BodyState body = bench.world().state(id);
    std::string fields;
    write_body_fields(fields, bench.world().describe(id));
    bodies.add(fmt::format(
        R"({{"index": {}, "at": {}, "turn": {}, "pixel": {}, "body": {{{}}}}})", id.index,
        json_point(body.pose.position), json_number(body.angle),
        json_point(state.canvas_corner + bench.camera.to_screen(body.center_of_mass) * state.canvas_scale),
        fields));
  }
  return bodies.list();
}

void report_view(const Workbench& bench, Joined& out) {
  const FrameState& state = bench.frame_state();
  Joined layers;
  for (const render::Layer layer : all_values<render::Layer>())
    layers.add(name_of(layer), fmt::format("{}", bench.layers.has(layer)));
  Joined tabs;
  for (const Tab& tab : state.tabs) tabs.add(tab.title, fmt::format("{}", bench.tab_showing(tab.title)));
  Joined messages;
  for (const Notice& notice : state.notices) messages.add(json_string(notice.text));
  Joined legend;
  for (const render::LegendEntry& entry : state.legend) legend.add(json_string(entry.text));
  Joined items;
  for (const auto& [name, box] : named_items())
    items.add(name, fmt::format("[{}, {}, {}, {}]", box.min.x, box.min.y, box.max.x, box.max.y));
  out.add("camera",
          fmt::format(R"({{"center": {}, "zoom": {}, "y_down": {}}})", json_point(bench.camera.center),
                      json_number(bench.camera.zoom), bench.camera.y_down));
  out.add("tool", json_string(state.tools.empty() ? "" : state.tools[state.tool].name));
  out.add("hint", json_string(bench.hint));
  out.add("keys_listed", fmt::format("{}", state.showing_keys));
  out.add("typing", fmt::format("{}", ImGui::GetIO().WantTextInput));
  out.add("layers", layers.object());
  out.add("tabs", tabs.object());
  out.add("messages", messages.list());
  out.add("legend", legend.list());
  out.add("items", items.object());
}

}  // namespace

std::string state_report(const Workbench& bench) {
  Joined out;
  Joined selection;
  for (std::size_t i = 0; i < std::min(bench.selection.size(), most_reported_bodies); ++i)
    selection.add(std::to_string(bench.selection[i].index));
  std::string settings;
  write_settings(settings, bench.world().settings());
  out.add("satscope_state", "1");
  out.add("scene", json_string(bench.scene().name));
  out.add("step", std::to_string(bench.timeline().frame));
  out.add("direction", std::to_string(bench.direction()));
  out.add("busy", fmt::format("{}", bench.busy()));
  out.add("unsaved", fmt::format("{}", bench.unsaved()));
  out.add("body_count", std::to_string(bench.world().body_count()));
  out.add("contacts", std::to_string(bench.world().stats().contacts));
  out.add("selection", selection.list());
  out.add("pair", bench.pair ? fmt::format("[{}, {}]", bench.pair->a.index, bench.pair->b.index) : "null");
  out.add("settings", settings);
  out.add("bodies", report_bodies(bench));
  report_view(bench, out);
  for (const auto& [key, json] : bench.frame_state().report) out.add(key, json);
  return out.object() + "\n";
}

}  // namespace sat
