// Which steps a learner has done. It lives among the window's preferences, whose file has a format number.
#pragma once

#include <map>
#include <string>

namespace sat::course {

class Progress {
 public:
  // `lesson` is a built-in name or a path.
  Progress(std::map<std::string, std::string>& store, const std::string& lesson)
      : store_(store), key_(key_prefix + lesson) {}

  bool done(std::size_t step) const {
    const auto found = store_.find(key_);
    return found != store_.end() && step < found->second.size() && found->second[step] == '1';
  }

  void mark_done(std::size_t step) {
    std::string& marks = store_[key_];
    if (marks.size() <= step) marks.resize(step + 1, '0');
    marks[step] = '1';
  }

  static void forget_all(std::map<std::string, std::string>& store) {
    std::erase_if(store, [](const auto& entry) { return entry.first.starts_with(key_prefix); });
  }

  // `count` if they are all done.
  std::size_t first_undone(std::size_t count) const {
    std::size_t step = 0;
    while (step < count && done(step)) ++step;
    return step;
  }

 private:
  static constexpr const char* key_prefix = "lessons.done.";

  std::map<std::string, std::string>& store_;
  std::string key_;  // its value has a 0 or 1 for each step
};

}  // namespace sat::course
