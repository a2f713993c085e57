// What a new user meets: the three jobs, the lists of commands, and keys on any layout.
#include <gtest/gtest.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

TEST(FirstMinutes, EachJobIsOneClickAway) {
  const TempDir folder;
  WindowDriver window;
  EXPECT_FALSE(window.flag("/tabs/Profiler")) << "it would be empty";
  EXPECT_TRUE(window.has("/inspector"));
  window.click("Take the course");
  window.wait_until("the first lesson opens",
                    [&] { return window.has("/lesson") && window.text("/lesson/name") == "shadows"; });
  window.click("Leave");

  window.click("Record my game");
  window.click("pygame");
  window.wait_until("the name can be typed", [&] { return window.flag("/typing"); });
  window.type(folder.path("recorder.py"));
  window.key("Return");
  EXPECT_EQ(folder.read("recorder.py"), run_satscope({"adapter", "pygame"}).out);
  window.key("Escape");
  window.click("Open a level");
  window.click("Cancel");
  for (const auto& [way, tab] :
       {std::pair{"Check my code", "/tabs/Check"}, {"See the classic bugs", "/tabs/Bug Lab"}}) {
    window.click(way);
    window.wait_until(tab, [&] { return window.flag(tab); });
  }

  window.click("Compare algorithms");
  window.wait_until("it compares", [&] {
    return window.text("/scene") == "swarm" && window.flag("/tabs/Compare") &&
           window.number("/compare/methods") > 0;
  });
  EXPECT_FALSE(window.shows("Take the course"));
  window.command("scene sat pair");
  window.click("Find this machine's limit");
  window.wait_until("it searches",
                    [&] { return window.text("/scene") == "swarm" && window.flag("/tabs/Profiler"); });
}

TEST(FirstMinutes, KeysAreGroupedAndPresentationGivesTheFigureTheRoom) {
  WindowDriver window;
  window.key("F1");
  for (const char* topic : {"topic Mouse", "topic Playing", "topic Files", "topic Help"})
    window.pixel_of(topic);
  window.key("Escape");
  const double zoom = window.number("/camera/zoom");
  window.key("F5");
  window.wait_until("the figure has grown", [&] { return window.number("/camera/zoom") > 1.2 * zoom; });
  EXPECT_GT(window.pixel_of("canvas", {1, 0}).x - window.pixel_of("canvas", {0, 0}).x, 0.6 * 1280);
}

TEST(FirstMinutes, SignsWorkOnGermanAndFrenchKeyboards) {
  // By X's key codes: 108 is AltGr and 50 is Shift.
  struct Layout {
    const char* name;
    const char* next_axis;
    const char* previous_axis;
    const char* step;
  };
  for (const Layout& layout :
       {Layout{"de", "108+18", "108+17", "60"}, Layout{"fr", "108+20", "108+14", "50+59"}}) {
    SCOPED_TRACE(layout.name);
    WindowDriver window;
    window.key("Escape");  // xdotool's own keyboard must be the active one first
    window.command("scene sat pair");
    window.set_layout(layout.name);
    for (const char* chord : {layout.next_axis, layout.next_axis, layout.next_axis, layout.previous_axis})
      window.key(chord);
    EXPECT_EQ(window.text("/inspector/mode"), "Step");
    EXPECT_EQ(window.number("/inspector/axis"), 1);
    EXPECT_EQ(window.text("/tool"), "Select");
    window.key(layout.step);
    EXPECT_EQ(window.number("/step"), 1);
  }
}

}  // namespace
}  // namespace sat::test
