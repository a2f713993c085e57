#include "core/analysis/diagnose/specimen.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace sat {
namespace {

constexpr std::size_t most_specimens = 400;
constexpr std::size_t always_kept = 100;
constexpr std::size_t most_sightings = 100'000;

bool is_much_the_same(const Pose& one, const Pose& other, double size) {
  const Pose change = one.relative(other);
  return length(change.position) < 0.02 * size && std::abs(change.rotation.sin) < 0.02 &&
         change.rotation.cos > 0;
}

}  // namespace

std::string Party::name() const {
  const std::string body = id.is_number ? "body " + id.text : fmt::format("body \"{}\"", id.text);
  const std::string& given = solid->definition->name;
  return given.empty() ? body : fmt::format("{} ({})", body, given);
}

Party party_of(const FrameGeometry& geometry, PieceRef piece) {
  const RecordedBody& recorded = geometry.frame().bodies[piece.slot];
  const FrameGeometry::Body& body = geometry.body(piece.slot);
  return {recorded.id,          piece.slot,   body.serial,      body.solid,      piece.piece,
          recorded.transform(), body.pose,    body.pose_before, body.first_pose, geometry.past_of(piece.slot),
          body.bounds,          recorded.aabb};
}

void SpecimenSample::add(const FrameGeometry& geometry, FramePlace place, const ContactReview& review) {
  const Touch& touch = review.touch;
  const FrameGeometry::Body& a = geometry.body(touch.a.slot);
  const FrameGeometry::Body& b = geometry.body(touch.b.slot);
  const double size = geometry.size_of(touch);
  const Pose relative = a.pose.relative(b.pose);
  if (last_seen_.size() >= most_sightings) last_seen_.clear();
  const auto [entry, is_new] = last_seen_.try_emplace({a.serial, b.serial, touch.a.piece, touch.b.piece});
  Sighting& last = entry->second;
  if (!is_new && is_much_the_same(last.relative, relative, size) &&
      std::abs(last.gap - touch.truth.gap) < 0.02 * size) {
    ++specimens_[last.specimen].count;
    return;
  }
  if (situations_++ % stride_ == 0) {
    specimens_.push_back({place, party_of(geometry, touch.a), party_of(geometry, touch.b), review.claim,
                          touch.truth, review.mistake, review.reported, size, geometry.tolerance_of(touch),
                          geometry.float_error_of(touch)});
  } else {
    ++specimens_.back().weight;
    ++specimens_.back().count;
  }
  last = {relative, touch.truth.gap, specimens_.size() - 1};
  if (specimens_.size() >= most_specimens) thin();
}

// Each of every two takes over the other's weight.
void SpecimenSample::thin() {
  std::size_t kept = always_kept;
  for (std::size_t i = always_kept; i + 1 < specimens_.size(); i += 2, ++kept) {
    specimens_[i].weight += specimens_[i + 1].weight;
    specimens_[i].count += specimens_[i + 1].count;
    if (kept != i) specimens_[kept] = std::move(specimens_[i]);
  }
  specimens_.resize(kept);
  last_seen_.clear();
  stride_ *= 2;
}

}  // namespace sat
