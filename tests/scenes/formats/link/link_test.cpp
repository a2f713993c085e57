#include "scenes/formats/link/link.hpp"

#include <gmock/gmock.h>

#include "core/support/random.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/load/load.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

using testing::HasSubstr;

// Written by Python's zlib and base64 from docs/links.md.
std::string released_link() {
  const std::string text = test::read_whole_file(test::source_path("tests/data/link-format-1.txt"));
  return text.substr(0, text.size() - 1);
}

link::Link read_link(std::string_view text) {
  Warnings warnings;
  return link::read(text, warnings);
}

std::string link_refusal(const std::string& text) {
  try {
    linked_scene(read_link(text));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Link, OfFormat1OpensWhole) {
  const link::Packed packed = read_link(released_link()).packed.value();
  EXPECT_EQ(packed.scene.name, "décor");
  EXPECT_EQ(packed.scene.y_axis, YAxis::down);
  ASSERT_EQ(packed.scene.bodies.size(), 3U);
  EXPECT_EQ(packed.scene.bodies[0].position, (Vec2{0.1, 0.1 + 0.2}));
  EXPECT_EQ(packed.pair, (std::array<std::size_t, 2>{2, 0}));
  EXPECT_EQ(packed.view,
            (link::View{{1.5, 1.25}, 200.0 / 3, {400, 300}, {"polygons", "inspector", "normals"}}));
}

TEST(Link, KeepsEveryBit) {
  Random random(1);
  const auto any_number = [&] {
    return std::ldexp(static_cast<double>(random.bits() >> 11U), -60 - static_cast<int>(random.bits() % 40));
  };
  for (const char* name : {"sat-pair", "gallery", "platformer", "far-from-origin", "stack"}) {
    link::Packed packed{
        make_builtin_scene(name), {{1, 0}}, {{any_number(), -any_number()}, any_number(), {640, 333.5}}};
    for (BodyDef& body : packed.scene.bodies) body.angle = any_number();
    const link::Packed read = read_link(link::write("https://example.org/a/", {packed})).packed.value();
    EXPECT_EQ(scene_to_json(read.scene), scene_to_json(packed.scene)) << name;
    EXPECT_EQ(read.pair, packed.pair);
    EXPECT_EQ(read.view, packed.view);
  }
}

TEST(Link, SurvivesMailAndChat) {
  const std::string clean = released_link();
  std::string wrapped = clean;
  for (std::size_t at = 72; at < wrapped.size(); at += 74) wrapped.insert(at, "\r\n");
  std::string escaped = clean;
  escaped.replace(escaped.find('='), 1, "%3D");
  std::string tracked = clean;
  tracked.insert(tracked.find('#'), "?utm_source=mail&embed");
  for (const std::string& text :
       {wrapped, escaped, tracked, "<" + clean + ">", clean + ").", " " + clean + "\n", clean + "=="}) {
    EXPECT_TRUE(link::looks_like_link(text)) << text;
    EXPECT_EQ(read_link(text).packed->scene, read_link(clean).packed->scene) << text;
  }
}

TEST(Link, ThatIsCutOrChangedAnywhereIsNeverMisread) {
  const std::string whole = released_link();
  const std::size_t data = whole.find('=') + 1;
  for (std::size_t at = data; at + 1 < whole.size(); ++at) {
    EXPECT_THAT(link_refusal(whole.substr(0, at)), HasSubstr("damaged or cut short")) << at;
    std::string changed = whole;
    changed[at] = changed[at] == 'x' ? 'y' : 'x';
    // A few bits are padding, or choose between two ways to say the same.
    if (link_refusal(changed) == "accepted") {
      EXPECT_EQ(read_link(changed).packed->scene, read_link(whole).packed->scene) << at;
    }
  }
}

TEST(Link, PastItsLimitsIsRefused) {
  EXPECT_THAT(link_refusal("satscope:#satscope1=" + std::string(limits::link_characters, 'A')),
              HasSubstr("the limit is 32000"));
  EXPECT_THAT(link_refusal("satscope:#satscope2=AAAA"), HasSubstr("newer"));
  EXPECT_THROW(link::write("satscope:", {link::Packed{make_builtin_scene("pile")}}), InputError);
}

TEST(Link, NamesOnlyWhatIsBuiltIn) {
  EXPECT_EQ(linked_scene(read_link("http://localhost/?scene=sat%2Dpair")), make_builtin_scene("sat-pair"));
  EXPECT_EQ(read_link("http://localhost/?embed&fault=winding").scene, "fault:winding");
  EXPECT_EQ(read_link(link::write("satscope:", {.lesson = "mtv", .step = 2})).step, 2U);
  EXPECT_THAT(link_refusal("http://localhost/?scene=" + test::source_path("tests/data/link-format-1.txt")),
              HasSubstr("no built-in scene named"));
  EXPECT_THAT(link_refusal("http://localhost/?fault=%3Cb%3E"), HasSubstr("no fault named \"<b>\""));
  EXPECT_THAT(link_refusal("http://localhost/?scene=pile&fault=winding"), HasSubstr("more than one"));
  EXPECT_THAT(link_refusal("http://localhost/"), HasSubstr("holds no scene"));
}

TEST(Link, IsNotTakenForPastedTextThatStartsWithAnAddress) {
  EXPECT_FALSE(link::looks_like_link("https://example.org/post says: [(0, 0), (1, 0), (0, 1)]"));
  EXPECT_FALSE(link::looks_like_link("https://example.org/post#answer\n[(0, 0), (1, 0), (0, 1)]"));
}

}  // namespace
}  // namespace sat
