// File > Export: the view as SVG or PNG, and GIFs of the timeline or of the axis-by-axis walk.
#pragma once

#include "render/figures/gif.hpp"
#include "render/figures/world_figure.hpp"
#include "render/gl/gl_renderer.hpp"
#include "scenes/io/files.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

// Its hooks need the window's OpenGL context to be current.
class FigureExport : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void stop(Workbench& bench) override;

 private:
  struct Stretch {
    int first = 0;
    int last = 0;
    int every = 2;
  };

  // A GIF gains one picture in each of the window's frames, so that the window stays alive.
  struct Recording {
    explicit Recording(const std::string& to) : path(to), file(to) {}
    std::string path;
    AtomicFile file;
    render::GlRenderer renderer;
    render::gif::Encoder gif;
    render::Camera camera;
    std::size_t pictures = 0;
    std::size_t done = 0;
    std::optional<render::FigurePair> walk;  // otherwise it is of the timeline
    std::uint64_t return_to = 0;
  };

  void ask_for_stretch(Workbench& bench);
  void draw_stretch_dialog(Workbench& bench);
  void begin_timeline(Workbench& bench, const std::string& path);
  void begin_walk(Workbench& bench, const std::string& path);
  std::uint64_t frame_of_picture(std::size_t picture) const;
  void add_picture(Workbench& bench);
  void draw_progress(Workbench& bench);
  void end_recording(Workbench& bench);

  Stretch stretch_;
  bool open_dialog_ = false;
  std::unique_ptr<Recording> recording_;
};

}  // namespace sat
