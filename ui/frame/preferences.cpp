#include "ui/frame/preferences.hpp"

#include <fmt/core.h>

#include "scenes/formats/scene/write.hpp"
#include "scenes/io/json/json.hpp"

namespace sat {
namespace {

void append_listed(std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; }

}  // namespace

std::string preferences_to_json(const Preferences& preferences) {
  std::string layers;
  for (const render::Layer layer : all_values<render::Layer>())
    append_listed(layers, fmt::format("\"{}\": {}", name_of(layer), preferences.layers.has(layer)));
  std::string files;
  for (const std::string& file : preferences.recent_files) append_listed(files, json_string(file));
  std::string extra;
  for (const auto& [key, value] : preferences.extra)
    append_listed(extra, json_string(key) + ": " + json_string(value));
  return fmt::format(
      R"({{"satscope_settings": {},
 "light_theme": {}, "legend": {}, "ui_scale": {},
 "left_width": {:.0f}, "right_width": {:.0f}, "bottom_height": {:.0f}, "window_width": {}, "window_height": {},
 "layers": {{{}}},
 "recent_files": [{}],
 "extra": {{{}}}}}
)",
      preferences_format, preferences.light_theme, preferences.legend, preferences.ui_scale,
      preferences.left_width, preferences.right_width, preferences.bottom_height, preferences.window_width,
      preferences.window_height, layers, files, extra);
}

Preferences preferences_from_json(const std::string& text, const std::string& file) {
  const json::Document document(text, file);
  json::Object root = document.root().object();
  const json::Value format = root.at("satscope_settings");
  if (format.integer(1) > preferences_format) format.fail("these settings are from a newer satscope");
  Preferences read;
  if (const auto value = root.find("light_theme")) read.light_theme = value->boolean();
  if (const auto value = root.find("legend")) read.legend = value->boolean();
  if (const auto value = root.find("ui_scale")) read.ui_scale = value->number(0, 4);
  if (const auto value = root.find("left_width")) read.left_width = value->number(0, 1e4);
  if (const auto value = root.find("right_width")) read.right_width = value->number(0, 1e4);
  if (const auto value = root.find("bottom_height")) read.bottom_height = value->number(0, 1e4);
  if (const auto value = root.find("window_width"))
    read.window_width = static_cast<int>(value->integer(1, 32768));
  if (const auto value = root.find("window_height"))
    read.window_height = static_cast<int>(value->integer(1, 32768));
  if (const auto value = root.find("layers")) {
    json::Object layers = value->object();
    for (const render::Layer layer : all_values<render::Layer>())
      if (const auto on = layers.find(name_of(layer))) read.layers.set(layer, on->boolean());
  }
  if (const auto value = root.find("recent_files"))
    for (const json::Value path : value->items()) read.recent_files.push_back(path.string());
  if (const auto value = root.find("extra")) {
    const json::Object extra = value->object();
    for (const json::Object::Member& member : extra.members())
      read.extra[std::string(member.key)] = member.value.string();
  }
  return read;
}

}  // namespace sat
