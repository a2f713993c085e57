#include "core/analysis/diagnose/frames/frame_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace sat::diagnose {
namespace {

// Shares of the smaller shape's size. The first also covers numbers printed with a few decimals.
constexpr double forgiven_share = 2e-3;
constexpr double forgiven_float_share = 1e-2;
// Pairs this near are measured too: an engine that rightly keeps them apart is evidence.
constexpr double near_share = 2e-2;

// For boxes that are up to a second old at 60 Hz. That costs 2 KB a body, so a crowd goes without.
constexpr std::size_t remembered_frames = 64;
constexpr std::size_t most_remembered_bodies = 5000;

bool is_fixed_solid(const FrameGeometry::Body& body) {
  return body.solid && body.solid->definition->type == BodyType::fixed;
}

}  // namespace

double gap_between(const Aabb& a, const Aabb& b) {
  return std::max({a.min.x - b.max.x, b.min.x - a.max.x, a.min.y - b.max.y, b.min.y - a.max.y});
}

FrameGeometry::FrameGeometry(const RecordingTraits& traits) : traits_(traits) {
  for (Layer* layer : {&fixed_, &moving_}) {
    layer->broad_phase = make_broad_phase({});
    layer->broad_phase->update({}, {}, 1);
  }
}

void FrameGeometry::update(const RecordedFrame& frame, bool follows) {
  frame_ = &frame;
  ++updates_;
  bool fixed_changed = frame.bodies.size() < bodies_.size();
  bodies_.resize(frame.bodies.size());
  moved_kinematics_.clear();
  for (std::uint32_t slot = 0; slot < bodies_.size(); ++slot) {
    const bool was_fixed = is_fixed_solid(bodies_[slot]);
    if (update_body(bodies_[slot], frame.bodies[slot], follows) &&
        (was_fixed || is_fixed_solid(bodies_[slot])))
      fixed_changed = true;
    if (bodies_[slot].step.value_or(Vec2{}) != Vec2{} && type_of(slot) == BodyType::kinematic)
      moved_kinematics_.push_back(slot);
  }
  for (const RecordedContact& contact : frame.contacts) note_contact(contact);
  if (fixed_changed) fill(fixed_, true);
  fill(moving_, false);
  find_touches();
}

// Returns whether anything changed.
bool FrameGeometry::update_body(Body& body, const RecordedBody& recorded, bool follows) {
  if (!recorded.exists() || recorded.lost) return std::exchange(body, {}).solid != nullptr;
  const bool is_new = body.serial != recorded.serial;
  const bool reshaped = is_new || body.solid->definition != recorded.definition;
  const bool turned = is_new || recorded.angle != body.angle;
  const Pose pose{recorded.position, turned ? Rotation::from_angle(recorded.angle) : body.pose.rotation};
  const bool moved = reshaped || pose != body.pose;
  const Vec2 centroid_before = is_new ? Vec2{} : body.solid->centroid;
  if (reshaped) body.solid = std::make_shared<const Solid>(recorded.definition);
  if (is_new) body.first_pose = pose;
  body.serial = recorded.serial;
  body.pose_before = is_new ? pose : body.pose;
  // A game that keeps its shapes in world coordinates moves a body by giving them anew.
  const Vec2 shift = body.solid->centroid - centroid_before;
  if (!is_new) body.pose_before.position -= body.pose_before.rotation.apply(shift);
  body.pose = pose;
  const bool remembers = !is_fixed_solid(body) && bodies_.size() <= most_remembered_bodies;
  if (is_new || body.past.empty() == remembers) body.past.assign(remembers ? remembered_frames : 0, pose);
  if (remembers) body.past[updates_ % remembered_frames] = pose;
  if (moved) body.bounds = body.solid->bounds_at(pose);
  body.listed_before = std::exchange(body.listed, false);
  body.push_before = std::exchange(body.push, {});
  body.angle_before = std::exchange(body.angle, recorded.angle);
  body.turn_before = std::exchange(body.turn, std::abs(body.pose_before.relative(pose).rotation.sin));
  body.step_before = std::exchange(body.step, std::nullopt).value_or(Vec2{});
  if (follows && !is_new && !recorded.teleported)
    body.step = pose.apply(body.solid->centroid) - body.pose_before.apply(body.solid->centroid);
  return moved;
}

