// The simulation, as a value: a copy is a snapshot that goes on to the same bits.
//
// Copies share their geometry until one of them edits it, and rebuild their broad phases on demand.
// So different copies may be used by different threads, but one World by one thread at a time, even
// through const.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "core/dynamics/world_views.hpp"
#include "core/geometry/convex.hpp"
#include "core/mover/controls.hpp"
#include "core/support/function_ref.hpp"
#include "core/support/sliced.hpp"

namespace sat {

struct BroadNode;
struct CharacterState;
namespace mover {
class Surroundings;
struct Request;
}  // namespace mover

class World {
 public:
  explicit World(const Settings& settings = {}, std::vector<BodyDef> bodies = {});
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);  // reuses this world's memory
  World& operator=(World&& other) noexcept;
  ~World();

  // The first constructor, in slices.
  static Sliced<World> building(Settings settings, std::vector<BodyDef> bodies);

  // Edits. Each wakes what it touches. An id that names no body throws std::out_of_range.
  void set_settings(const Settings& settings);
  BodyId add(BodyDef body);
  void remove(BodyId id);
  void replace(BodyId id, BodyDef body);  // keeps its id, and its place in bodies()
  void set_pose(BodyId id, Vec2 position, double angle);
  void set_velocity(BodyId id, Vec2 velocity, double angular_velocity);
  void set_grab(std::optional<Grab> grab);
  void set_controls(const mover::Controls& controls);  // every character obeys them, until the next
  // Frees the bodies as they were given, which are half of a world's memory and which only overrides and
  // callers read. From then on each definition is blank, and no override may be set.
  void forget_definitions();

  // Finds the contacts at the present poses, unless they are known. step() begins with it, so a
  // call after a step costs nothing extra and changes no result. A call between two edits can, so a
  // replay must repeat it. Throws TooManyPairs, after which an edit can mend the world.
  void detect();
  void step();
  // The stages of the next step, and a copy of the world stopped just after one of them, to look at.
  std::vector<Stage> stages() const;
  World after_stage(std::size_t stage) const;

  const Settings& settings() const;
  std::uint64_t step_count() const;
  const StepStats& stats() const;
  // Over every body's position, angle and velocities.
  std::uint64_t hash() const;
  // What this world holds; with `other`, only what it does not share with that copy.
  std::size_t memory_bytes(const World* other = nullptr) const;

  std::size_t body_count() const;
  std::size_t awake_count() const;
  bool contains(BodyId id) const;
  std::vector<BodyId> bodies() const;  // in the order in which they were added
  // As it was added: its pose and velocities are not kept up to date.
  const BodyDef& definition(BodyId id) const;
  // The definition with the present pose and velocities.
  BodyDef describe(BodyId id) const;
  BodyState state(BodyId id) const;
  std::vector<BodyId> self_intersecting_bodies() const;
  const std::optional<Grab>& grab() const;
  // Of all the shapes, less the static pieces that reach as far as `static_reach` from their middles.
  Aabb bounds(double static_reach = std::numeric_limits<double>::infinity()) const;
  // What a camera should frame: all the shapes, but no half-plane that would make a speck of the rest.
  Aabb bounds_to_frame() const;
  const mover::Controls& controls() const;
  std::optional<BodyId> first_character() const;
  // Null until it has moved. Valid until the world changes.
  const CharacterState* character_state(BodyId id) const;

  // Each piece whose box overlaps the region, a few hundred at a call.
  void visit_pieces(const Aabb& region, FunctionRef<void(std::span<const PieceView>)> visit) const;
  // The same, but pieces less than `speck_size` across go to `visit_specks`, at a fifth of the cost.
  void visit_pieces(const Aabb& region, FunctionRef<void(std::span<const PieceView>)> visit,
                    double speck_size, FunctionRef<void(std::span<const SpeckView>)> visit_specks) const;
  // Of the last detection: call detect() first for those of the present poses.
  void visit_contacts(FunctionRef<void(const ContactView&)> visit) const;
  void visit_candidates(FunctionRef<void(const CandidateView&)> visit) const;
  std::vector<ContactView> contacts_between(BodyId a, BodyId b) const;  // turned to run from a to b
  // Whether pieces of the two are in contact, and the step ignores that because the edge is buried.
  bool ignores_buried_edge(BodyId a, BodyId b) const;
  // The pairs that overlap with no contact, because one is passing through the other's one-way shape. Sorted.
  std::vector<std::pair<BodyId, BodyId>> passing_pairs() const;
  const std::vector<ImpactView>& impacts() const;  // of the last step

  // The broad phase's structure, and its input with the speculative margin. `ids` as BroadPhase::update.
  void broad_nodes_in(PieceSet set, const Aabb& region, std::size_t limit,
                      std::vector<BroadNode>& nodes) const;
  void broad_nodes_of(BodyId id, std::vector<BroadNode>& nodes) const;
  void broad_input(PieceSet set, std::vector<Aabb>& boxes, std::vector<std::uint32_t>& ids) const;
  double cell_size() const;  // the setting, or what "auto" comes to

  // Queries on the exact shapes whose layer shares a bit with `mask`. Lists are sorted by id. A cast
  // meets a one-way shape only from its solid side.
  static constexpr std::uint32_t any_layer = 0xFFFFFFFF;  // also finds shapes on no layer
  std::vector<BodyId> query_point(Vec2 point, double tolerance = 0, std::uint32_t mask = any_layer) const;
  std::vector<BodyId> query_box(const Aabb& box, std::uint32_t mask = any_layer) const;
  std::optional<RayHit> cast_ray(Vec2 origin, Vec2 translation, std::uint32_t mask = any_layer) const;
  std::optional<RayHit> cast_shape(ConvexView shape, const Pose& pose, Vec2 translation,
                                   std::uint32_t mask = any_layer, BodyId ignored = {}) const;
  // What the body could meet on a move. An obstacle's id is its place in `bodies`. `earlier_pose` is given
  // each such body and its pose, and tells where it has come from.
  mover::Surroundings surroundings(BodyId id, const mover::Request& request, std::vector<BodyId>& bodies,
                                   FunctionRef<Pose(BodyId, const Pose&)> earlier_pose) const;

 private:
  struct Parts;
  explicit World(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace sat
