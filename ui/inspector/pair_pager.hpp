// Pages through a pair file. Each pair opens as a scene of two bodies, so every tool works on it.
#pragma once

#include <memory>

#include "ui/inspector/case_study.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::inspector {

class PairPager {
 public:
  PairPager(View& view, Shell& shell, SceneFiles& files) : view_(view), shell_(shell), files_(files) {}

  // Throws InputError. A file that is open already keeps its page.
  void open(const std::string& path);
  // Pairs that are in no file. `index` must be one of them.
  void open(std::vector<PairCase> pairs, std::size_t index);
  void scene_opened() { showing_ = false; }
  bool showing() const { return showing_; }
  std::size_t index() const { return index_; }
  void turn(int pages);

  // What the file says of the pair holds only while the inspected pair is that pair, unmoved.
  void update(const Inspection& inspection);
  const CaseStudy* study() const { return showing_ && unchanged_ && study_ ? &*study_ : nullptr; }

  void draw_banner();
  void draw_details(const Inspection& inspection, const render::Palette& palette) const;

 private:
  struct File {
    std::string path;  // may be empty
    std::vector<PairCase> pairs;
  };

  const PairCase& page() const { return file_->pairs[index_]; }
  void show(const std::shared_ptr<const File>& file, std::size_t index);
  void study_page();

  View& view_;
  Shell& shell_;
  SceneFiles& files_;

  std::shared_ptr<const File> file_;
  std::size_t index_ = 0;
  bool showing_ = false;
  bool unchanged_ = false;
  std::optional<CaseStudy> study_;  // none for a polygon that crosses itself
};

}  // namespace sat::ui::inspector
