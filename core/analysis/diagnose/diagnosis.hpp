// Finds what is wrong in another engine's recording, and names the faults that explain it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"
#include "core/analysis/diagnose/movement/retrace.hpp"
#include "core/analysis/finding.hpp"
#include "core/analysis/naming/cause.hpp"

namespace sat::diagnose {

// All that has one cause, told by its first case. `bodies` holds the slots of A and B.
struct CaptureFinding : Finding {
  struct Tally {
    std::string kind;
    std::uint64_t count = 0;
  };

  std::uint64_t frame_index = 0;  // of `frame`, counted from 0
  RecordedId a;
  RecordedId b;
  std::optional<movement::Retrace> retrace;  // of A's move, for a finding about movement
  std::optional<std::size_t> ray;            // its place in the frame's list, for a wrong hit
  naming::Cause cause;
  std::vector<Tally> tallies;  // how often each kind came up

  std::uint64_t count() const;
};

struct Diagnosis {
  std::vector<CaptureFinding> findings;     // the most important first
  std::vector<movement::Episode> episodes;  // of the findings about movement, in order of time
  std::vector<std::string> notes;
  Excuses accepted;  // the innocent readings that hold in this recording
  std::uint64_t frames = 0;
  std::uint64_t contacts = 0;  // that the engine listed
};

// Its memory does not grow with the length of the recording.
class Diagnoser {
 public:
  explicit Diagnoser(const RecordingTraits& traits);
  ~Diagnoser();
  Diagnoser(const Diagnoser&) = delete;
  Diagnoser& operator=(const Diagnoser&) = delete;

  void observe(const RecordedFrame& frame);
  // Of the frames so far. More may follow.
  Diagnosis conclude() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sat::diagnose
