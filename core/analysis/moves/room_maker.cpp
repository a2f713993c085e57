// A room is laid out with A's corner at the origin and the main surface toward +x, and is then turned.
#include "core/analysis/moves/room_maker.hpp"

#include <algorithm>

#include "core/evidence/room.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::moves {
namespace {

constexpr double fine_grid = 0.125;
// A move that is not fast ends at most this deep: less than any overlap across it, so that the least
// overlap is the right way out.
constexpr double usual_depth = 6;

Polygon box_between(Vec2 low, Vec2 high) { return {{low, {high.x, low.y}, high, {low.x, high.y}}, {}}; }

class RoomMaker {
 public:
  RoomMaker(const RoomPlan& plan, Random& random)
      : plan_(plan), random_(random), tile_(random.chance(0.6) ? 16 : 32) {
    size_ = {2 * random.integer(5, 12), 2 * random.integer(plan.layout == Layout::uneven ? 10 : 5, 15)};
    if (plan.mover == ShapeClass::box && !plan.whole_room && random.chance(0.3))
      size_ += Vec2{random.integer(0, 3), random.integer(0, 3)} * 0.25;
    if (plan.mover == ShapeClass::circle) size_.x = size_.y;
    if (plan.mover == ShapeClass::capsule && size_.x == size_.y) size_.y += 6;
    query_.a = shape_of(plan.mover, size_);
  }

  MoveQuery make() {
    switch (plan_.layout) {
      case Layout::open: open(); break;
      case Layout::head_on: wall(place(2, 20), 2); break;
      case Layout::wall: wall(gap(), 1); break;
      case Layout::slide: slide(); break;
      case Layout::inner_corner: inner_corner(); break;
      case Layout::outer_corner: outer_corner(); break;
      case Layout::uneven: uneven(); break;
      case Layout::corridor: corridor(); break;
      case Layout::thin_wall:
        at_a_wall(gap(), step(4, 48), maybe_sideways(), 2 * random_.integer(1, 2));
        break;
      case Layout::long_move: at_a_wall(place(2, 60), step(16, 120), maybe_sideways(), tile_); break;
      case Layout::lone_shape: lone_shape(); break;
      default: ledge();
    }
    shuffle();
    turn();
    return query_;
  }

 private:
  double number(double low, double high, bool whole) {
    const double grid = whole ? 1 : fine_grid;
    return std::round(random_.uniform(low, high) / grid) * grid;
  }
  double place(double low, double high) { return number(low, high, plan_.whole_room); }
  double step(double low, double high) { return number(low, high, plan_.whole_move); }
  double sign() { return random_.chance(0.5) ? 1 : -1; }
  double gap(double flush = 0.3) { return random_.chance(flush) ? plan_.rest : place(2, 16); }
  double sideways() { return sign() * step(2, 20); }
  double maybe_sideways() { return random_.chance(0.3) ? sideways() : 0; }
  // The part of a move that crosses a gap and goes on.
  double beyond(double distance, double depth) const {
    return (plan_.whole_move ? std::floor(distance) : distance - std::fmod(distance, fine_grid)) + depth;
  }

  static Shape shape_of(ShapeClass kind, Vec2 size) {
    const double radius = std::min(size.x, size.y) / 2;
    const double cut = std::floor(radius / 2);
    switch (kind) {
      case ShapeClass::circle: return Circle{Vec2{radius}, radius};
      case ShapeClass::capsule: return Capsule{Vec2{radius}, size - radius, radius};
      case ShapeClass::segment: return Segment{{0, 0}, {0, size.y}};
      case ShapeClass::polygon:
        return Polygon{{{cut, 0},
                        {size.x - cut, 0},
                        {size.x, cut},
                        {size.x, size.y - cut},
                        {size.x - cut, size.y},
                        {cut, size.y},
                        {0, size.y - cut},
                        {0, cut}}};
      default: return box_between({}, size);
    }
  }

  void add_box(Vec2 low, Vec2 size) { query_.obstacles.push_back({box_between(low, low + size)}); }

