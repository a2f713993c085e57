// Which steps a learner has done. It lives among the window's preferences, whose file has a format number.
#pragma once

#include <algorithm>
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
    std::erase_if(store, [](const auto& entry) { return is_progress(entry.first); });
  }

  static bool is_progress(const std::string& key) { return key.starts_with(key_prefix); }

  // Of two values under one such key, the one that has the steps of both.
  static std::string either(std::string marks, const std::string& others) {
    marks.resize(std::max(marks.size(), others.size()), '0');
    for (std::size_t step = 0; step < others.size(); ++step)
      if (others[step] == '1') marks[step] = '1';
    return marks;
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
