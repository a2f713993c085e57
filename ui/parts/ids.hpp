// The window's tabs, tools and menus. Each list is in the order in which they are shown.
#pragma once

#include <cstdint>

#include "core/support/names.hpp"

namespace sat::ui {

enum class Area : std::uint8_t { left, right, bottom };

// The first of each area shows at the start. At 1280x720 the left and the right have no room for more.
enum class TabId : std::uint8_t {
  scenes,
  tools,
  layers,
  outliner,
  bug_lab,
  inspector,
  body,
  settings,
  problems,
  check,
  profiler,
  quality,
  compare,
  breakpoints,
  watch,
  stages,
  level
};
// Their titles, which --tab takes too.
constexpr Names<17> names_of(TabId) {
  return {"Scenes",  "Tools",       "Layers",   "Outliner", "Bug Lab",  "Inspector",
          "Body",    "Settings",    "Problems", "Check",    "Profiler", "Quality",
          "Compare", "Breakpoints", "Watch",    "Stages",   "Level"};
}
constexpr Area area_of(TabId tab) {
  if (tab < TabId::inspector) return Area::left;
  return tab < TabId::profiler ? Area::right : Area::bottom;
}

enum class ToolId : std::uint8_t {
  select,
  vertices,
  box,
  polygon,
  circle,
  capsule,
  segment,
  draw_polygon,
  draw_chain,
  spray,
  character,
  query
};
constexpr Names<12> names_of(ToolId) {
  return {"Select",  "Vertices",     "Box",        "Polygon", "Circle",    "Capsule",
          "Segment", "Draw polygon", "Draw chain", "Spray",   "Character", "Query"};
}

// The groups of F1's list.
enum class Topic : std::uint8_t {
  mouse,
  playing,
  view,
  editing,
  tools,
  files,
  inspecting,
  character,
  lessons,
  previews,
  help
};
constexpr Names<11> names_of(Topic) {
  return {"Mouse", "Playing",    "View",      "Editing", "Tools",
          "Files", "Inspecting", "Character", "Lessons", "Previews and findings",
          "Help"};
}

// A submenu stands where its first item would.
enum class Menu : std::uint8_t {
  none,
  file,
  edit,
  view,
  simulate,
  learn,
  help,
  file_recent,
  file_export,
  view_size
};
constexpr Names<10> names_of(Menu) {
  return {"", "File", "Edit", "View", "Simulate", "Learn", "Help", "Open recent", "Export", "Interface size"};
}
// None for those in the menu bar.
constexpr Menu parent_of(Menu menu) {
  if (menu == Menu::file_recent || menu == Menu::file_export) return Menu::file;
  return menu == Menu::view_size ? Menu::view : Menu::none;
}

}  // namespace sat::ui