  // Tiles along `axis`, or now and then one long box, with a seam at `seam`, from `from` to `to` or further.
  void add_row(int axis, double across, double thickness, double seam, double from, double to) {
    const double first = seam + std::floor((from - seam) / tile_) * tile_;
    const int tiles = static_cast<int>(std::ceil((to - first) / tile_));
    // Over a long push, the drift of a round shape at a seam adds up to any amount.
    const bool would_drift = plan_.mover != ShapeClass::box && is_fast(plan_.layout);
    const int boxes = would_drift || random_.chance(0.25) ? 1 : tiles;
    for (int i = 0; i < boxes; ++i) {
      Vec2 low{across};
      Vec2 size{thickness};
      low[axis] = first + i * tile_;
      size[axis] = tile_ * tiles / boxes;
      add_box(low, size);
    }
  }
  // The ends of a row that A cannot get round.
  double row_start(int axis) const { return std::min(query_.move[axis], 0.0) - margin(); }
  double row_end(int axis) const { return std::max(query_.move[axis], 0.0) + size_[axis] + margin(); }
  double margin() const { return plan_.mover == ShapeClass::box ? 2 : 10; }
  void add_wall(int axis, double across, double thickness) {
    add_row(axis, across, thickness, place(0, tile_), row_start(axis), row_end(axis));
  }

  void open() {
    query_.move = {step(1, 20), random_.chance(0.5) ? sideways() : 0};
    if (random_.chance(0.2)) query_.move.x = step(0.25, 1.5);
    const double above = size_.y + std::max(query_.move.y, 0.0);
    for (int tiles = random_.integer(1, 2); tiles > 0; --tiles) {
      const double clear = place(3, 10);
      const double along = place(0, size_.x + query_.move.x);
      switch (random_.integer(0, 3)) {
        case 0: add_box({along, above + clear}, Vec2{tile_}); break;
        case 1: add_box({along, std::min(query_.move.y, 0.0) - clear - tile_}, Vec2{tile_}); break;
        case 2: add_box({-clear - tile_, place(-8, 8)}, Vec2{tile_}); break;
        default: add_box({size_.x + std::ceil(query_.move.x) + clear, place(-8, 8)}, Vec2{tile_});
      }
    }
  }

  void at_a_wall(double distance, double depth, double along, double thickness) {
    query_.move = {beyond(distance, depth), along};
    add_wall(1, size_.x + distance, thickness);
  }

  void wall(double distance, double least_depth) {
    if (random_.chance(0.5)) return at_a_wall(distance, step(least_depth, usual_depth), 0, tile_);
    // A thick wall with no seam and no corner near can take a deep move. That tells a collider that is too
    // small from one that is never hit.
    constexpr double thickness = 64;
    query_.move = {beyond(distance, step(least_depth, thickness / 2 + 2)), 0};
    add_box({size_.x + distance, -thickness / 2}, {thickness, size_.y + thickness});
  }

  void slide() {
    const double distance = gap(0.5);
    const double kind = random_.uniform(0, 1);
    const double depth = kind < 0.8 ? step(1, usual_depth) : kind < 0.92 ? 0 : -step(1, 8);
    at_a_wall(distance, depth, sideways(), tile_);
  }

  void inner_corner() {
    const Vec2 distance{gap(), gap()};
    query_.move = {beyond(distance.x, step(1, usual_depth)), beyond(distance.y, step(1, usual_depth))};
    const Vec2 corner = size_ + distance;
    add_row(1, corner.x, tile_, corner.y, row_start(1), corner.y + tile_);
    add_row(0, corner.y, tile_, corner.x, row_start(0), corner.x);
  }

  void outer_corner() {
    const Vec2 distance{place(2, 10), place(-8, 10)};
    query_.move = {beyond(distance.x, step(1, usual_depth)),
                   beyond(std::max(distance.y, 0.0), step(2, usual_depth))};
    add_box(size_ + distance, Vec2{tile_});
  }

  void uneven() {
    const double distance = gap(0.1);
    const double further = place(2, 3);
    query_.move = {beyond(distance + further, step(1, usual_depth - further)), 0};
    const double joint = std::floor(size_.y / 2);
    add_box({size_.x + distance, joint}, Vec2{tile_});
    add_box({size_.x + distance + further, joint - tile_}, Vec2{tile_});
  }

  void corridor() {
    query_.move = {random_.chance(0.5) ? 0 : sign() * step(1, usual_depth), step(2, 20)};
    const bool enters = query_.move.x == 0 && plan_.mover == ShapeClass::box && random_.chance(0.5);
    const double seam = size_.y + place(0, query_.move.y);
    for (const double across : {size_.x + plan_.rest, -plan_.rest - tile_})
      add_row(1, across, tile_, seam, enters ? seam : row_start(1), row_end(1) + (enters ? 1 : 0));
  }

