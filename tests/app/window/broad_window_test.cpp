// The Compare tab, the query tool and File > Export, in the real window.
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

// A ball that moves, between two static ones at x = -4 and x = 4.
constexpr std::string_view three_balls = R"({"satscope": 1, "settings": {"gravity": [0, 0]}, "bodies": [
  {"type": "static", "position": [-4, 0], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]},
  {"velocity": [0, 1], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]},
  {"type": "static", "position": [4, 0], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}]})";

void choose_figure_export(WindowDriver& window, const std::string& item) {
  window.click("menu File");
  window.click("Export");
  window.click(item);
}

std::string save_figure_as(WindowDriver& window, const TempDir& folder, const std::string& name) {
  window.wait_until("the name can be typed", [&] { return window.flag("/typing"); });
  window.type(folder.path(name));
  window.key("Return");
  window.wait_until(name + " is written", [&] { return std::filesystem::exists(folder.path(name)); });
  return folder.read(name);
}

TEST(BroadWindow, ComparesAppliesTheBestAndCastsARay) {
  const TempDir folder;
  WindowDriver window({folder.write("balls.json", three_balls), "--paused"});
  window.click("tab Compare");
  window.click("Run comparison");
  window.wait_until("it has finished", [&] { return window.flag("/compare/complete"); });
  EXPECT_EQ(window.number("/compare/methods"), 6);
  window.click("AABB tree");
  EXPECT_EQ(window.text("/settings/broad_phase"), "tree");
  window.click("Cell sizes");
  // Which is the best depends on timings. Either way, nothing slower than auto is offered.
  window.pixel_of("Auto");
  const bool auto_is_best = window.flag("/compare/auto_is_best");
  ASSERT_EQ(window.shows("Apply best"), !auto_is_best);
  window.click(auto_is_best ? "Auto" : "Apply best");
  EXPECT_EQ(window.text("/settings/broad_phase"), "grid");
  EXPECT_EQ(window.text("/settings/cell_size"),
            auto_is_best ? "auto" : window.text("/compare/best_cell_size"));

  window.key("q");
  window.drag(window.pixel_of_world({2, 0}), window.pixel_of_world({-2, 0}));
  EXPECT_NEAR(window.number("/query/fraction"), 0.25, 0.02);
  window.drag(window.pixel_of_world({2, 0}), window.pixel_of_world({-1.5, 0}));  // its start, past the ball
  EXPECT_EQ(window.number("/query/bodies"), 0);
}

TEST(BroadWindow, ExportsEachKindOfFigureAndReturnsToItsFrame) {
  const TempDir folder;
  WindowDriver window({folder.write("balls.json", three_balls), "--paused"});
  window.click_at(window.pixel_of_world({0, 0}));
  window.click_at(window.pixel_of_world({4, 0}), "ctrl");
  choose_figure_export(window, "View as SVG...");
  EXPECT_NE(save_figure_as(window, folder, "view.svg").find(">gap 2<"), std::string::npos);
  choose_figure_export(window, "View as PNG...");
  EXPECT_EQ(save_figure_as(window, folder, "view.png").substr(1, 3), "PNG");
  choose_figure_export(window, "View as SVG...");
  window.retype("Size x", "400");
  window.retype("Size y", "100");
  window.click("Crop");
  window.click("A region");
  for (const auto& [field, value] :
       {std::pair{"From x", "2"}, {"From y", "-1"}, {"To x", "10"}, {"To y", "1"}})
    window.retype(field, value);
  window.click("File name");
  const std::string cropped = save_figure_as(window, folder, "cropped.svg");
  EXPECT_NE(cropped.find(R"(viewBox="0 0 400 100")"), std::string::npos) << cropped;
  EXPECT_NE(cropped.find(R"(cx="100" cy="50" r="50")"), std::string::npos) << "the ball at x = 4\n"
                                                                           << cropped;
  choose_figure_export(window, "Axis-by-axis walk as GIF...");
  EXPECT_TRUE(save_figure_as(window, folder, "walk.gif").starts_with("GIF89a"));
  for (int step = 0; step < 2; ++step) window.key("period");
  choose_figure_export(window, "Timeline as GIF...");
  window.click("Export GIF...");
  EXPECT_TRUE(save_figure_as(window, folder, "steps.gif").starts_with("GIF89a"));
  window.wait_until("it is back", [&] { return window.number("/step") == 2; });
}

}  // namespace
}  // namespace sat::test
