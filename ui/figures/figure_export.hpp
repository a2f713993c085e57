// File > Export: the view as SVG or PNG, and GIFs of the timeline or of the axis-by-axis walk.
#pragma once

#include "render/figures/gif.hpp"
#include "render/figures/world_figure.hpp"
#include "render/gl/gl_renderer.hpp"
#include "scenes/io/files.hpp"
#include "ui/figures/figure_frame.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/feature_list.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::figures {

// Its hooks need the window's OpenGL context to be current.
class FigureExport : public Feature {
 public:
  FigureExport(const Document& document, Simulation& simulation, View& view, Shell& shell,
               const FeatureList& features, Notices& notices)
      : document_(document),
        simulation_(simulation),
        view_(view),
        shell_(shell),
        features_(features),
        notices_(notices) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  void stop() override;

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

  using Encode = std::function<std::string(const render::DrawList&)>;

  void choose_figure_file(const std::string& ending, bool can_crop,
                          std::function<void(const std::string&)> chosen);
  Action still_export(const char* label, const char* ending, Encode encode);
  void paint_canvas(render::DrawList& list) const;
  void ask_for_stretch();
  void draw_stretch_dialog();
  void begin_timeline(const std::string& path);
  void begin_walk(const std::string& path);
  std::uint64_t frame_of_picture(std::size_t picture) const;
  void add_picture();
  void draw_progress();
  void end_recording();

  const Document& document_;
  Simulation& simulation_;
  View& view_;
  Shell& shell_;
  const FeatureList& features_;
  Notices& notices_;

  FigureFrame frame_{view_};
  Stretch stretch_;
  bool open_dialog_ = false;
  std::unique_ptr<Recording> recording_;
};

}  // namespace sat::ui::figures
