// Lets a reader jump about in a capture of any size, within a fixed amount of memory.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "scenes/formats/capture/capture_reader.hpp"

namespace sat::capture {

// One reader goes through the file and fills the index, while others, on any thread, seek by it.
// Frames are counted from 0 here, whatever their own numbers.
class FrameIndex {
 public:
  struct Budget {
    std::size_t memory = std::size_t{96} << 20U;
    std::uint64_t spacing = std::uint64_t{128} << 10U;  // bytes of file between checkpoints, at first
  };

  FrameIndex() = default;
  explicit FrameIndex(Budget budget) : budget_(budget) {}

  // Call after each frame that the leading reader reads.
  void note(const Reader& reader);

  std::uint64_t frame_count() const;
  // A frame's own number. Exact where numbers rise evenly, and otherwise between those of its neighbours.
  std::int64_t number_of(std::uint64_t frame) const;
  std::size_t memory_bytes() const;

  // Moves the reader toward a frame that has been noted, reading about `bytes` at most. True once there.
  bool seek(Reader& reader, std::uint64_t frame, std::uint64_t bytes = UINT64_MAX) const;

 private:
  using Entry = std::shared_ptr<const Reader::Checkpoint>;

  void append(Entry checkpoint);
  std::vector<Entry>::const_iterator first_after(std::uint64_t frame) const;

  mutable std::mutex mutex_;
  Budget budget_;
  std::vector<Entry> entries_;
  std::size_t bytes_ = 0;
  std::uint64_t frame_count_ = 0;
  std::int64_t last_number_ = 0;
};

}  // namespace sat::capture
