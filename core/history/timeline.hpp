// A world with its past: keyframes, and a log of edits from which every other frame is replayed.
//
// Frame N is the world after N steps and after all the edits made at that frame. Its contacts are
// always detected. Frames after the present one are the recorded future: stepping plays it again,
// edits included, and a new edit replaces it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/dynamics/world.hpp"
#include "core/history/edit.hpp"
#include "core/history/setting_change.hpp"

namespace sat {

inline constexpr std::size_t default_history_budget = std::size_t{512} << 20U;

// All that a window shows of a timeline. Cheap to copy to another thread.
struct TimelineStatus {
  std::uint64_t frame = 0;
  std::uint64_t first_frame = 0;  // 0, unless the edits alone have outgrown half the budget
  std::uint64_t last_frame = 0;
  std::optional<std::uint64_t> seeking;        // the goal of a move that is unfinished
  std::vector<std::uint64_t> edit_frames;      // where each of the latest gestures began
  std::vector<SettingChange> setting_changes;  // one for each of the latest gestures that made any
  std::string undo_label;                      // empty when there is nothing to undo
  std::string redo_label;
  // Names the edits in the log: equal after an undo to what it was before the edit, and 0 for none.
  std::uint64_t revision = 0;
  // The same for as_built()'s bodies. Work is unsaved when it differs from its value at the last save.
  std::uint64_t built_revision = 0;
  std::size_t keyframes = 0;
  std::size_t memory_bytes = 0;
  std::size_t budget_bytes = 0;
};

class Timeline {
 public:
  explicit Timeline(World world, std::size_t budget_bytes = default_history_budget);
  Timeline(Timeline&& other) noexcept;
  Timeline& operator=(Timeline&& other) noexcept;
  ~Timeline();

  const World& world() const;
  std::uint64_t frame() const;
  std::uint64_t first_frame() const;
  std::uint64_t last_frame() const;
  TimelineStatus status() const;

  // Each body where it was last put, at whatever frame, under the present settings. Its contacts are not
  // known.
  World as_built() const;
  // A timeline of its own with the same history, which has set out for `frame` and cannot go much further
  // back. It can be played, and not saved.
  Timeline branch(std::uint64_t frame, std::size_t budget_bytes) const;

  // Edits the present frame, and returns the ids of the bodies added, in order. If the world throws,
  // nothing has changed. Like step, it first ends a move that is unfinished.
  std::vector<BodyId> apply(Change change);
  // Ends the recording at the present frame, so that its drags are not played again. Can be undone.
  void forget_future();
  void step();
  // Calls `stepped` with the step's own result, before any recorded edits of the new frame.
  void step(FunctionRef<void()> stepped);

  // These four only set out: travel() does the replay, which in a large world can take long.
  // A frame past the last is simulated, and one before the first means the first.
  void seek(std::uint64_t frame);
  // As seek, and leaves keyframes on the way, so that the frames just before come quickly too.
  void step_back(std::uint64_t frames = 1);
  // To just before the last gesture, at the frame where it began, with the future that it replaced.
  bool undo();
  bool redo();

  // Replays toward the goal for about this long. Returns whether it has arrived; until then the
  // world is that of an earlier frame. At once true if there is no goal.
  bool travel(double milliseconds);
  void travel();  // all the way
  bool travelling() const;

  void set_budget(std::size_t bytes);

  // What has happened since the last call, other than plain steps.
  struct Disturbance {
    bool jumped = false;  // by an edit, a seek, an undo or a redo
    // The earliest frame that was changed. What was noted about later frames no longer holds.
    std::optional<std::uint64_t> rewritten;
  };
  Disturbance take_disturbance();

 private:
  struct Parts;
  explicit Timeline(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace sat
