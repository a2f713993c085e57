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

TEST(Preferences, APathThatIsNotUtf8IsWrittenAllTheSame) {
  const Preferences read =
      preferences_from_json(preferences_to_json({.recent_files = {"/caf\xE9.json"}}), "file");
  EXPECT_EQ(read.recent_files, std::vector<std::string>{"/caf\uFFFD.json"});
}

}  // namespace
}  // namespace sat::ui
