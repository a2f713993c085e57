// Shows what was understood of pasted text, and then opens it or adds it to the scene.
#pragma once

#include <optional>
#include <string>

#include "render/camera.hpp"
#include "scenes/model/scene.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class PastePreview : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  bool paste(Workbench& bench, const std::string& text) override;
  bool open_file(Workbench& bench, const std::string& path) override;
  void start(Workbench& /*bench*/) override { started_ = true; }
  void update(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;
  bool has_banner(const Workbench& bench) override { return showing(bench); }
  void banner(Workbench& bench) override;

 private:
  struct Reading {
    std::string path;  // empty for the clipboard
    std::string text;  // its start, to show beside an error
    std::string error;
    Scene scene;
    Warnings warnings;
    Aabb bounds;
  };

  bool showing(const Workbench& bench) const;
  void show(Workbench& bench, const std::string& text, const std::string& path);
  void draw_panel(Workbench& bench) const;
  void open_as_scene(Workbench& bench);
  void add_to_scene(Workbench& bench);
  void close(Workbench& bench);

  std::optional<Reading> reading_;
  bool started_ = false;
};

}  // namespace sat
