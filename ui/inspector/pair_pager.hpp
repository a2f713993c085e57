// Pages through a pair file. Each pair opens as a scene of two bodies, so every tool works on it.
#pragma once

#include <memory>

#include "scenes/formats/pairs/pair_file.hpp"
#include "ui/inspector/inspection.hpp"

namespace sat {

class Workbench;

class PairPager {
 public:
  // Throws InputError. A file that is open already keeps its page.
  void open(Workbench& bench, const std::string& path);
  void scene_opened() { showing_ = false; }
  bool showing() const { return showing_; }
  void turn(Workbench& bench, int pages);

  // What the file says of the pair holds only while the inspected pair is that pair, unmoved.
  void update(const Inspection& inspection);
  std::optional<OtherAnswer> their_answer() const { return unchanged_ ? theirs_ : std::nullopt; }
  bool shows_motion() const { return unchanged_ && page().motion.has_value(); }

  void draw_banner(Workbench& bench);
  void draw_details(const Inspection& inspection, const render::Palette& palette) const;
  void paint_motion(render::DrawList& list) const;

 private:
  struct File {
    std::string path;
    std::vector<PairCase> pairs;
  };

  const PairCase& page() const { return file_->pairs[index_]; }
  void show(Workbench& bench, const std::shared_ptr<const File>& file, std::size_t index);
  void study_page(Workbench& bench);
  void draw_expectation(const Inspected& pair, const render::Palette& palette) const;

  std::shared_ptr<const File> file_;
  std::size_t index_ = 0;
  bool showing_ = false;
  bool unchanged_ = false;
  std::optional<OtherAnswer> theirs_;
  std::optional<Impact> impact_;
};

}  // namespace sat
