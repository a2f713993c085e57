// All that a World is. Whatever else a step uses is derived from this, and cannot change a result.
//
// Bodies and their convex pieces lie in parallel arrays, in *storage order*: static ones first, then
// by place, so that neighbours in space are neighbours in memory. That order also fixes the order of
// pairs and of solving. Outside the engine a body is known by its slot, which never moves.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/dynamics/character_state.hpp"
#include "core/dynamics/contact.hpp"
#include "core/dynamics/world_views.hpp"
#include "core/mover/controls.hpp"
#include "core/narrow/step/manifold.hpp"
#include "core/support/buffer.hpp"
#include "core/support/shared.hpp"

namespace sat {

struct alignas(64) Piece {
  Vec2 offset;  // its centroid, in the body's pose; the origin of its vertices
  Index body;
  std::uint32_t shape;
  std::uint32_t proxy_id;  // names it to the broad phase, whatever the storage order
  Index large;             // in Geometry::large_hulls, or no_index if its SmallHull is in use
  Filter filter;
  float radius;
  float reach;  // from the centroid to the farthest point
  float inner;  // and to the nearest edge
  float friction;
  float restitution;
  std::uint8_t count;  // of a SmallHull's vertices
  BodyType type;       // its body's
  bool sensor : 1;
  bool whole_shape : 1;
  bool paper_thin : 1;     // of a dynamic body so thin that the usual overlap would swallow its centre
  bool may_be_buried : 1;  // static, or one of several in its body
  bool one_way : 1;
};

// A piece with too many vertices for a SmallHull, or too big for floats.
struct LargeHull {
  Convex convex;
  std::vector<float> xs;  // for drawing
  std::vector<float> ys;
};

struct BodyShape {
  float inverse_mass;
  float inverse_inertia;
  float thinnest;     // the least `inner` of its solid pieces
  float thickest;     // and the greatest
  float swing_reach;  // from the centre of mass to the farthest vertex: how far a turn moves the outline
  Index first_piece;
  Index piece_count;
  std::uint32_t slot;
  BodyType type;
  bool bullet;
  bool self_intersecting;
};

struct Slot {
  std::shared_ptr<const BodyDef> definition;  // none while the slot is free
  std::uint32_t generation = 0;
  Index body = no_index;
  std::uint64_t serial = 0;  // the order of adding
};

// What only edits and reordering change, so that snapshots can share it.
struct Geometry {
  std::vector<Slot> slots;
  std::vector<BodyShape> bodies;
  std::vector<Vec2> local_centers;  // of mass, one for each body
  std::vector<Piece> pieces;
  std::vector<SmallHull> hulls;  // one for each piece
  std::vector<std::shared_ptr<const LargeHull>> large_hulls;
  std::vector<Vec2> one_ways;  // by proxy id, as far as the last one-way piece's

  std::vector<std::uint32_t> driven;  // the slots of the bodies that obey a Drive, in order

  std::vector<std::uint32_t> free_slots;
  std::vector<std::uint32_t> free_proxy_ids;
  std::vector<Index> free_large_hulls;
  std::uint32_t next_proxy_id = 0;
  std::uint64_t next_serial = 0;
  std::size_t removed_bodies = 0;  // that still take up storage
  std::size_t bullets = 0;
  std::size_t self_intersecting_bodies = 0;

  // Of a one-way piece: a unit vector in its frame, toward its solid side.
  Vec2 one_way_of(const Piece& piece) const { return one_ways[piece.proxy_id]; }
};

enum class Status : std::uint8_t { awake, asleep, fixed, removed };

// A velocity, or a displacement: of the centre of mass, and about it.
struct Twist {
  Vec2 linear{};
  double angular = 0;
};

struct WorldState {
  Settings settings;
  Shared<Geometry> geometry;

  std::vector<Pose> poses;
  std::vector<double> angles;
  std::vector<Twist> velocities;
  std::vector<Twist> moves;  // in the last step; zero unless awake
  std::vector<Status> statuses;
  std::vector<float> rest_times;
  std::vector<std::uint32_t> islands;  // while asleep, the slot of one body of its island

  Buffer<PairKey> pairs;             // whose boxes overlap, before any filter
  Buffer<PairKey> surplus_pairs;     // more of them, which get no stored contact: see crowds.hpp
  Buffer<Contact> contacts;          // with an awake body
  Buffer<Contact> resting_contacts;  // the others, kept until one wakes

  // What edits leave to the next detection, which deals with all of them in one pass.
  std::vector<Index> disturbed_bodies;
  std::vector<std::uint32_t> waking_islands;
  bool detected = false;
  bool only_stepped = false;  // since the last detection, so `moves` tells all that changed

  std::uint64_t step_count = 0;
  std::uint64_t last_reorder = 0;
  std::size_t resting_collisions = 0;
  std::optional<Grab> grab;
  mover::Controls controls;
  std::vector<CharacterState> characters;  // those that have moved
  std::vector<ImpactView> impacts;
  StepStats stats;

  bool has_body(BodyId id) const {
    const std::vector<Slot>& slots = geometry->slots;
    return id.index < slots.size() && slots[id.index].generation == id.generation &&
           slots[id.index].definition;
  }
  Pose pose_of(const Piece& piece) const {
    const Pose& body = poses[piece.body];
    return {body.apply(piece.offset), body.rotation};
  }
  Vec2 center_of(Index body) const { return poses[body].apply(geometry->local_centers[body]); }
  BodyId id_of(Index body) const {
    const std::uint32_t slot = geometry->bodies[body].slot;
    return {slot, geometry->slots[slot].generation};
  }
  const BodyDef& definition_of(Index body) const {
    return *geometry->slots[geometry->bodies[body].slot].definition;
  }

  // The piece's shape borrows from `room`.
  PosedConvex posed(Index piece_index, UnpackedHull& room) const {
    const Piece& piece = geometry->pieces[piece_index];
    return {piece.large == no_index ? room.unpack(geometry->hulls[piece_index], piece.count, piece.radius)
                                    : geometry->large_hulls[piece.large]->convex.view(),
            pose_of(piece)};
  }
  bool may_meet(const Piece& a, const Piece& b) const {
    return a.body != b.body && filters_meet(a.filter, b.filter, settings.filter);
  }
  bool is_colliding(const Contact& contact) const { return contact.separation() <= settings.epsilon; }
};

}  // namespace sat
