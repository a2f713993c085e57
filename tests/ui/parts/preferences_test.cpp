#include "ui/parts/preferences.hpp"

#include <gtest/gtest.h>

#include "scenes/io/input_error.hpp"

namespace sat::ui {
namespace {

TEST(Preferences, ReadBackAndRefuseANewerFormat) {
  const Preferences given{.light_theme = true,
                          .ui_scale = 1.25,
                          .left_width = 333,
                          .layers = {render::Layer::aabbs},
                          .recent_files = {"/a \"b\"/关卡.tmx"},
                          .extra = {{"lessons.done", "a,b"}}};
  EXPECT_TRUE(preferences_from_json(preferences_to_json(given), "file") == given);
  EXPECT_TRUE(preferences_from_json(R"({"satscope_settings": 1})", "file") == Preferences{});
  EXPECT_THROW(preferences_from_json(R"({"satscope_settings": 2})", "file"), InputError);
}

TEST(Preferences, MergingKeepsWhatAnotherWindowSaved) {
  const Preferences before{.recent_files = {"a", "b"},
                           .extra = {{"lessons.done.mtv", "1"}, {"gone", "1"}, {"same", "1"}}};
  Preferences saved = before;
  saved.light_theme = true;
  saved.layers.set(render::Layer::aabbs);
  saved.recent_files = {"theirs", "a", "b"};
  saved.extra = {{"lessons.done.mtv", "101"}, {"gone", "1"}, {"same", "2"}, {"new", "1"}};
  Preferences now = before;
  now.left_width = 300;
  now.layers.set(render::Layer::rulers, false);
  now.recent_files = {"mine", "b", "a"};
  now.extra = {{"lessons.done.mtv", "11"}, {"same", "1"}};

  merge_changes(before, now, saved);
  EXPECT_TRUE(saved.light_theme && saved.layers.has(render::Layer::aabbs) &&
              !saved.layers.has(render::Layer::rulers));
  EXPECT_EQ(saved.left_width, 300);
  EXPECT_EQ(saved.recent_files, (std::vector<std::string>{"mine", "b", "theirs", "a"}));
  EXPECT_EQ(saved.extra,
            (std::map<std::string, std::string>{{"lessons.done.mtv", "111"}, {"same", "2"}, {"new", "1"}}));
}

TEST(Preferences, APathThatIsNotUtf8IsWrittenAllTheSame) {
  const Preferences read =
      preferences_from_json(preferences_to_json({.recent_files = {"/caf\xE9.json"}}), "file");
  EXPECT_EQ(read.recent_files, std::vector<std::string>{"/caf\uFFFD.json"});
}

}  // namespace
}  // namespace sat::ui