void FrameGeometry::note_contact(const RecordedContact& contact) {
  const auto [a, b] = contact.bodies;
  bodies_[a].listed = bodies_[b].listed = true;
  const Vec2 push = contact.normal.value_or(Vec2{}) * std::max(0.0, contact.depth.value_or(0));
  if (!std::isfinite(push.x + push.y)) return;
  // The freer body gives way, and two of one type go halves.
  const double share_of_b = type_of(a) == type_of(b) ? 0.5 : type_of(a) < type_of(b) ? 1 : 0;
  bodies_[a].push -= push * (1 - share_of_b);
  bodies_[b].push += push * share_of_b;
}

std::vector<Pose> FrameGeometry::past_of(std::uint32_t slot) const {
  const std::vector<Pose>& ring = body(slot).past;
  std::vector<Pose> poses{body(slot).pose_before};
  for (std::size_t age = 2; age < ring.size(); ++age)
    poses.push_back(ring[(updates_ + remembered_frames - age) % remembered_frames]);
  return poses;
}

void FrameGeometry::fill(Layer& layer, bool fixed) {
  layer.pieces.clear();
  layer.boxes.clear();
  for (std::uint32_t slot = 0; slot < bodies_.size(); ++slot) {
    const Body& body = bodies_[slot];
    if (!body.solid || is_fixed_solid(body) != fixed) continue;
    for (std::uint32_t piece = 0; piece < body.solid->pieces.size(); ++piece) {
      const Aabb box = posed({slot, piece}).bounds();
      layer.pieces.push_back({slot, piece});
      layer.boxes.push_back(fixed ? box : box.grown(near_share * box.longest_side() + traits_.margin));
    }
  }
  std::vector<std::uint32_t> ids(layer.boxes.size());
  std::iota(ids.begin(), ids.end(), 0U);
  layer.broad_phase->update(layer.boxes, ids, 1);
}

void FrameGeometry::find_touches() {
  touches_.clear();
  const auto is_still = [&](PieceRef piece) {
    return frame_->bodies[piece.slot].asleep || type_of(piece.slot) == BodyType::fixed;
  };
  const auto consider = [&](PieceRef a, PieceRef b) {
    if (a.slot != b.slot && !(is_still(a) && is_still(b)) && may_meet(a, b))
      touches_.push_back(measure(std::min(a, b), std::max(a, b)));
  };
  PairList pairs;
  moving_.broad_phase->find_pairs(pairs, 1);
  for (const ProxyPair pair : pairs) consider(moving_.pieces[pair.a], moving_.pieces[pair.b]);
  std::vector<std::uint32_t> hits;
  for (std::size_t i = 0; i < moving_.pieces.size(); ++i) {
    hits.clear();
    fixed_.broad_phase->query(moving_.boxes[i], hits);
    for (const std::uint32_t hit : hits) consider(moving_.pieces[i], fixed_.pieces[hit]);
  }
  std::sort(touches_.begin(), touches_.end(), [](const Touch& x, const Touch& y) {
    return std::tie(x.a.slot, x.b.slot, x.a.piece, x.b.piece) <
           std::tie(y.a.slot, y.b.slot, y.a.piece, y.b.piece);
  });
}

Touch FrameGeometry::measure(PieceRef a, PieceRef b) const {
  const PosedConvex first = posed(a);
  const PosedConvex second = posed(b);
  return {a, b, separation_of(first.shape, first.pose, second.shape, second.pose)};
}

std::vector<Touch> FrameGeometry::touches_of(const RecordedContact& contact) const {
  const auto [slot_a, slot_b] = contact.bodies;
  if (!body(slot_a).solid || !body(slot_b).solid) return {};
  const auto is_named = [&](PieceRef piece) {
    const auto& shape = piece.slot == slot_a ? contact.shape_a : contact.shape_b;
    return !shape || *shape == shape_of(piece);
  };
  const SlotPair key = contact.bodies.sorted();
  std::vector<Touch> found;
  auto touch = std::partition_point(touches_.begin(), touches_.end(),
                                    [&](const Touch& t) { return t.bodies() < key; });
  for (; touch != touches_.end() && touch->bodies() == key; ++touch)
    if (is_named(touch->a) && is_named(touch->b))
      found.push_back(slot_a < slot_b ? *touch : touch->reversed());
  if (!found.empty()) return found;

  // The engine has reported a pair that is far apart, or that owes nothing.
  double least = HUGE_VAL;
  for (PieceRef a{slot_a, 0}; a.piece < body(slot_a).solid->pieces.size(); ++a.piece) {
    const Aabb box = posed(a).bounds();
    if (!is_named(a) || gap_between(box, body(slot_b).bounds) > least) continue;
    for (PieceRef b{slot_b, 0}; b.piece < body(slot_b).solid->pieces.size(); ++b.piece) {
      if (!is_named(b) || gap_between(box, posed(b).bounds()) > least) continue;
      found.push_back(measure(a, b));
      least = std::min(least, std::max(found.back().truth.gap, tolerance_of(found.back())));
    }
  }
  std::erase_if(found, [&](const Touch& t) { return t.truth.gap > least; });
  return found;
}

