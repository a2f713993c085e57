// Links on the desktop, in the real window.
#include <gmock/gmock.h>

#include "tests/support/window_driver.hpp"

namespace sat::test {
namespace {

TEST(Links, OpenFromTheCommandLineWithTheirPairAndView) {
  WindowDriver window({read_whole_file(source_path("tests/data/link-format-1.txt"))});
  EXPECT_EQ(window.text("/scene"), "décor");
  EXPECT_EQ(window.text("/pair"), "[2,0]");
  EXPECT_EQ(window.number("/camera/zoom"), 200.0 / 3);
  EXPECT_TRUE(window.flag("/layers/normals"));
}

TEST(Links, AreCopiedAndPastedBack) {
  WindowDriver window({"stack", "--paused"});
  for (int step = 0; step < 3; ++step) window.key("period");
  const std::string bodies = window.text("/bodies");
  window.command("Copy link");
  EXPECT_THAT(window.text("/messages"), testing::HasSubstr("SATSCOPE_SITE"));
  window.key("period");
  ASSERT_NE(window.text("/bodies"), bodies);
  window.key("ctrl+v");
  window.wait_until("the link has opened", [&] { return window.number("/step") == 0; });
  for (const char* field : {"/10/at", "/10/turn", "/10/body/velocity"})
    EXPECT_THAT(bodies, testing::HasSubstr(window.text(std::string("/bodies") + field)));
}

TEST(Links, ToAFileAreRefused) {
  WindowDriver window;
  window.set_clipboard("https://example.org/?lesson=" + source_path("assets/lessons/05-mtv.json"));
  window.key("ctrl+v");
  EXPECT_THAT(window.text("/messages"), testing::HasSubstr("there is no lesson named"));
  EXPECT_FALSE(window.has("/lesson"));
}

}  // namespace
}  // namespace sat::test
