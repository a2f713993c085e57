#include <numeric>
#include <utility>

#include "core/dynamics/storage.hpp"

namespace sat {
namespace {

// Moves bit i of a 16-bit number to bit 2i.
std::uint32_t spread_bits(std::uint32_t v) {
  v = (v | v << 8U) & 0x00FF00FFU;
  v = (v | v << 4U) & 0x0F0F0F0FU;
  v = (v | v << 2U) & 0x33333333U;
  return (v | v << 1U) & 0x55555555U;
}

// Sorts static bodies before moving ones, and each kind along a Z-shaped curve over a square.
class PlaceKey {
 public:
  // The square is fitted to a sample, less its outliers: one far-away body must not blur the rest.
  template <class PositionOf>
  PlaceKey(std::size_t count, const PositionOf& position_of) {
    constexpr std::size_t samples = 64;
    if (count == 0) return;
    std::array<double, samples> xs{};
    std::array<double, samples> ys{};
    for (std::size_t i = 0; i < samples; ++i) {
      const Vec2 position = position_of(i * count / samples);
      xs[i] = position.x;
      ys[i] = position.y;
    }
    std::sort(xs.begin(), xs.end());
    std::sort(ys.begin(), ys.end());
    const Aabb bulk{{xs[2], ys[2]}, {xs[samples - 3], ys[samples - 3]}};
    center_ = bulk.center();
    // Four times as wide as the bulk, which leaves it room to spread.
    if (bulk.longest_side() > 1e-30) scale_ = cells / (4 * bulk.longest_side());
  }

  std::uint64_t operator()(Vec2 position, bool fixed, Index index) const {
    const Vec2 cell = (position - center_) * scale_ + cells / 2;
    const auto bits = [](double v) {
      return spread_bits(static_cast<std::uint32_t>(std::clamp(v, 0.0, cells - 1)));
    };
    const std::uint32_t place = (fixed ? 0U : 1U << 30U) | bits(cell.x) << 1U | bits(cell.y);
    return std::uint64_t{place} << 32U | index;
  }

