#include "core/analysis/diagnose/movement/follower.hpp"

#include <algorithm>
#include <utility>

#include "core/evidence/skin.hpp"

namespace sat::diagnose::movement {
namespace {

// In the body's own sizes. Anything further is a teleport, whether or not the recording says so.
constexpr double longest_stride = 24;
// These bound the work in a frame, and the memory.
constexpr std::size_t most_pairs_of_pieces = 2000;
constexpr std::size_t most_one_way_platforms = 10'000;

bool is_whole(Vec2 v) {
  return std::abs(v.x - std::round(v.x)) < 1e-6 && std::abs(v.y - std::round(v.y)) < 1e-6;
}

bool is_ball(const Solid& solid) {
  return solid.pieces.size() == 1 && solid.pieces[0].vertices.size() == 1 &&
         solid.pieces[0].vertices[0] == Vec2{};
}

}  // namespace

void Follower::measure(Stride& stride) {
  const RecordingTraits& traits = stride.geometry.traits();
  const Aabb bounds = mover::reach_of(stride.pieces, stride.from, 0);
  stride.extent = bounds.size();
  const double size = stride.size();
  // A body under four units across is measured in tiles or metres.
  character_.whole_pixels = character_.whole_pixels && size >= 4 && is_whole(stride.step);
  stride.fine = 0.004 * size + std::min(0x1p-21 * length(bounds.center()), 0.01 * size);
  stride.grain = stride.fine + (character_.whole_pixels ? 1 : 0);
  const double usual_skin = size >= 10 ? 1 : size >= 0.23 ? 0.023 : 0;  // a pixel, and Box2D's
  stride.skin = traits.margin + std::max(stride.grain, std::max(skin_share * size, usual_skin) + stride.fine);
}

// A game that lists contacts and does not say which poses it records shows it: tested ones overlap.
void Follower::learn_poses(Stride& stride) {
  const FrameGeometry& geometry = stride.geometry;
  const auto nearest =
      std::ranges::min_element(stride.neighbours, {}, [](const Neighbour& n) { return n.now.distance; });
  if (geometry.body(stride.slot).listed && nearest != stride.neighbours.end())
    flush_lead_ = std::clamp(flush_lead_ + (nearest->now.distance >= -stride.fine / 8 ? 1 : -1), -100, 100);
  const std::optional<RecordedPoses>& poses = geometry.traits().poses;
  // Whatever the poses of the rest, a character that is never listed with an overlap has been moved clear.
  const bool moves_itself =
      character_.gives_move && geometry.type_of(stride.slot) == BodyType::kinematic && flush_lead_ >= 0;
  stride.unresolved = poses ? *poses == RecordedPoses::tested && !moves_itself
                            : geometry.frame().claims_contacts && flush_lead_ < 10;
}

void Follower::gather(Stride& stride) const {
  const FrameGeometry& geometry = stride.geometry;
  const double asked = length(stride.recorded().move.value_or(stride.step_before));
  Aabb reach = mover::reach_of(stride.pieces, stride.from, 0);
  reach.include(geometry.body(stride.slot).bounds);
  // Only a mover is looked at for stopping short, by up to its size.
  const Aabb path = reach;
  reach = reach.grown((character_.tumbles ? 2 * stride.skin : 1.1 * stride.size()) +
                      std::min(asked, longest_stride * stride.size()));
  const std::vector<PieceRef> near = geometry.pieces_in(reach);
  if (near.size() * stride.pieces.size() > most_pairs_of_pieces) return;

  for (const PieceRef piece : near) {
    if (piece.slot == stride.slot || geometry.is_sensor(piece)) continue;
    const auto meets = [&](std::uint32_t own) {
      return !geometry.is_sensor({stride.slot, own}) && geometry.may_meet({stride.slot, own}, piece);
    };
    bool is_met = false;
    for (std::uint32_t own = 0; own < solid_->pieces.size() && !is_met; ++own) is_met = meets(own);
    if (!is_met) continue;

    const FrameGeometry::Body& other = geometry.body(piece.slot);
    Neighbour& neighbour = stride.neighbours.emplace_back();
    neighbour = {piece,
                 {geometry.posed(piece), piece.slot, geometry.one_way_of(piece)},
                 geometry.type_of(piece.slot),
                 {HUGE_VAL},
                 {HUGE_VAL}};
    if (other.step && other.pose != other.pose_before)
      neighbour.obstacle.motion = other.pose.apply(other.pose_before.undo(reach.center())) - reach.center();
    // Many games move a platform that they call static.
    if (neighbour.is_scenery() && other.pose != other.first_pose) neighbour.type = BodyType::kinematic;
    if (character_.acts_one_way.contains(other.serial) && !neighbour.obstacle.one_way)
      neighbour.obstacle.one_way = stride.up;
    // Of a moving body that is not near, it is enough to know that.
    if (const double gap = gap_between(neighbour.obstacle.piece.bounds(), path);
        neighbour.type == BodyType::dynamic && gap > 2 * stride.skin + length(stride.step_before)) {
      neighbour.before = neighbour.now = {gap};
      continue;
    }
    for (const Convex& own : stride.pieces) {
      const mover::Barrier barrier({own.view(), stride.from}, neighbour.obstacle, stride.fine / 8);
      const auto nearer = [](const mover::Gap& a, const mover::Gap& b) {
        return b.distance < a.distance ? b : a;
      };
      neighbour.before = nearer(neighbour.before, barrier.gap_at(neighbour.obstacle.motion));
      neighbour.now = nearer(neighbour.now, barrier.gap_at(stride.step));
    }
  }
}

// A free fall gains the same in each frame. In whole pixels that shows only over several.
void Follower::learn_gravity(const Stride& stride) {
  const double rise = stride.rise_of(stride.step);
  if (stride.floor() != nullptr || stride.floor(&Neighbour::before) != nullptr) {
    has_jumped_ = rise > 0;
    return rises_.clear();
  }
  const double wobble = character_.whole_pixels ? 1 : 0;
  if (!rises_.empty() && (rise > rises_.back() + wobble || rise == 0)) rises_.clear();
  rises_.push_back(rise);
  const std::size_t needed = character_.whole_pixels ? 10 : 4;
  if (rises_.size() < needed) return;
  const double gain = (rises_.front() - rises_.back()) / static_cast<double>(needed - 1);
  bool is_steady = gain > (character_.whole_pixels ? 0.15 : 1e-5 * stride.size());
  for (std::size_t i = 1; i < needed; ++i)
    is_steady = is_steady && std::abs(rises_[i - 1] - rises_[i] - gain) <= wobble * 1.5 + 0.2 * gain;
  if (is_steady && (rise < 0 || has_jumped_)) character_.gravity = gain;
  rises_.erase(rises_.begin());
}

// Scenery acts one-way once the body has come into it from below, and put its head out at the top.
void Follower::learn_platforms(Stride& stride) {
  const auto height_of = [&](const Aabb& box) {
    return std::max(stride.rise_of(box.min), stride.rise_of(box.max));
  };
  const double head = height_of(stride.geometry.body(stride.slot).bounds);
  std::vector<std::uint64_t> still_in;
  for (Neighbour& neighbour : stride.neighbours) {
    if (neighbour.type == BodyType::dynamic || neighbour.obstacle.one_way || neighbour.now.distance >= 0)
      continue;
    const std::uint64_t serial = stride.serial_of(neighbour);
    const bool was_in = std::ranges::count(risen_into_, serial) > 0;
    const bool enters = neighbour.before.distance >= -stride.fine && stride.rise_of(stride.step) > 0 &&
                        (stride.rise_of(neighbour.before.normal) < -0.5 || !risen_into_.empty());
    if (!was_in && !enters) continue;
    still_in.push_back(serial);
    const bool is_deep = neighbour.now.distance < -stride.skin;
    if (was_in && is_deep && head > height_of(neighbour.obstacle.piece.bounds()) + stride.skin &&
        stride.rise_of(stride.step) > 0 && character_.acts_one_way.size() < most_one_way_platforms) {
      character_.acts_one_way.insert(serial);
      neighbour.obstacle.one_way = stride.up;
    }
  }
  risen_into_ = std::move(still_in);
}

void Follower::learn_stops(const Stride& stride) {
  if (line_ == Vec2{}) line_ = unit_or(stride.step, {});
  character_.leaves_its_line =
      character_.leaves_its_line || std::abs(cross(line_, stride.step)) > stride.grain;
  for (const Neighbour& neighbour : stride.neighbours) {
    const double closing = -dot(stride.step_before, neighbour.now.normal);
    if (neighbour.is_scenery() && stride.touches(neighbour, neighbour.now) && closing > stride.fine &&
        -dot(stride.step, neighbour.now.normal) < 0.1 * closing)
      character_.stopped_by_solids = true;
  }
}

std::optional<Stride> Follower::follow(const FrameGeometry& geometry, FramePlace place, std::uint32_t slot) {
  const FrameGeometry::Body& body = geometry.body(slot);
  const RecordedBody& recorded = geometry.frame().bodies[slot];
  const std::shared_ptr<const Solid> solid_before = std::exchange(solid_, body.solid);
  character_.gives_move = character_.gives_move || recorded.move;
  character_.is_simulated =
      geometry.type_of(slot) == BodyType::dynamic && geometry.traits().barriers != Barriers::none;
  // A body that crouches has moved its middle, and gone nowhere.
  const bool is_reshaped =
      solid_before && solid_before != solid_ &&
      length(solid_before->bounds_at({}).size() - solid_->bounds_at({}).size()) > 1e-6 * solid_->size;
  if (!body.step || recorded.asleep || is_reshaped || length(*body.step) > longest_stride * solid_->size) {
    intents_.interrupt(recorded);
    rises_.clear();
    return std::nullopt;
  }
  character_.tumbles = character_.tumbles || (body.turn > 1e-6 && !(recorded.move && is_ball(*solid_)));

  Stride stride{geometry, character_, place, slot};
  for (std::uint32_t piece = 0; piece < solid_->pieces.size(); ++piece)
    if (!geometry.is_sensor({slot, piece})) stride.pieces.push_back(solid_->pieces[piece]);
  if (stride.pieces.empty() || solid_->size == 0) return std::nullopt;
  stride.step = *body.step;
  stride.step_before = length(body.step_before) > longest_stride * solid_->size ? Vec2{} : body.step_before;
  stride.from = {body.pose.position - stride.step, body.pose.rotation};
  stride.up = up_in(geometry.traits());
  measure(stride);
  gather(stride);
  learn_poses(stride);
  learn_platforms(stride);
  stride.intent = intents_.read(stride);
  learn_gravity(stride);
  learn_stops(stride);
  return stride;
}

}  // namespace sat::diagnose::movement
