// What the reviews of movement find, before it becomes a finding.
#pragma once

#include <map>
#include <string>

#include "core/analysis/diagnose/movement/retrace.hpp"
#include "core/analysis/diagnose/movement/stride.hpp"
#include "core/analysis/naming/cause.hpp"
#include "core/support/function_ref.hpp"

namespace sat::diagnose::movement {

struct Sighting {
  FramePlace place;
  BodySample body;
  BodySample other;
  Retrace retrace;
  Intent::Source source = Intent::Source::poses;
};

// With `should` by a right mover, from the stride's intent.
Sighting sighting_of(const Stride& stride, PieceRef other);
Retrace retrace_of(const BodySample& body);

// The cases of one thing. Frames in a row are one episode.
class Series {
 public:
  // Returns whether it begins an episode.
  bool add(FramePlace place, FunctionRef<Sighting()> sight);
  bool add(const Stride& stride, PieceRef other) {
    return add(stride.place, [&] { return sighting_of(stride, other); });
  }
  bool add(const Sighting& sighting) {
    return add(sighting.place, [&] { return sighting; });
  }
  void merge(const Series& other);

  bool empty() const { return starts_.empty(); }
  const Sighting& first() const { return first_; }
  std::uint64_t episodes() const { return episodes_; }
  std::uint64_t frames() const { return frames_; }
  // Only the first thousand are kept, and their kind is not yet known.
  const std::vector<Episode>& starts() const { return starts_; }

 private:
  Sighting first_;
  std::uint64_t episodes_ = 0;
  std::uint64_t frames_ = 0;
  std::uint64_t last_ = 0;
  std::vector<Episode> starts_;
};

struct Symptom {
  Kind kind = Kind::stuck;
  Series cases;
  std::string what;  // completes "In frame N, "
  naming::Cause cause;
  std::string would_settle;  // a sentence on what to record or try, where no fault is proven
};

struct Findings {
  enum class Remark : std::uint8_t {
    no_intent,
    untrusted_move,
    untrusted_velocity,
    unrecorded_wall,
    unrecorded_force,
    acts_one_way,
    drops_through,
    runs_through,
    not_owed,
    skin,
    teleport,
    allowed_passage,
    side_effects,
    crowd,
  };

  std::vector<Symptom> symptoms;
  std::map<Remark, std::string> notes;  // the first of each is enough
};

naming::Cause proven(std::string_view fault, std::size_t explained, std::size_t contradicted,
                     std::string fitted = "");
naming::Cause unproven(std::string pattern, std::initializer_list<std::string_view> candidates = {});

}  // namespace sat::diagnose::movement
