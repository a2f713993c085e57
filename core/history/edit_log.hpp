// The changes made to a world, in order, with what undo and redo need to swap them out and back.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "core/history/edit.hpp"
#include "core/history/keyframes.hpp"

namespace sat {

class EditLog {
 public:
  // Which part of history an undo or redo replaced, and the frame to show for it.
  struct Swap {
    Moment from;
    std::uint64_t show = 0;
  };

  // The edits to make next at this moment, or null if a step comes next.
  const std::vector<Edit>* next_at(Moment moment) const;
  Moment end_of_frame(std::uint64_t frame) const;
  bool has_changes_after(Moment moment) const { return moment.changes < end(); }

  std::uint64_t last_frame() const { return last_frame_; }
  void set_last_frame(std::uint64_t frame) { last_frame_ = frame; }

  // Replaces all that followed `now`. With no edits, it only cuts that off.
  void record(Moment now, std::vector<Edit> edits, std::uint64_t gesture, std::string label);
  std::optional<Swap> undo();
  std::optional<Swap> redo();
  // Gives up the changes before this moment, and undoing them.
  void forget_before(Moment moment);

  std::string undo_label() const { return undo_.empty() ? "" : undo_.back().label; }
  std::string redo_label() const { return redo_.empty() ? "" : redo_.back().label; }
  std::vector<std::uint64_t> gesture_frames(std::size_t limit) const;
  std::uint64_t revision() const { return entries_.empty() ? first_revision_ : entries_.back().revision; }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    std::uint64_t frame = 0;
    std::uint64_t revision = 0;
    std::size_t bytes = 0;
    std::vector<Edit> edits;
  };

  // A fork in history. It holds the branch that is not in the log, so that undo and redo are the
  // same exchange, and undo brings back the future that an edit cut off.
  struct Action {
    Moment at;
    std::uint64_t gesture = 0;
    std::string label;
    std::vector<Entry> other_entries;
    std::uint64_t other_last_frame = 0;
  };

  std::uint64_t end() const { return forgotten_ + entries_.size(); }
  void exchange(Action& action);
  void release(const Action& action);
  void clear_redo();

  std::deque<Entry> entries_;
  std::deque<Action> undo_;
  std::vector<Action> redo_;
  std::uint64_t forgotten_ = 0;
  std::uint64_t last_frame_ = 0;
  std::uint64_t first_revision_ = 0;
  std::uint64_t revisions_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace sat
