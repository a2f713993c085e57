// The changes made to a world, in order, with what undo and redo need to swap them out and back.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "core/history/edit.hpp"
#include "core/history/keyframes.hpp"
#include "core/history/layout.hpp"
#include "core/history/setting_change.hpp"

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
  void record(Moment now, Change change);
  // What the change that was just recorded did to them.
  void note_settings(const Settings& before, const Settings& after);
  std::optional<Swap> undo();
  std::optional<Swap> redo();
  // Gives up the changes before this moment, and undoing them.
  void forget_before(Moment moment);

  std::string undo_label() const { return undo_.empty() ? "" : undo_.back().label; }
  std::string redo_label() const { return redo_.empty() ? "" : redo_.back().label; }
  std::vector<std::uint64_t> gesture_frames(std::size_t limit) const;
  std::vector<SettingChange> setting_changes(std::size_t limit) const;
  std::uint64_t revision() const { return newest().all; }
  std::uint64_t built_revision() const { return newest().built; }
  // Makes the building changes that it holds, of the first so many that were ever made.
  void build(Layout& layout, std::uint64_t changes = UINT64_MAX) const;
  std::size_t bytes() const { return bytes_; }

 private:
  struct Revision {
    std::uint64_t all = 0;
    std::uint64_t built = 0;
  };

  struct Entry {
    std::uint64_t frame = 0;
    Revision revision;
    bool builds = false;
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
    std::optional<SettingChange> settings;
  };

  std::uint64_t end() const { return forgotten_ + entries_.size(); }
  Revision newest() const { return entries_.empty() ? first_revision_ : entries_.back().revision; }
  // Those whose changes are in the log, the latest first.
  std::vector<const Action*> standing_actions() const;
  void exchange(Action& action);
  void release(const Action& action);
  void clear_redo();

  std::deque<Entry> entries_;
  std::deque<Action> undo_;
  std::vector<Action> redo_;
  std::uint64_t forgotten_ = 0;
  std::uint64_t last_frame_ = 0;
  Revision first_revision_;
  std::uint64_t revisions_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace sat