  void lone_shape() {
    const Vec2 way = unit_or(Vec2{1, random_.chance(0.5) ? 0 : random_.uniform(-0.8, 0.8)}, {});
    const double run = 32.0 * random_.integer(1, 4);
    const Vec2 size{32, plan_.obstacle == ShapeClass::circle ? 32 : 64};
    const bool is_slope = plan_.obstacle == ShapeClass::polygon;
    Shape shape = is_slope ? Polygon{{{0, 0}, {run, 0}, {run, 64}}} : shape_of(plan_.obstacle, size);
    // Far along the way at first, and then brought back to a little beyond the contact.
    const Vec2 aim = is_slope ? Vec2{run / 2 + size_.x / 2, 32 - size_.y / 2} : size / 2.0;
    const Vec2 distant = size_ / 2.0 + way * 200.0 - aim + Vec2{0, random_.uniform(-8, 8)};
    const auto hit =
        Room({query_.a, {}, {{transformed(shape, {distant})}}}).surroundings().cast({}, way * 400.0);
    // From outside a slope's bounding box too, which shows a program that knows only boxes.
    const double distance = random_.uniform(3, is_slope && random_.chance(0.5) ? 80 : 12);
    const Vec2 corner = distant - way * (hit ? hit->time * 400 - distance : 0);
    const Vec2 move = way * (distance + random_.uniform(1, usual_depth));
    query_.obstacles.push_back(
        {transformed(shape, {{place(corner.x, corner.x), place(corner.y, corner.y)}})});
    query_.move = {step(move.x, move.x), step(move.y, move.y)};
  }

  // A falls toward +x.
  void ledge() {
    // A right mover may still catch feet that are a few pixels below the top.
    constexpr double least_sunk = 6;
    const double thickness = 4 << random_.integer(0, 2);
    const double sunk = place(least_sunk, size_.x + thickness - 3);
    Vec2 corner{size_.x - sunk, -24};
    query_.move = {sign() * step(1, 4), maybe_sideways()};
    if (plan_.layout == Layout::landing) {
      const double distance = gap(0.4);
      corner.x = size_.x + distance;
      query_.move.x = beyond(distance, step(1, 10));
    } else if (plan_.layout == Layout::rising) {
      const double distance = place(1, 8);
      corner.x = -distance - thickness;
      query_.move.x = -beyond(distance, step(3, size_.x + thickness + 4));
    } else if (plan_.layout == Layout::from_the_side) {
      const double distance = place(1, 6);
      corner.y = size_.y + distance;
      query_.move = {random_.chance(0.3) ? 0 : step(1, 3), beyond(distance, step(3, 12))};
    }
    query_.obstacles.push_back({box_between(corner, corner + Vec2{thickness, 80}), Vec2{-1, 0}});
  }

  // A level's tiles are mostly listed in order, but not always.
  void shuffle() {
    std::vector<MoveObstacle>& all = query_.obstacles;
    if (random_.chance(0.5)) std::ranges::reverse(all);
    if (!random_.chance(0.3)) return;
    for (std::size_t i = all.size(); i > 1; --i) std::swap(all[i - 1], all[random_.bits() % i]);
  }

  void turn() {
    const bool has_ledge = plan_.layout >= Layout::landing;
    const bool swaps = has_ledge || random_.chance(0.5);
    const Vec2 signs{has_ledge ? -plan_.solid_side : sign(), sign()};
    const auto turned = [&](Vec2 v) {
      v = v * signs + 0.0;
      return swaps ? Vec2{v.y, v.x} : v;
    };
    const double side = random_.chance(0.2) ? -1 : 1;
    const Vec2 origin = Vec2{place(200, 400), place(200, 400)} * side;
    const auto put = [&](Shape& shape) {
      for (Vec2* point : points_of(shape)) *point = origin + turned(*point);
      const Aabb box = bounds_of(shape);
      Polygon* polygon = filled_outline(shape);
      if (class_of(shape) == ShapeClass::box) {
        shape = box_between(box.min, box.max);
      } else if (polygon != nullptr && swaps == (signs.x == signs.y)) {
        std::ranges::reverse(polygon->vertices);
      }
    };
    put(query_.a);
    query_.move = turned(query_.move);
    for (MoveObstacle& obstacle : query_.obstacles) {
      put(obstacle.shape);
      if (obstacle.one_way) obstacle.one_way = turned(*obstacle.one_way);
    }
  }

  const RoomPlan& plan_;
  Random& random_;
  double tile_;
  Vec2 size_{};  // of A
  MoveQuery query_;
};

}  // namespace

MoveQuery make_room(const RoomPlan& plan, Random& random) { return RoomMaker(plan, random).make(); }

}  // namespace sat::moves
