// What a program is asked, or what a recorded engine must have asked itself.
#pragma once

#include "core/narrow/pair/pair_test.hpp"
#include "core/support/names.hpp"

namespace sat {

// A move has many shapes, and so is a MoveQuery and never a Query.
enum class QueryForm : std::uint8_t { pair, ray, sweep, move };
constexpr Names<4> names_of(QueryForm) { return {"pairs", "rays", "sweeps", "moves"}; }

// A ray is asked about as a point that is swept: A is a circle of no radius at its start.
struct Query {
  PlacedShape a;
  PlacedShape b;
  QueryForm form = QueryForm::pair;
  Vec2 travel{};         // of A
  bool endless = false;  // the ray goes on past the end of `travel`

  static Query ray(Vec2 from, Vec2 travel, PlacedShape target, bool endless = false) {
    return {{Circle{from, 0}, {}}, std::move(target), QueryForm::ray, travel, endless};
  }
  Vec2 ray_start() const { return a.transform.pose().apply(bounds_of(a.shape).min); }
  bool operator==(const Query&) const = default;
};

}  // namespace sat
