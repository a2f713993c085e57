#include "render/gl/gl_renderer.hpp"

#include <epoxy/egl.h>
#include <gtest/gtest.h>

#include "core/geometry/ring.hpp"
#include "render/draw_list.hpp"

namespace sat {
namespace {

class GlRendererTest : public testing::Test {
 protected:
  void SetUp() override {
    display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    ASSERT_TRUE(eglInitialize(display_, nullptr, nullptr));
    eglBindAPI(EGL_OPENGL_API);
    const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    ASSERT_TRUE(eglMakeCurrent(display_, nullptr, nullptr,
                               eglCreateContext(display_, nullptr, nullptr, version.data())));
  }

  void TearDown() override {
    // No eglTerminate: it unloads the driver, whose own globals LeakSanitizer would then call leaks.
    eglDestroyContext(display_, eglGetCurrentContext());
    eglMakeCurrent(display_, nullptr, nullptr, nullptr);
  }

  EGLDisplay display_ = nullptr;
};

// White on black, so the sum of the pixels is the area that was inked.
TEST_F(GlRendererTest, InksEachShapesOwnAreaInItsOwnPlace) {
  render::Palette palette;
  palette.background = render::Color::rgb(0);
  const render::Color white = render::Color::rgb(0xFFFFFF);
  const Vec2 at{20.3, 30.6};
  const std::vector<std::pair<double, std::function<void(render::DrawList&)>>> cases{
      {pi * 100, [&](render::DrawList& list) { list.circle(at, 10, white); }},
      {pi * 25 + 400,
       [&](render::DrawList& list) { list.capsule(at - Vec2{12, 16}, at + Vec2{12, 16}, 5, white); }},
      {200,
       [&](render::DrawList& list) { list.convex(make_regular_polygon(4, 10, 0.3, at).vertices, white); }},
      {5000,
       [&](render::DrawList& list) { list.convex(make_regular_polygon(4, 50, 0.3, at).vertices, white); }},
      {2 * pi * 40 * 3, [&](render::DrawList& list) { list.circle(at, 40, {}, {white, 3}); }},
      {110,
       [&](render::DrawList& list) { list.line(at - Vec2{52.5, 0}, at + Vec2{52.5, 0}, {white, 2, 5}); }},
  };
  render::GlRenderer renderer;
  for (const float scale : {1.0F, 2.0F}) {
    for (const auto& [area, draw] : cases) {
      render::DrawList list({.zoom = 1, .viewport = {200, 200}}, palette);
      draw(list);
      const render::Image image = renderer.draw_to_image(list, scale);
      double inked = 0;
      Vec2 moment{};
      std::size_t red = 0;
      for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, red += 4) {
          inked += image.rgba[red] / 255.0;
          if (image.rgba[red] > 0) moment += Vec2{x + 0.5, y + 0.5} * (image.rgba[red] / 255.0);
        }
      }
      EXPECT_NEAR(inked / (scale * scale), area, area * 0.02);
      EXPECT_LT(length(list.camera().to_world(moment / (inked * scale)) - at), 0.2) << area;
    }
  }
}

}  // namespace
}  // namespace sat
