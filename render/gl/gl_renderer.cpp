#include "render/gl/gl_renderer.hpp"

#include <stdexcept>

#include "render/gl/gl_text.hpp"

namespace sat::render {
namespace {

// The shader visits every edge at every pixel of a polygon's box. Past this many visits it is cheaper
// to draw plain triangles, and lines around them.
constexpr float most_edge_visits = 12000;
constexpr int points_per_row = 2048;  // as in mark.vert: the widest texture that WebGL 2 promises
constexpr float plain_triangle = -1;  // as a radius: see mark.vert

bool is_costly(const Mark& mark, std::span<const Vec2f> points) {
  if (mark.count < 3) return false;
  Vec2f low = points[0];
  Vec2f high = points[0];
  for (const Vec2f point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return (high.x - low.x + 3) * (high.y - low.y + 3) * static_cast<float>(mark.count) > most_edge_visits;
}

int scaled_side(double side, float scale) { return static_cast<int>(std::lround(side * scale)); }

// A framebuffer that is bound for as long as it lives.
class OffscreenTarget {
 public:
  OffscreenTarget(int width, int height) {
    glGenFramebuffers(1, &framebuffer_);
    glGenRenderbuffers(1, &color_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glBindRenderbuffer(GL_RENDERBUFFER, color_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color_);
  }
  ~OffscreenTarget() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &color_);
  }
  OffscreenTarget(const OffscreenTarget&) = delete;
  OffscreenTarget& operator=(const OffscreenTarget&) = delete;

 private:
  GLuint framebuffer_ = 0;
  GLuint color_ = 0;
};

}  // namespace

struct GlRenderer::Parts {
  GlPass mark_pass{"mark",
                   GlPass::Primitive::quad,
                   sizeof(Mark),
                   {{2, GL_INT, offsetof(Mark, first)},
                    {1, GL_FLOAT, offsetof(Mark, radius)},
                    {4, GL_UNSIGNED_BYTE, offsetof(Mark, fill)},
                    {4, GL_UNSIGNED_BYTE, offsetof(Mark, stroke) + offsetof(Stroke, color)},
                    {2, GL_FLOAT, offsetof(Mark, stroke) + offsetof(Stroke, width)}}};
  GlPass speck_pass{"speck",
                    GlPass::Primitive::point,
                    sizeof(Speck),
                    {{3, GL_FLOAT, offsetof(Speck, center)}, {4, GL_UNSIGNED_BYTE, offsetof(Speck, color)}}};
  GlText text;
  GLuint point_texture = 0;
  std::vector<Mark> instances;
  std::vector<Vec2f> points;

  void add(std::initializer_list<Vec2f> corners, float radius, Color fill, const Stroke& stroke) {
    instances.push_back({static_cast<std::uint32_t>(points.size()),
                         static_cast<std::uint32_t>(corners.size()), radius, fill, stroke});
    points.insert(points.end(), corners);
  }

  void upload_points() {
    const std::size_t rows = points.size() / points_per_row + 1;
    points.resize(rows * points_per_row);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, point_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, points_per_row, static_cast<GLsizei>(rows), 0, GL_RG, GL_FLOAT,
                 points.data());
  }

  void gather(const DrawList& list, Depth depth) {
    for (const Mark& mark : list.marks(depth)) {
      const std::span<const Vec2f> ring = list.points_of(mark);
      if (!is_costly(mark, ring)) {
        instances.push_back(mark);
        continue;
      }
      for (std::size_t i = 2; mark.fill.a > 0 && i < ring.size(); ++i)
        add({ring[0], ring[i - 1], ring[i]}, plain_triangle, mark.fill, {});
      for (std::size_t i = 0; mark.stroke.color.a > 0 && i < ring.size(); ++i)
        add({ring[i], ring[(i + 1) % ring.size()]}, 0, {}, mark.stroke);
    }
  }
};

GlRenderer::GlRenderer() : parts_(std::make_unique<Parts>()) {
  glGenTextures(1, &parts_->point_texture);
  glBindTexture(GL_TEXTURE_2D, parts_->point_texture);
  // Floats cannot be filtered, and a texture that asks for that reads as 0.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

GlRenderer::~GlRenderer() { glDeleteTextures(1, &parts_->point_texture); }

void GlRenderer::draw(const DrawList& list, int x, int y, float scale) {
  Parts& parts = *parts_;
  const Vec2 viewport = list.camera().viewport;
  glViewport(x, y, scaled_side(viewport.x, scale), scaled_side(viewport.y, scale));
  glScissor(x, y, scaled_side(viewport.x, scale), scaled_side(viewport.y, scale));
  glEnable(GL_SCISSOR_TEST);
  const Color background = list.palette().background;
  const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
  glClearColor(share(background.r), share(background.g), share(background.b), 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  let_shaders_size_points();

  parts.instances.clear();
  parts.points = list.points();
  parts.gather(list, Depth::behind);
  parts.gather(list, Depth::bodies);
  const std::size_t under_specks = parts.instances.size();
  parts.gather(list, Depth::front);

  parts.upload_points();

  parts.mark_pass.draw(parts.instances.data(), under_specks, viewport, scale);
  parts.speck_pass.draw(list.specks().data(), list.specks().size(), viewport, scale);
  parts.mark_pass.draw(parts.instances.data() + under_specks, parts.instances.size() - under_specks, viewport,
                       scale);
  parts.text.draw(list, scale);
  glDisable(GL_SCISSOR_TEST);
}

Image GlRenderer::draw_to_image(const DrawList& list, float scale) {
  const Vec2 size = list.camera().viewport;
  return draw_offscreen(scaled_side(size.x, scale), scaled_side(size.y, scale),
                        [&] { draw(list, 0, 0, scale); });
}

Image draw_offscreen(int width, int height, FunctionRef<void()> draw) {
  const OffscreenTarget target(width, height);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("the OpenGL driver cannot draw a picture of " + std::to_string(width) + " by " +
                             std::to_string(height) + " pixels");
  }
  draw();
  const std::ptrdiff_t row = std::ptrdiff_t{width} * 4;
  Image image{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(row * height))};
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
  const auto start = image.rgba.begin();
  for (int y = 0; y < height / 2; ++y)
    std::swap_ranges(start + y * row, start + (y + 1) * row, start + (height - 1 - y) * row);
  for (std::size_t i = 3; i < image.rgba.size(); i += 4) image.rgba[i] = 255;
  return image;
}

}  // namespace sat::render
