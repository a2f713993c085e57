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

void EditLog::record(Moment now, std::vector<Edit> edits, std::uint64_t gesture, std::string label) {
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
  const std::uint64_t named = only_sets_controls(edits) ? revision() : ++revisions_;
  entries_.push_back({now.frame, named, bytes, std::move(edits)});
  bytes_ += bytes;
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

std::vector<std::uint64_t> EditLog::gesture_frames(std::size_t limit) const {
  std::vector<std::uint64_t> frames;
  std::uint64_t cut = end();
  for (auto action = undo_.rbegin(); action != undo_.rend() && frames.size() < limit; ++action) {
    if (action->at.changes >= cut) continue;  // a later edit has replaced it
    cut = action->at.changes;
    if (frames.empty() || frames.back() != action->at.frame) frames.push_back(action->at.frame);
  }
  std::reverse(frames.begin(), frames.end());
  return frames;
}

}  // namespace sat
