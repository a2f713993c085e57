#include "ui/debugger/outliner.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/geometry/shape_parts.hpp"
#include "ui/debugger/body_search.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {
namespace {

// A running world changes every frame, and searching a large one takes milliseconds.
constexpr double refresh_ms = 400;

render::Color dot_color(const render::Palette& palette, const BodyState& state) {
  if (state.self_intersecting) return palette.error;
  if (state.type == BodyType::fixed) return palette.static_body;
  if (!state.awake) return palette.sleeping_body;
  return state.type == BodyType::kinematic ? palette.kinematic_body : palette.dynamic_body;
}

std::string summary_of(const BodyDef& body, const BodyState& state) {
  const std::string shapes = body.shapes.size() == 1 ? std::string(name_of(kind_of(body.shapes[0].shape)))
                                                     : fmt::format("{} shapes", body.shapes.size());
  if (state.self_intersecting) return "faulty " + shapes;
  if (body.sensor) return "sensor " + shapes;
  if (body.one_way) return "one-way " + shapes;
  return body.type == BodyType::dynamic ? shapes : fmt::format("{} {}", name_of(body.type), shapes);
}

}  // namespace

void Outliner::contribute(Contributions& to) {
  to.tabs.push_back({TabId::outliner, [this] { draw(); }});
  to.actions.push_back({Menu::edit, "Find a body", "Ctrl+F", [this] {
                          shell_.show_tab(TabId::outliner);
                          wants_focus_ = true;
                        }});
}

void Outliner::scene_opened() {
  listed_serial_.reset();
  query_ = {};
}

void Outliner::report(StateReport& state) const {
  if (shell_.tab_showing(TabId::outliner)) state["outliner_rows"] = rows_.size();
}

void Outliner::refresh(bool query_changed) {
  if (listed_serial_ == view_.world_serial() && !query_changed) return;
  const World& world = view_.world();
  if (listed_serial_ && !query_changed && world.body_count() == listed_count_ &&
      since_listed_.elapsed_ms() < refresh_ms)
    return view_.redraw();
  rows_ = search_bodies(world, query_.data());
  listed_serial_ = view_.world_serial();
  listed_count_ = world.body_count();
  since_listed_ = {};
}

void Outliner::select_row(std::size_t row) {
  const ImGuiIO& io = ImGui::GetIO();
  std::vector<BodyId>& selection = view_.selection;
  if (io.KeyShift && anchor_ < rows_.size()) {
    selection.assign(rows_.begin() + static_cast<std::ptrdiff_t>(std::min(anchor_, row)),
                     rows_.begin() + static_cast<std::ptrdiff_t>(std::max(anchor_, row)) + 1);
    std::erase_if(selection, [&](BodyId id) { return !view_.world().contains(id); });
  } else {
    if (!io.KeyCtrl) selection.clear();
    if (std::erase(selection, rows_[row]) == 0) selection.push_back(rows_[row]);
    anchor_ = row;
  }
  if (selection.size() == 2) view_.inspect(selection[0], selection[1]);
  revealed_ = selection.empty() ? BodyId{} : selection.back();
}

void Outliner::draw_row(std::size_t row) {
  const BodyId id = rows_[row];
  if (!view_.world().contains(id)) return ImGui::NewLine();
  const BodyDef& body = view_.world().definition(id);
  const BodyState state = view_.world().state(id);
  const bool selected =
      std::find(view_.selection.begin(), view_.selection.end(), id) != view_.selection.end();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float right = corner.x + ImGui::GetContentRegionAvail().x;
  ImGui::PushID(static_cast<int>(id.index));
  if (ImGui::Selectable("##body", selected, ImGuiSelectableFlags_AllowDoubleClick)) {
    select_row(row);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !state.bounds.empty())
      view_.frame(state.bounds.grown(state.bounds.longest_side()));
  }
  ImGui::PopID();
  name_item(fmt::format("Outliner body {}", id.index));
  const std::string summary = summary_of(body, state);
  if (ImGui::IsItemHovered())
    tooltip(fmt::format("{}: {}\nDouble-click to show it. Ctrl+click a second body to inspect the pair.",
                        view_.label_of(id), summary));

  // Drawn directly, since a name is the user's text and ImGui would read "##" in a label.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const render::Palette& palette = view_.palette();
  const float height = ImGui::GetTextLineHeight();
  const float summary_x = right - ImGui::CalcTextSize(summary.c_str()).x - scaled(4);
  const std::string name = fmt::format("{}  {}", id.index, body.name);
  need_characters(body.name);
  list.AddCircleFilled({corner.x + scaled(6), corner.y + height / 2}, scaled(4),
                       to_packed(dot_color(palette, state)));
  list.PushClipRect(corner, {summary_x - scaled(6), corner.y + height}, true);
  list.AddText({corner.x + scaled(16), corner.y}, to_packed(palette.text), name.c_str());
  list.PopClipRect();
  list.AddText({summary_x, corner.y}, to_packed(palette.muted), summary.c_str());
}

void Outliner::draw() {
  if (std::exchange(wants_focus_, false)) {
    ImGui::SetWindowFocus();  // ImGui 1.90 focuses a field only within the window that has the focus
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-1);
  const bool query_changed =
      ImGui::InputTextWithHint("##search", "Name, number, type or shape", query_.data(), query_.size());
  name_item("Search bodies");
  tooltip(
      "Every word must match: part of a name, a body's number, static, kinematic, dynamic, a kind of shape, "
      "sensor, one-way, "
      "bullet, asleep or faulty.");
  refresh(query_changed);
  if (button("Select these", "Selects every body in the list", !rows_.empty())) {
    view_.selection = search_bodies(view_.world(), query_.data());
    revealed_ = rows_.back();
  }
  ImGui::SameLine();
  note(fmt::format("{} of {}", with_commas(rows_.size()), with_commas(listed_count_)));

  ImGui::BeginChild("##bodies");
  const float pitch = ImGui::GetTextLineHeightWithSpacing();
  if (query_changed) ImGui::SetScrollY(0);
  if (!view_.selection.empty() &&
      std::exchange(revealed_, view_.selection.back()) != view_.selection.back()) {
    const auto found = std::find(rows_.begin(), rows_.end(), revealed_);
    if (found != rows_.end())
      ImGui::SetScrollY(static_cast<float>(found - rows_.begin()) * pitch - ImGui::GetWindowHeight() / 2);
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows_.size()), pitch);
  while (clipper.Step())
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
      draw_row(static_cast<std::size_t>(row));
  ImGui::EndChild();
}

}  // namespace sat::ui::debugger
