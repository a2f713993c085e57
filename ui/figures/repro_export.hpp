// File > Export the repro: the selection, or the inspected pair, as text to copy or save.
#pragma once

#include "scenes/formats/repro/repro.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::figures {

class ReproExport : public Feature {
 public:
  ReproExport(const Document& document, const View& view, Shell& shell, Notices& notices)
      : document_(document), view_(view), shell_(shell), notices_(notices) {}

  void contribute(Contributions& to) override;
  void update() override;

 private:
  void open();
  void write();
  void draw_formats();
  void draw_preview() const;
  bool draw_buttons() const;

  const Document& document_;
  const View& view_;
  Shell& shell_;
  Notices& notices_;

  Scene excerpt_;
  repro::Format format_ = repro::Format::scene;
  std::string text_;
  std::string refusal_;
  bool opening_ = false;
};

}  // namespace sat::ui::figures
