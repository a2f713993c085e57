// One query, what a program said of it, and the truth. Causes are named from these, whether `check` asked
// for them or `diagnose` took them from a recording.
#pragma once

#include <array>

#include "core/evidence/body_sample.hpp"
#include "core/evidence/judge.hpp"
#include "core/evidence/query.hpp"
#include "core/narrow/trace_events.hpp"

namespace sat {

// What a ray that starts inside its target reports. Each is right, if a program keeps to it.
enum class InsideRule : std::uint8_t { hits_at_start, misses, gives_exit };
constexpr Names<3> names_of(InsideRule) { return {"hits at 0", "misses", "gives the exit"}; }

// For a ray or a sweep, `colliding` is whether it hits, and `distance` how narrowly it misses.
struct Truth : PairAnswer {
  double fraction = 0;
  double exit = 0;        // of a ray
  bool inside = false;    // a ray starts there
  bool marginal = false;  // so near to touching that either verdict passes

  double gap() const { return distance - depth; }
};

// Whether the engine listed other hits of a body or ray in the same frame: with bodies that the recording
// lists before this one, and after it.
struct OtherHits {
  bool earlier = false;
  bool later = false;
  bool earlier_with_sensors = false;  // the others leave sensors out
  bool between = false;               // earlier than this one, and later than the body itself
};

// What only a recording knows. It borrows all that it points to.
struct Circumstances {
  FramePlace place;
  const RecordingTraits* traits = nullptr;
  const BodySample* a = nullptr;  // none for a ray
  const BodySample* b = nullptr;
  std::array<OtherHits, 2> other_hits;  // of A, and of B
  double float_error = 0;               // how far 32-bit arithmetic may stray here
  bool order_known = true;              // which of the two was the engine's A

  const BodySample* body(Side side) const { return side == Side::a ? a : b; }
};

struct Observation {
  Query query;
  Claim claim;
  Truth truth;
  Mistake mistake = Mistake::none;
  double size = 0;                      // of the smaller shape
  double slack = 0;                     // the error of length that is forgiven
  double relative = default_tolerance;  // and of direction, as half an angle
  InsideRule inside_rule = InsideRule::hits_at_start;
  std::optional<Circumstances> recorded;
  // Observations of one pair in a run of frames share this. They are not independent evidence.
  std::uint64_t episode = 0;
  double weight = 1;       // how many like it a sample stands for
  bool excusable = false;  // an innocent reading, such as a skin, would allow its mistake
  bool held_out = false;   // no value is fitted to it, so it can test those that are

  bool wrong() const { return mistake != Mistake::none; }
  const PlacedShape& shape(Side side) const { return side == Side::a ? query.a : query.b; }
};

// Throws as test_pair does.
Observation observe(Query query, const Claim& claim, Tolerance tolerance = {},
                    InsideRule rule = InsideRule::hits_at_start);

// `slack` decides what is marginal. Throws as test_pair does.
Truth true_cast(const Query& query, double slack, InsideRule rule);

// How far a fraction may be out. It is more at a glancing hit, where a small step aside moves the hit far.
double fraction_slack(const Query& query, Vec2 normal, double slack);

inline Shape in_world(const PlacedShape& placed) { return transformed(placed.shape, placed.transform); }

}  // namespace sat