 private:
  static constexpr double cells = 32768;
  Vec2 center_{};
  double scale_ = 0;
};

// Puts array[order[i]] at i in each array, in place: a second copy would double a world's memory.
template <class... Arrays>
void permute_arrays(std::span<const Index> order, std::vector<bool>& placed, Arrays&... arrays) {
  placed.assign(order.size(), false);
  for (Index start = 0; start < order.size(); ++start) {
    if (placed[start]) continue;
    for (Index at = start; order[at] != start; at = order[at]) {
      (std::swap(arrays[at], arrays[order[at]]), ...);
      placed[order[at]] = true;
    }
  }
}

void swap_roles(Contact& contact) {
  contact.normal = -contact.normal;
  std::swap(contact.a_is_dynamic, contact.b_is_dynamic);
  for (ContactPoint& point : contact.points) std::swap(point.anchor_a, point.anchor_b);
}

void renumber_contacts(Buffer<Contact>& contacts, std::span<const Index> new_piece,
                       const Geometry& geometry) {
  const std::size_t live = geometry.pieces.size();
  std::erase_if(contacts, [&](const Contact& contact) {
    return new_piece[piece_a_of(contact.key)] >= live || new_piece[piece_b_of(contact.key)] >= live;
  });
  for (Contact& contact : contacts) {
    const Index a = new_piece[piece_a_of(contact.key)];
    const Index b = new_piece[piece_b_of(contact.key)];
    if (a < b) swap_roles(contact);
    contact.key = pair_key(a, b);
    contact.body_a = geometry.pieces[piece_a_of(contact.key)].body;
    contact.body_b = geometry.pieces[piece_b_of(contact.key)].body;
  }
  std::sort(contacts.begin(), contacts.end(),
            [](const Contact& p, const Contact& q) { return p.key < q.key; });
}

// Leading static bodies stay as they are, and removed ones go last. Returns how many stay.
Index choose_body_order(const WorldState& state, ReorderScratch& scratch) {
  const auto count = static_cast<Index>(state.statuses.size());
  Index kept = 0;
  while (kept < count && state.statuses[kept] == Status::fixed) ++kept;

  const PlaceKey key_of(count - kept,
                        [&](std::size_t i) { return state.center_of(static_cast<Index>(kept + i)); });
  resize_for_overwrite(scratch.keys, count - kept);
  for (Index body = kept; body < count; ++body)
    scratch.keys[body - kept] =
        state.statuses[body] == Status::removed
            ? pair_key(no_index, body)
            : key_of(state.center_of(body), state.statuses[body] == Status::fixed, body);
  std::sort(scratch.keys.begin(), scratch.keys.end());

  resize_for_overwrite(scratch.body_order, count);
  std::iota(scratch.body_order.begin(), scratch.body_order.begin() + kept, 0);
  for (Index body = kept; body < count; ++body)
    scratch.body_order[body] = static_cast<Index>(scratch.keys[body - kept]);
  return kept;
}

}  // namespace

std::vector<std::uint32_t> storage_order(const std::vector<BodyDef>& bodies) {
  // Levels often leave every body at the origin, and give their shapes in world coordinates.
  const auto place_of = [&](std::size_t i) {
    const BodyDef& body = bodies[i];
    const Aabb box = body.shapes.empty() ? Aabb{} : bounds_of(body.shapes[0].shape);
    return box.empty() ? body.position : body.transform().pose().apply(box.center() * body.scale);
  };
  const PlaceKey key_of(bodies.size(), place_of);
  std::vector<std::uint64_t> keys(bodies.size());
  for (Index i = 0; i < bodies.size(); ++i)
    keys[i] = key_of(place_of(i), bodies[i].type == BodyType::fixed, i);
  std::sort(keys.begin(), keys.end());
  std::vector<std::uint32_t> order(bodies.size());
  for (std::size_t i = 0; i < keys.size(); ++i) order[i] = static_cast<std::uint32_t>(keys[i]);
  return order;
}

bool reorder_storage(WorldState& state, ReorderScratch& scratch) {
  const Index kept = choose_body_order(state, scratch);
  Geometry& geometry = state.geometry.edit();
  const std::size_t live_bodies = geometry.bodies.size() - geometry.removed_bodies;
  permute_arrays(scratch.body_order, scratch.placed, geometry.bodies, geometry.local_centers, state.poses,
                 state.angles, state.velocities, state.moves, state.statuses, state.rest_times,
                 state.islands);

  resize_for_overwrite(scratch.piece_order, geometry.pieces.size());
  resize_for_overwrite(scratch.new_piece, geometry.pieces.size());
  // The pieces of the bodies that stay are most of a level, and are not touched.
  Index next_piece =
      kept == 0 ? 0 : geometry.bodies[kept - 1].first_piece + geometry.bodies[kept - 1].piece_count;
  Index live_pieces = next_piece;
  std::iota(scratch.piece_order.begin(), scratch.piece_order.begin() + next_piece, 0);
  std::iota(scratch.new_piece.begin(), scratch.new_piece.begin() + next_piece, 0);
  for (Index body = kept; body < geometry.bodies.size(); ++body) {
    BodyShape& shape = geometry.bodies[body];
    const Index old_first = std::exchange(shape.first_piece, next_piece);
    for (Index old = old_first; old < old_first + shape.piece_count; ++old) {
      geometry.pieces[old].body = body;
      scratch.new_piece[old] = next_piece;
      scratch.piece_order[next_piece++] = old;
    }
    if (body >= live_bodies) continue;
    geometry.slots[shape.slot].body = body;
    live_pieces = next_piece;
  }
  permute_arrays(scratch.piece_order, scratch.placed, geometry.pieces, geometry.hulls);

  const auto shorten = [](std::size_t size, auto&... arrays) { (arrays.resize(size), ...); };
  shorten(live_bodies, geometry.bodies, geometry.local_centers, state.poses, state.angles, state.velocities,
          state.moves, state.statuses, state.rest_times, state.islands);
  shorten(live_pieces, geometry.pieces, geometry.hulls);
  geometry.removed_bodies = 0;

  renumber_contacts(state.contacts, scratch.new_piece, geometry);
  renumber_contacts(state.resting_contacts, scratch.new_piece, geometry);
  state.pairs.clear();
  state.surplus_pairs.clear();
  return kept < live_bodies && state.statuses[kept] == Status::fixed;
}

}  // namespace sat
