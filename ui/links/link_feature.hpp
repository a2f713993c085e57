// Copy link, and opening one that is pasted, dropped, or given by the page or the command line.
#pragma once

#include "scenes/formats/link/link.hpp"
#include "ui/lessons/course_feature.hpp"
#include "ui/parts/scene_files.hpp"

namespace sat::ui::links {

class LinkFeature : public Feature {
 public:
  // `site` is the address that links begin with.
  LinkFeature(View& view, SceneFiles& files, Notices& notices, std::string site)
      : view_(view), files_(files), notices_(notices), site_(std::move(site)) {}

  // It comes later in the list of features.
  void set_course(lessons::CourseFeature& course) { course_ = &course; }

  // To what is showing. Throws InputError if that is too large.
  std::string make_link() const;

  void contribute(Contributions& to) override;
  bool open_file(const std::string& path) override;
  bool paste(const std::string& text) override { return open_file(text); }

 private:
  link::Packed pack(const std::vector<BodyId>& ids) const;
  void copy();
  void open_packed(link::Packed packed);

  View& view_;
  SceneFiles& files_;
  Notices& notices_;
  std::string site_;
  lessons::CourseFeature* course_ = nullptr;
};

}  // namespace sat::ui::links
