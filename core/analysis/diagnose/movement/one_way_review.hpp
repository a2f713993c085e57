// Falls through one-way platforms. Players drop through them on purpose too, so it takes a rule that parts
// the falls from the landings to blame one.
#pragma once

#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

class OneWayReview {
 public:
  void observe(const Stride& stride);
  void conclude(Findings& findings) const;

 private:
  struct Fall {
    Sighting sighting;
    std::uint64_t serial = 0;  // of the platform
    double depth = 0;          // of its feet, in the first frame
    int frames_stood = 0;
    bool climbs = false;  // slowly and steadily, as down a ladder
    bool rising = false;  // the platform was
  };

  void note_arrival(const Stride& stride);
  void file(const Fall& fall);

  std::optional<Fall> falling_;
  bool is_passing_ = false;
  int frames_stood_ = 0;
  std::optional<std::uint64_t> last_drop_;
  Series at_once_;  // as soon as it stood there
  Series in_flight_;
  Series lifted_;
  Series dropped_;  // after standing for a while
  double shallowest_fall_ = HUGE_VAL;
  std::vector<double> landings_;  // how deep each would have gone
  std::uint64_t stands_ = 0;      // that lasted
};

}  // namespace sat::diagnose::movement
