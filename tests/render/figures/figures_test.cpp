#include <gif_lib.h>
#include <gtest/gtest.h>

#include <cstring>

#include "core/dynamics/world.hpp"
#include "render/broad/broad_painter.hpp"
#include "render/figures/gif.hpp"
#include "render/figures/svg.hpp"

namespace sat {
namespace {

const render::Camera figure_test_camera{.zoom = 10, .viewport = {200, 100}};

TEST(Svg, KeepsShapesAsVectorsInPixels) {
  render::DrawList list(figure_test_camera, render::dark_palette());
  const render::Color red = render::Color::rgb(0xFF0000);
  list.circle({1, 2}, 3, red.faded(0.5));
  list.line({0, 0}, {5, 0}, {red, 2, 4});
  list.convex(std::array<Vec2, 3>{{{0, 0}, {1, 0}, {0, 1}}}, red);
  list.capsule({0, 0}, {2, 0}, 1, red);
  list.finish();
  const std::string svg = render::svg::document(list);
  for (const char* part :
       {R"(viewBox="0 0 200 100")",
        R"(<circle cx="110" cy="30" r="30" fill="#ff0000" fill-opacity="0.498"/>)",
        R"(<line x1="100" y1="50" x2="150" y2="50" stroke="#ff0000" stroke-width="2" stroke-dasharray="4")",
        R"(<polygon points="100 50 110 50 100 40")",
        "M100 60L120 60A10 10 0 0 0 120 40L100 40A10 10 0 0 0 100 60Z"})
    EXPECT_NE(svg.find(part), std::string::npos) << part << '\n' << svg;
}

TEST(Svg, TextStaysTextWhateverItsBytes) {
  const auto title = [](std::string_view name) {
    const std::string svg = render::svg::document(render::DrawList(), name);
    const std::size_t begin = svg.find("<title>") + 7;
    return svg.substr(begin, svg.find("</title>") - begin);
  };
  EXPECT_EQ(title("<b>&]]>"), "&lt;b&gt;&amp;]]&gt;");
  EXPECT_EQ(title("箱 é 🙂"), "箱 é 🙂");
  EXPECT_EQ(title({"a\0b\x1b\n", 5}), "a\uFFFDb\uFFFD ");
  EXPECT_EQ(title("\xEF\xBF\xBF"), "\uFFFD");
  for (const char* malformed : {"\xFF", "\xC3", "\xED\xA0\x80", "\xF7\xBF\xBF\xBF"})
    EXPECT_TRUE(title(malformed).starts_with("\uFFFD"));
}

// A flat background, a band of a thousand colours, and a square at `x`.
render::Image moving_square(int square_x) {
  render::Image image{64, 48, {}};
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x) {
      render::Color color = render::Color::rgb(0x15181D);
      if (y >= 32) color = {static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(5 * y), 99, 255};
      if (y < 8 && x >= square_x && x < square_x + 8) color = render::Color::rgb(0xE69F01);
      image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, color.a});
    }
  return image;
}

int read_gif_bytes(GifFileType* file, GifByteType* into, int count) {
  auto& rest = *static_cast<std::string_view*>(file->UserData);
  const std::size_t size = std::min(rest.size(), static_cast<std::size_t>(count));
  std::memcpy(into, rest.data(), size);
  rest.remove_prefix(size);
  return static_cast<int>(size);
}

void lay_over(render::Image& shown, const SavedImage& frame, int transparent) {
  const GifImageDesc& patch = frame.ImageDesc;
  for (int i = 0; i < patch.Width * patch.Height; ++i) {
    if (frame.RasterBits[i] == transparent) continue;
    const int at = 4 * ((patch.Top + i / patch.Width) * shown.width + patch.Left + i % patch.Width);
    std::memcpy(shown.rgba.data() + at, &patch.ColorMap->Colors[frame.RasterBits[i]], 3);
  }
}

TEST(Gif, PlaysBackWithExactFlatColoursAndAtTheRightSpeed) {
  const std::vector<render::Image> frames{moving_square(0), moving_square(20), moving_square(20)};
  render::gif::Encoder encoder;
  for (const render::Image& frame : frames) encoder.add(frame, 1.0 / 30);
  EXPECT_THROW(encoder.add(render::Image{1, 1, {0, 0, 0, 255}}, 1), std::invalid_argument);
  const std::string bytes = encoder.finish();
  EXPECT_TRUE(bytes.starts_with("GIF89a"));

  std::string_view rest = bytes;
  GifFileType* const file = DGifOpen(&rest, read_gif_bytes, nullptr);
  ASSERT_EQ(DGifSlurp(file), GIF_OK);
  ASSERT_EQ(file->ImageCount, 3);
  render::Image shown{64, 48, std::vector<std::uint8_t>(frames[0].rgba.size(), 255)};
  int hundredths = 0;
  for (int index = 0; index < 3; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, index, &control);
    hundredths += control.DelayTime;
    lay_over(shown, file->SavedImages[index], control.TransparentColor);
    const auto& wanted = frames[static_cast<std::size_t>(index)].rgba;
    for (std::size_t i = 0; i < wanted.size(); ++i)
      ASSERT_NEAR(shown.rgba[i], wanted[i], i < wanted.size() * 2 / 3 ? 0 : 32);
  }
  EXPECT_EQ(hundredths, 10);
  EXPECT_EQ(file->SavedImages[1].ImageDesc.Height, 8);  // only what changed
  DGifCloseFile(file, nullptr);
}

std::string broad_overlay_key(BroadPhaseKind kind, render::DrawList& list) {
  std::vector<BodyDef> bodies;
  for (const double x : {0.6, 1.4, 4.6})
    bodies.push_back({.position = {x, 1}, .shapes = {{make_box(0.5, 0.5)}}});
  World world({.broad_phase = {kind, 2.0}}, bodies);
  world.detect();
  std::vector<render::LegendEntry> legend;
  render::paint_broad_phase(list, world, std::array{world.bodies()[0]}, &legend);
  std::string key;
  for (const render::LegendEntry& entry : legend) key += entry.text + ";";
  return key;
}

TEST(BroadPainter, ShadesFullerCellsDeeper) {
  render::DrawList list(figure_test_camera, render::dark_palette());
  EXPECT_EQ(broad_overlay_key(BroadPhaseKind::grid, list),
            "Cell: up to 2 awake;Its cells;Its candidates: 1;");
  const std::vector<render::Mark>& marks = list.marks(render::Depth::behind);
  ASSERT_EQ(marks.size(), 3U);  // two cells, and the selected body's one again
  EXPECT_EQ(list.points_of(marks[0])[0], Vec2f(100, 50));
  EXPECT_GT(marks[0].fill.a, marks[1].fill.a);
}

TEST(BroadPainter, DrawsEveryMethodAndTheSelectedBodysCandidates) {
  for (const BroadPhaseKind kind : all_values<BroadPhaseKind>()) {
    render::DrawList list(figure_test_camera, render::dark_palette());
    EXPECT_TRUE(broad_overlay_key(kind, list).ends_with("Its candidates: 1;"));
    EXPECT_EQ(list.marks(render::Depth::behind).empty(), kind == BroadPhaseKind::brute);
  }
}

}  // namespace
}  // namespace sat
