#include "core/analysis/diagnose/habits.hpp"

#include <fmt/format.h>

#include "core/analysis/diagnose/excuses.hpp"

namespace sat::diagnose {
namespace {

constexpr std::size_t most_records = 200'000;  // bounds the memory

}  // namespace

std::string Pairing::name() const {
  if (sensor) return fmt::format("a {} sensor and a {} body", name_of(first), name_of(second));
  return first == second ? fmt::format("two {} bodies", name_of(first))
                         : fmt::format("a {} body and a {} one", name_of(first), name_of(second));
}

Pairing pairing_of(const FrameGeometry& geometry, const Touch& touch) {
  const std::pair a(!geometry.is_sensor(touch.a), geometry.type_of(touch.a.slot));
  const std::pair b(!geometry.is_sensor(touch.b), geometry.type_of(touch.b.slot));
  return {std::min(a, b).second, std::max(a, b).second, !std::min(a, b).first};
}

std::size_t Habits::index_of(Pairing pairing) {
  return (pairing.sensor ? 9U : 0U) + 3 * static_cast<std::size_t>(pairing.first) +
         static_cast<std::size_t>(pairing.second);
}

Habits::Record Habits::record_of(std::uint64_t serial) const {
  const auto found = records_.find(serial);
  return found != records_.end() ? found->second : Record{};
}

Habits::Record& Habits::record_for(const FrameGeometry& geometry, std::uint32_t slot) {
  const std::uint64_t serial = geometry.body(slot).serial;
  return records_.size() < most_records || records_.contains(serial) ? records_[serial] : overflow_;
}

void Habits::observe(const FrameGeometry& geometry, std::span<const ContactReview> reviews) {
  for (const ContactReview& review : reviews) {
    if (review.reported) reported_.set(index_of(pairing_of(geometry, review.touch)));
    if (review.reported || review.mistake == Mistake::missed) note_platform(geometry, review);
  }
  note_courses(geometry);
}

void Habits::note_platform(const FrameGeometry& geometry, const ContactReview& review) {
  if (geometry.type_of(review.touch.a.slot) == BodyType::dynamic &&
      geometry.type_of(review.touch.b.slot) == BodyType::dynamic)
    return;
  const std::optional<Touch> touch = as_platform_and_mover(geometry, review.touch);
  if (!touch) return;
  Record& platform = record_for(geometry, touch->a.slot);
  if (!review.reported) {
    platform.solid_all_round = platform.solid_all_round || !has(review.excuses, Excuse::one_way);
    return;
  }
  // Wherever it is along the platform, what has landed has its feet near the top.
  const Vec2 up = up_in(geometry.traits());
  const PosedConvex mover = geometry.posed(touch->b);
  const bool is_on_top = overlap_along(geometry.posed(touch->a), mover, up) < 0.6 * mover.bounds().size().y &&
                         std::abs(dot(review.claim.normal.value_or(up), up)) > 0.5;
  (is_on_top ? platform.landed_on : platform.solid_all_round) = true;
  platform.carries = platform.carries || is_on_top;
  if (geometry.type_of(touch->b.slot) == BodyType::kinematic &&
      geometry.type_of(touch->a.slot) == BodyType::fixed)
    record_for(geometry, touch->b.slot).met_scenery = true;
}

void Habits::note_courses(const FrameGeometry& geometry) {
  for (const std::uint32_t slot : geometry.moved_kinematics()) {
    Record& record = record_for(geometry, slot);
    const Vec2 way = unit_or(*geometry.body(slot).step, record.course);
    if (record.course == Vec2{}) record.course = way;
    record.swerved = record.swerved || std::abs(cross(way, record.course)) > 0.05;
    record.turned_back = record.turned_back || dot(way, record.course) < 0;
  }
}

bool Habits::acts_one_way(std::uint64_t serial) const { return !record_of(serial).solid_all_round; }

bool Habits::is_lift(std::uint64_t serial) const {
  const Record record = record_of(serial);
  const bool others_are_stopped = is_reported({BodyType::fixed, BodyType::kinematic});
  return !record.met_scenery &&
         (record.carries || (!record.swerved && (record.turned_back || others_are_stopped)));
}

}  // namespace sat::diagnose
