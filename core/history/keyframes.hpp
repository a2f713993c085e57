// Copies of the world at places in its history, thinned to fit a budget.
#pragma once

#include <cstdint>
#include <vector>

#include "core/dynamics/world.hpp"

namespace sat {

// A place in history. Each step and each change moves it on by one tick.
struct Moment {
  std::uint64_t frame = 0;
  std::uint64_t changes = 0;  // how many have been made

  std::uint64_t tick() const { return frame + changes; }
};

struct Keyframe {
  Moment moment;
  World world;
  bool passing = false;   // left for backward play, and of no use once that has gone by
  std::size_t bytes = 0;  // what it does not share with the keyframe before
};

// Never empty: the first keyframe is where history begins, and is not thinned away.
class Keyframes {
 public:
  explicit Keyframes(const World& start, Moment moment = {});

  const Keyframe& first() const { return frames_.front(); }
  const Keyframe& at_or_before(std::uint64_t tick) const { return frames_[index_at_or_before(tick)]; }
  const Keyframe& last() const { return frames_.back(); }
  std::size_t count() const { return frames_.size(); }
  std::size_t bytes() const { return bytes_; }

  void add(Moment moment, const World& world, bool passing);
  void drop_after(std::uint64_t tick);
  void drop_passing_after(std::uint64_t tick);
  // Makes the second keyframe the first, unless there is none up to `tick`.
  bool drop_first(std::uint64_t tick);
  // Keeps them closest together near `tick`, where the user is likeliest to look.
  void thin(std::size_t budget, std::uint64_t tick);

 private:
  std::size_t index_at_or_before(std::uint64_t tick) const;
  std::size_t least_useful(std::size_t budget, std::uint64_t tick) const;
  void erase(std::size_t index);
  void weigh(std::size_t index);

  std::vector<Keyframe> frames_;
  std::size_t bytes_ = 0;
};

}  // namespace sat
