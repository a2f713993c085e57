// Undo and redo; cut, copy, paste and duplicate.
#pragma once

#include "core/history/timeline.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::debugger {

class EditMenu : public Feature {
 public:
  EditMenu(Document& document, Simulation& simulation, View& view, Notices& notices)
      : document_(document), simulation_(simulation), view_(view), notices_(notices) {}

  void contribute(Contributions& to) override;
  bool paste(const std::string& text) override;

 private:
  void undo_or_redo(bool undo);
  void add_and_select(Change change);
  void copy_selection() const;
  void cut_selection();
  void duplicate_selection();

  Document& document_;
  Simulation& simulation_;
  View& view_;
  Notices& notices_;
};

}  // namespace sat::ui::debugger
