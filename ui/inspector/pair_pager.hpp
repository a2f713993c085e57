// Pages through a pair file. Each pair opens as a scene of two bodies, so every tool works on it.
#pragma once

#include <memory>

#include "scenes/formats/pairs/pair_file.hpp"
#include "ui/inspector/inspection.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::inspector {

class PairPager {
 public:
  PairPager(View& view, Shell& shell, SceneFiles& files) : view_(view), shell_(shell), files_(files) {}

  // Throws InputError. A file that is open already keeps its page.
  void open(const std::string& path);
  void scene_opened() { showing_ = false; }
  bool showing() const { return showing_; }
  std::size_t index() const { return index_; }
  void turn(int pages);

  // What the file says of the pair holds only while the inspected pair is that pair, unmoved.
  void update(const Inspection& inspection);
  std::optional<OtherAnswer> their_answer() const { return unchanged_ ? theirs_ : std::nullopt; }
  bool shows_motion() const { return unchanged_ && page().motion.has_value(); }

  void draw_banner();
  void draw_details(const Inspection& inspection, const render::Palette& palette) const;
  void paint_motion(render::DrawList& list) const;

 private:
  struct File {
    std::string path;
    std::vector<PairCase> pairs;
  };

  const PairCase& page() const { return file_->pairs[index_]; }
  void show(const std::shared_ptr<const File>& file, std::size_t index);
  void study_page();
  void draw_expectation(const Inspected& pair, const render::Palette& palette) const;

  View& view_;
  Shell& shell_;
  SceneFiles& files_;

  std::shared_ptr<const File> file_;
  std::size_t index_ = 0;
  bool showing_ = false;
  bool unchanged_ = false;
  std::optional<OtherAnswer> theirs_;
  std::optional<Impact> impact_;
};

}  // namespace sat::ui::inspector
