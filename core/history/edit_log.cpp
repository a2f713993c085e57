#include "core/history/edit_log.hpp"

#include <algorithm>
#include <iterator>

namespace sat {

const std::vector<Edit>* EditLog::next_at(Moment moment) const {
  if (!has_changes_after(moment)) return nullptr;
  const Entry& entry = entries_[moment.changes - forgotten_];
  return entry.frame == moment.frame ? &entry.edits : nullptr;
}

Moment EditLog::end_of_frame(std::uint64_t frame) const {
  const auto after = std::partition_point(entries_.begin(), entries_.end(),
                                          [&](const Entry& entry) { return entry.frame <= frame; });
  return {frame, forgotten_ + static_cast<std::uint64_t>(after - entries_.begin())};
}

void EditLog::exchange(Action& action) {
  const auto fork = entries_.begin() + static_cast<std::ptrdiff_t>(action.at.changes - forgotten_);
  std::vector<Entry> cut(std::make_move_iterator(fork), std::make_move_iterator(entries_.end()));
  entries_.erase(fork, entries_.end());
  std::move(action.other_entries.begin(), action.other_entries.end(), std::back_inserter(entries_));
  action.other_entries = std::move(cut);
  std::swap(last_frame_, action.other_last_frame);
}

void EditLog::release(const Action& action) {
  bytes_ -= sizeof(Action);
  for (const Entry& entry : action.other_entries) bytes_ -= entry.bytes;
}

void EditLog::clear_redo() {
  for (const Action& action : redo_) release(action);
  redo_.clear();
}

void EditLog::record(Moment now, Change change) {
  auto& [edits, gesture, label, in_play] = change;
  const bool goes_on = gesture != 0 && !undo_.empty() && undo_.back().gesture == gesture && redo_.empty() &&
                       now.frame == last_frame_ && !has_changes_after(now);
  if (!goes_on) {
    clear_redo();
    undo_.push_back({now, gesture, std::move(label), {}, now.frame});
    bytes_ += sizeof(Action);
    exchange(undo_.back());
  }
  if (edits.empty()) return;
  edits.shrink_to_fit();
  const std::size_t bytes = sizeof(Entry) + memory_bytes_of(edits);
  const bool builds = !in_play && changes_bodies(edits);
  Revision named = newest();
  if (!only_sets_controls(edits)) named.all = ++revisions_;
  if (builds) named.built = named.all;
  entries_.push_back({now.frame, named, builds, bytes, std::move(edits)});
  bytes_ += bytes;
}

void EditLog::note_settings(const Settings& before, const Settings& after) {
  Action& action = undo_.back();
  if (!action.settings) action.settings = {action.at.frame, before, after};
  action.settings->after = after;
}

void EditLog::build(Layout& layout, std::uint64_t changes) const {
  for (std::uint64_t i = forgotten_; i < std::min(changes, end()); ++i)
    if (const Entry& entry = entries_[i - forgotten_]; entry.builds) layout.build(entry.edits);
}

std::optional<EditLog::Swap> EditLog::undo() {
  if (undo_.empty()) return std::nullopt;
  Action& action = redo_.emplace_back(std::move(undo_.back()));
  undo_.pop_back();
  exchange(action);
  return Swap{action.at, action.at.frame};
}

std::optional<EditLog::Swap> EditLog::redo() {
  if (redo_.empty()) return std::nullopt;
  Action& action = undo_.emplace_back(std::move(redo_.back()));
  redo_.pop_back();
  exchange(action);
  return Swap{action.at, has_changes_after(action.at) ? entries_.back().frame : action.at.frame};
}

void EditLog::forget_before(Moment moment) {
  clear_redo();
  // An action is out of reach if it, or any that must be undone before it, forks too early.
  const auto lost = std::find_if(undo_.rbegin(), undo_.rend(), [&](const Action& action) {
    return action.at.changes < moment.changes || action.at.frame < moment.frame;
  });
  std::for_each(undo_.begin(), lost.base(), [&](const Action& action) { release(action); });
  undo_.erase(undo_.begin(), lost.base());
  for (; forgotten_ < moment.changes; ++forgotten_) {
    first_revision_ = entries_.front().revision;
    bytes_ -= entries_.front().bytes;
    entries_.pop_front();
  }
}

std::vector<const EditLog::Action*> EditLog::standing_actions() const {
  std::vector<const Action*> standing;
  std::uint64_t cut = end();
  std::for_each(undo_.rbegin(), undo_.rend(), [&](const Action& action) {
    if (action.at.changes >= cut) return;  // a later edit has replaced it
    cut = action.at.changes;
    standing.push_back(&action);
  });
  return standing;
}

std::vector<std::uint64_t> EditLog::gesture_frames(std::size_t limit) const {
  std::vector<std::uint64_t> frames;
  for (const Action* action : standing_actions())
    if (frames.size() < limit && (frames.empty() || frames.back() != action->at.frame))
      frames.push_back(action->at.frame);
  std::reverse(frames.begin(), frames.end());
  return frames;
}

std::vector<SettingChange> EditLog::setting_changes(std::size_t limit) const {
  std::vector<SettingChange> changes;
  for (const Action* action : standing_actions()) {
    if (!action->settings) continue;
    // With no step between them, several changes are one.
    if (!changes.empty() && changes.back().frame == action->at.frame) {
      changes.back().before = action->settings->before;
    } else if (changes.size() < limit) {
      changes.push_back(*action->settings);
    }
  }
  std::erase_if(changes, [](const SettingChange& change) { return change.before == change.after; });
  std::reverse(changes.begin(), changes.end());
  return changes;
}

}  // namespace sat