std::vector<PieceRef> FrameGeometry::pieces_in(const Aabb& region) const {
  std::vector<PieceRef> found;
  std::vector<std::uint32_t> hits;
  for (const Layer* layer : {&fixed_, &moving_}) {
    hits.clear();
    layer->broad_phase->query(region, hits);
    for (const std::uint32_t hit : hits) found.push_back(layer->pieces[hit]);
  }
  std::sort(found.begin(), found.end());
  return found;
}

PosedConvex FrameGeometry::posed(PieceRef piece) const {
  return {body(piece.slot).solid->pieces[piece.piece].view(), body(piece.slot).pose};
}

bool FrameGeometry::is_sensor(PieceRef piece) const {
  const BodyDef& definition = *body(piece.slot).solid->definition;
  return definition.is_sensor(definition.shapes[shape_of(piece)]);
}

std::optional<Vec2> FrameGeometry::one_way_of(PieceRef piece) const {
  const BodyDef& definition = *body(piece.slot).solid->definition;
  const std::optional<Vec2> side = definition.one_way_of(definition.shapes[shape_of(piece)]);
  return side ? std::optional(body(piece.slot).pose.rotation.apply(*side)) : std::nullopt;
}

Filter FrameGeometry::filter_of(PieceRef piece) const {
  const BodyDef& definition = *body(piece.slot).solid->definition;
  return definition.filter_of(definition.shapes[shape_of(piece)]);
}

bool FrameGeometry::may_meet(PieceRef a, PieceRef b) const {
  return filters_meet(filter_of(a), filter_of(b), traits_.filter) &&
         !std::binary_search(frame_->ignored.begin(), frame_->ignored.end(),
                             SlotPair{a.slot, b.slot}.sorted());
}

double FrameGeometry::size_of(const Touch& touch) const {
  const double a = part_of(touch.a).size;
  const double b = part_of(touch.b).size;
  return std::max(std::min(a, b), 1e-3 * std::max(a, b));  // a point has no size of its own
}

double FrameGeometry::float_error_of(const Touch& touch) const {
  double furthest = 0;
  for (const Aabb& box : {body(touch.a.slot).bounds, body(touch.b.slot).bounds})
    furthest = std::max({furthest, -box.min.x, -box.min.y, box.max.x, box.max.y});
  return 0x1p-21 * furthest;  // four roundings
}

double FrameGeometry::tolerance_of(const Touch& touch) const {
  const double size = size_of(touch);
  return traits_.margin + forgiven_share * size +
         std::min(float_error_of(touch), forgiven_float_share * size);
}

BodySample sample_body(const FrameGeometry& geometry, PieceRef piece) {
  const RecordedBody& recorded = geometry.frame().bodies[piece.slot];
  const FrameGeometry::Body& body = geometry.body(piece.slot);
  return {
      recorded.id,          piece.slot,    body.serial,        body.solid,      piece.piece,
      recorded.transform(), body.pose,     body.pose_before,   body.first_pose, geometry.past_of(piece.slot),
      body.bounds,          recorded.aabb, body.listed_before, body.push_before};
}

std::optional<Vec2> step_of(const FrameGeometry& geometry, const BodySample& sampled) {
  if (sampled.slot >= geometry.frame().bodies.size()) return std::nullopt;
  const FrameGeometry::Body& body = geometry.body(sampled.slot);
  return body.serial == sampled.serial ? body.step : std::nullopt;
}

}  // namespace sat::diagnose
