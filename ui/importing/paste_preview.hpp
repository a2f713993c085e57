// Shows what was understood of pasted text, and then opens it or adds it to the scene.
#pragma once

#include <optional>
#include <string>

#include "render/camera.hpp"
#include "scenes/model/scene.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::importing {

class PastePreview : public Feature {
 public:
  PastePreview(Document& document, View& view, Shell& shell, SceneFiles& files)
      : document_(document), view_(view), shell_(shell), files_(files) {}

  void contribute(Contributions& to) override;
  bool paste(const std::string& text) override;
  bool open_file(const std::string& path) override;
  void start() override { started_ = true; }
  void update() override;
  void paint(render::DrawList& list) override;
  bool has_banner() const override { return showing(); }
  void banner() override;
  void report(StateReport& state) const override;

 private:
  struct Reading {
    std::string path;  // empty for the clipboard
    std::string text;  // its start, to show beside an error
    std::string error;
    Scene scene;
    Warnings warnings;
    Aabb bounds;
  };

  bool showing() const;
  void show(const std::string& text, const std::string& path);
  void draw_panel() const;
  void open_as_scene();
  void add_to_scene();
  void close();

  Document& document_;
  View& view_;
  Shell& shell_;
  SceneFiles& files_;

  std::optional<Reading> reading_;
  bool started_ = false;
};

}  // namespace sat::ui::importing
