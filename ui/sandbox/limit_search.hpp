// Finds the most bodies whose step fits in a frame.
#pragma once

#include <optional>

namespace sat::ui::sandbox {

inline constexpr double frame_budget_ms = 1000.0 / 60;

class LimitSearch {
 public:
  struct Trial {
    int count = 0;
    double step_ms = 0;
  };

  LimitSearch(int least, int most);

  // The count to try next; none once the limit is known to within a few percent.
  std::optional<int> next() const;
  void record(Trial trial);
  // The largest count that fitted, if any did.
  const std::optional<Trial>& best() const { return fits_; }

 private:
  int least_;
  int most_;
  std::optional<Trial> fits_;
  std::optional<Trial> too_slow_;
};

}  // namespace sat::ui::sandbox
