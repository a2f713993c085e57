#include "ui/parts/preferences.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scenes/course/progress.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::ui {

namespace {

void merge_extra(const Preferences& before, const Preferences& now, Preferences& saved) {
  for (const auto& [key, value] : before.extra)
    if (!now.extra.contains(key)) saved.extra.erase(key);
  for (const auto& [key, value] : now.extra) {
    if (const auto old = before.extra.find(key); old != before.extra.end() && old->second == value) continue;
    saved.extra[key] =
        course::Progress::is_progress(key) ? course::Progress::either(saved.extra[key], value) : value;
  }
}

// A file that is used goes to the front, so those are all that stand before the unchanged rest.
void merge_recent_files(const std::vector<std::string>& before, const std::vector<std::string>& now,
                        std::vector<std::string>& saved) {
  auto rest = now.end();
  for (auto old = before.rbegin(); old != before.rend() && rest != now.begin(); ++old)
    if (*old == *std::prev(rest)) --rest;
  std::erase_if(saved, [&](const std::string& path) { return std::find(now.begin(), rest, path) != rest; });
  saved.insert(saved.begin(), now.begin(), rest);
  saved.resize(std::min(saved.size(), most_recent_files));
}

}  // namespace

void merge_changes(const Preferences& before, const Preferences& now, Preferences& saved) {
  const auto merge = [&](auto... members) {
    ((saved.*members = now.*members != before.*members ? now.*members : saved.*members), ...);
  };
  merge(&Preferences::light_theme, &Preferences::legend, &Preferences::ui_scale, &Preferences::left_width,
        &Preferences::right_width, &Preferences::bottom_height, &Preferences::window_width,
        &Preferences::window_height);
  for (const render::Layer layer : all_values<render::Layer>())
    if (now.layers.has(layer) != before.layers.has(layer)) saved.layers.set(layer, now.layers.has(layer));
  merge_recent_files(before.recent_files, now.recent_files, saved.recent_files);
  merge_extra(before, now, saved);
}

std::string preferences_to_json(const Preferences& preferences) {
  json::Tree layers;
  for (const render::Layer layer : all_values<render::Layer>())
    layers[std::string(name_of(layer))] = preferences.layers.has(layer);
  json::ObjectWriter file(json::ObjectWriter::Layout::line_per_part);
  file.add({{"satscope_settings", preferences_format}});
  file.add({{"light_theme", preferences.light_theme},
            {"legend", preferences.legend},
            {"ui_scale", preferences.ui_scale}});
  file.add({{"left_width", std::rint(preferences.left_width)},
            {"right_width", std::rint(preferences.right_width)},
            {"bottom_height", std::rint(preferences.bottom_height)},
            {"window_width", preferences.window_width},
            {"window_height", preferences.window_height}});
  file.add({{"layers", layers}});
  file.add({{"recent_files", preferences.recent_files}});
  file.add({{"extra", preferences.extra}});
  return file.finish() + "\n";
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

}  // namespace sat::ui
