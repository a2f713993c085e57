// One frame of another engine's recording: where its bodies stood, and what it claimed of them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/dynamics/body_def.hpp"

namespace sat {

// The recording's own name for a body. The number 7 and the string "7" are different ids.
struct RecordedId {
  std::string text;
  bool is_number = false;
  auto operator<=>(const RecordedId&) const = default;
};

// What an engine means to keep fast bodies from passing through. A bullet passes through nothing.
enum class Barriers : std::uint8_t { all, fixed, none };
constexpr Names<3> names_of(Barriers) { return {"all", "static", "none"}; }

// Whether the poses are those at which the engine ran its tests, or those that the frame ended with.
enum class RecordedPoses : std::uint8_t { tested, at_end };
constexpr Names<2> names_of(RecordedPoses) { return {"tested", "final"}; }

// What holds for a whole recording.
struct RecordingTraits {
  std::optional<double> cell_size;  // of the engine's grid
  double margin = 0;                // a gap or overlap this small may get either verdict
  FilterRule filter = FilterRule::both;
  Barriers barriers = Barriers::all;
  std::optional<RecordedPoses> poses;  // none if the header does not say
  bool y_down = false;
};

struct RecordedBody {
  RecordedId id;
  std::uint64_t serial = 0;  // counts the bodies as they appear, from 1; 0 marks a free slot
  // Shared between frames until it changes. Its pose and velocities are not kept up to date.
  std::shared_ptr<const BodyDef> definition;
  Vec2 position{};
  double angle = 0;
  std::optional<Vec2> velocity;
  std::optional<double> angular_velocity;
  std::optional<Vec2> move;    // asked for in this frame, before collisions and before any platform's carry
  std::optional<Aabb> aabb;    // the engine's own
  std::optional<Aabb> sprite;  // the drawn rectangle, in the body's frame
  bool asleep = false;
  bool teleported = false;
  bool lost = false;  // a NaN has spoiled its pose, so it keeps its last good one

  bool exists() const { return serial != 0; }
  Transform transform() const { return {position, angle, definition->scale}; }
};

// Positions in RecordedFrame::bodies.
struct SlotPair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;

  SlotPair sorted() const { return a <= b ? *this : SlotPair{b, a}; }
  auto operator<=>(const SlotPair&) const = default;
};

struct RecordedContact {
  SlotPair bodies;
  std::optional<Vec2> normal;   // from A to B, whatever the file's convention; may be zero or NaN
  std::optional<double> depth;  // negative for a gap
  std::vector<Vec2> points;
  std::optional<std::uint32_t> shape_a;
  std::optional<std::uint32_t> shape_b;
};

struct RecordedRay {
  Vec2 from{};
  Vec2 to{};
  std::optional<std::uint32_t> hit;  // the slot of the body that the engine says it met first
  std::optional<double> fraction;    // may be NaN
  std::uint32_t mask = 0xFFFFFFFF;   // the layers that it can meet
};

struct RecordedFrame {
  std::int64_t number = 0;  // the engine's own, which need not start at 0 or count by 1
  std::optional<double> dt;
  std::vector<RecordedBody> bodies;  // a body keeps its slot for as long as it lives
  bool claims_contacts = false;      // if not, an empty list says nothing
  std::vector<RecordedContact> contacts;
  std::vector<SlotPair> ignored;  // each sorted(), and in order
  std::vector<RecordedRay> rays;
};

}  // namespace sat
