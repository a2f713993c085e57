#include "scenes/formats/capture/capture_index.hpp"

#include <algorithm>
#include <utility>

namespace sat::capture {
namespace {

std::size_t bytes_beyond(const RecordedFrame& frame, const RecordedFrame* before) {
  std::size_t bytes = sizeof(Reader::Checkpoint) + frame.bodies.size() * sizeof(RecordedBody) +
                      frame.contacts.size() * (sizeof(RecordedContact) + 2 * sizeof(Vec2)) +
                      frame.ignored.size() * sizeof(SlotPair) + frame.rays.size() * sizeof(RecordedRay);
  for (std::size_t slot = 0; slot < frame.bodies.size(); ++slot) {
    const auto& definition = frame.bodies[slot].definition;
    const bool shared =
        before && slot < before->bodies.size() && before->bodies[slot].definition == definition;
    if (definition && !shared) bytes += sizeof(BodyDef) + heap_bytes_of(*definition);
  }
  return bytes;
}

}  // namespace

void FrameIndex::note(const Reader& reader) {
  const std::lock_guard lock(mutex_);
  frame_count_ = reader.frames_read();
  last_number_ = reader.frame().number;
  if (!entries_.empty() && reader.bytes_read() - entries_.back()->place.offset < budget_.spacing) return;
  append(std::make_shared<const Reader::Checkpoint>(reader.checkpoint()));
  if (bytes_ <= budget_.memory) return;

  // Every other checkpoint goes, and new ones come as far apart as those that are left.
  const std::vector<Entry> all = std::exchange(entries_, {});
  bytes_ = 0;
  for (std::size_t i = 0; i < all.size(); i += 2) append(all[i]);
  budget_.spacing = std::max(budget_.spacing, 2 * reader.bytes_read() / all.size());
}

void FrameIndex::append(Entry checkpoint) {
  const RecordedFrame* before = entries_.empty() ? nullptr : &entries_.back()->state.frame;
  bytes_ += bytes_beyond(checkpoint->state.frame, before);
  entries_.push_back(std::move(checkpoint));
}

std::uint64_t FrameIndex::frame_count() const {
  const std::lock_guard lock(mutex_);
  return frame_count_;
}

std::vector<FrameIndex::Entry>::const_iterator FrameIndex::first_after(std::uint64_t frame) const {
  return std::partition_point(entries_.begin(), entries_.end(),
                              [&](const Entry& entry) { return entry->state.frames <= frame + 1; });
}

std::int64_t FrameIndex::number_of(std::uint64_t frame) const {
  const std::lock_guard lock(mutex_);
  if (frame + 1 >= frame_count_) return last_number_;
  const auto after = first_after(frame);
  const FrameBuilder::State& before = (*std::prev(after))->state;
  const bool is_last = after == entries_.end();
  const auto frames =
      static_cast<std::int64_t>((is_last ? frame_count_ : (*after)->state.frames) - before.frames);
  const std::int64_t rise = (is_last ? last_number_ : (*after)->state.frame.number) - before.frame.number;
  return before.frame.number + rise / frames * static_cast<std::int64_t>(frame + 1 - before.frames);
}

std::size_t FrameIndex::memory_bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

bool FrameIndex::seek(Reader& reader, std::uint64_t frame, std::uint64_t bytes) const {
  Entry nearest;
  {
    const std::lock_guard lock(mutex_);
    if (frame >= frame_count_) return false;
    nearest = *std::prev(first_after(frame));
  }
  const auto advance = [&] {
    if (!reader.next()) throw InputError(reader.name(), "", "the file has become shorter");
  };
  if (reader.frames_read() == 0) advance();
  if (reader.frames_read() > frame + 1 || reader.frames_read() + 1 < nearest->state.frames)
    reader.restore(*nearest);
  const std::uint64_t start = reader.bytes_read();
  while (reader.frames_read() <= frame && reader.bytes_read() - start < bytes) advance();
  return reader.frames_read() == frame + 1;
}

}  // namespace sat::capture
