#include "core/history/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sat {

Keyframes::Keyframes(const World& start, Moment moment) {
  frames_.push_back({moment, start});
  weigh(0);
}

std::size_t Keyframes::index_at_or_before(std::uint64_t tick) const {
  const auto after = std::partition_point(frames_.begin() + 1, frames_.end(),
                                          [&](const Keyframe& key) { return key.moment.tick() <= tick; });
  return static_cast<std::size_t>(after - frames_.begin()) - 1;
}

void Keyframes::weigh(std::size_t index) {
  if (index >= frames_.size()) return;
  Keyframe& key = frames_[index];
  bytes_ -= key.bytes;
  key.bytes = sizeof(Keyframe) + key.world.memory_bytes(index > 0 ? &frames_[index - 1].world : nullptr);
  bytes_ += key.bytes;
}

void Keyframes::erase(std::size_t index) {
  bytes_ -= frames_[index].bytes;
  frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(index));
  weigh(index);
}

void Keyframes::add(Moment moment, const World& world, bool passing) {
  const std::size_t index = index_at_or_before(moment.tick()) + 1;
  if (frames_[index - 1].moment.tick() == moment.tick()) return;
  frames_.insert(frames_.begin() + static_cast<std::ptrdiff_t>(index), {moment, world, passing});
  weigh(index);
  weigh(index + 1);
}

void Keyframes::drop_after(std::uint64_t tick) {
  while (frames_.size() > 1 && last().moment.tick() > tick) erase(frames_.size() - 1);
}

void Keyframes::drop_passing_after(std::uint64_t tick) {
  for (std::size_t i = frames_.size() - 1; i > 0 && frames_[i].moment.tick() > tick; --i)
    if (frames_[i].passing) erase(i);
}

bool Keyframes::drop_first(std::uint64_t tick) {
  if (index_at_or_before(tick) == 0) return false;
  erase(0);
  frames_.front().passing = false;
  return true;
}

std::size_t Keyframes::least_useful(std::size_t budget, std::uint64_t tick) const {
  const auto distance = [&](std::size_t i) {
    return std::abs(static_cast<double>(frames_[i].moment.tick()) - static_cast<double>(tick));
  };
  const double near = static_cast<double>(last().moment.tick() - first().moment.tick()) / 8;
  std::size_t passing_bytes = 0;
  std::size_t farthest_passing = 0;
  std::size_t cheapest = 0;
  double least_loss = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < frames_.size(); ++i) {
    if (frames_[i].passing) {
      passing_bytes += frames_[i].bytes;
      if (farthest_passing == 0 || distance(i) > distance(farthest_passing)) farthest_passing = i;
      continue;
    }
    // The gap that losing it would open. Gaps grow as the root of their distance, and beyond `near`
    // are even, which keeps the longest seek short.
    const std::uint64_t next = frames_[std::min(i + 1, frames_.size() - 1)].moment.tick();
    const auto gap = static_cast<double>(next - frames_[i - 1].moment.tick());
    const double loss = i + 1 == frames_.size() ? std::numeric_limits<double>::max()
                                                : gap / std::sqrt(std::min(distance(i), near) + 1);
    if (loss < least_loss) {
      least_loss = loss;
      cheapest = i;
    }
  }
  return cheapest == 0 || passing_bytes > budget / 3 ? farthest_passing : cheapest;
}

void Keyframes::thin(std::size_t budget, std::uint64_t tick) {
  while (bytes_ > budget && frames_.size() > 1) erase(least_useful(budget, tick));
}

}  // namespace sat
