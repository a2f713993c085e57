// Undo and redo; cut, copy, paste and duplicate.
#pragma once

#include "ui/frame/feature.hpp"

namespace sat {

class EditMenu : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  bool paste(Workbench& bench, const std::string& text) override;
};

}  // namespace sat
