// One suite for every broad phase, judged by a plain double loop.
#include "core/broad/broad_phase.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>

#include "core/support/random.hpp"

namespace sat {
namespace {

struct Method {
  std::string name;
  BroadPhaseOptions options;
};
void PrintTo(const Method& method, std::ostream* out) { *out << method.name; }

std::vector<Method> every_method() {
  std::vector<Method> methods;
  for (const BroadPhaseKind kind : all_values<BroadPhaseKind>())
    if (kind != BroadPhaseKind::grid) methods.push_back({std::string(name_of(kind)), {kind}});
  for (const GridUpdate update : all_values<GridUpdate>()) {
    const std::string name(name_of(update));
    methods.push_back({name + "_auto", {BroadPhaseKind::grid, std::nullopt, update}});
    methods.push_back({name + "_unit", {BroadPhaseKind::grid, 1.0, update}});
    methods.push_back({name + "_tiny", {BroadPhaseKind::grid, 1e-9, update}});
    methods.push_back({name + "_huge", {BroadPhaseKind::grid, 1e9, update}});
  }
  return methods;
}

bool touch_or_overlap(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

Aabb box_at(Vec2 corner, Vec2 size) { return {corner, corner + size}; }
Vec2 point_within(Random& random, double reach) {
  return {random.uniform(-reach, reach), random.uniform(-reach, reach)};
}
Vec2 size_between(Random& random, double low, double high) {
  return {random.uniform(low, high), random.uniform(low, high)};
}

using BoxMaker = std::function<Aabb(Random&)>;

Aabb swarm_box(Random& random) { return box_at(point_within(random, 8), size_between(random, 0.4, 1)); }

class EveryBroadPhase : public testing::TestWithParam<Method> {
 protected:
  void add(const Aabb& box) {
    std::uint32_t id = next_id;
    if (free_ids.empty()) {
      ++next_id;
    } else {
      id = free_ids.back();
      free_ids.pop_back();
    }
    boxes.push_back(box);
    ids.push_back(id);
  }

  void remove(std::size_t index) {
    free_ids.push_back(ids[index]);
    boxes[index] = boxes.back();
    ids[index] = ids.back();
    boxes.pop_back();
    ids.pop_back();
  }

  std::size_t any_index() { return random.bits() % boxes.size(); }

  PairList sorted_pairs(int threads = 1) {
    PairList pairs{{7, 7}};  // must be replaced
    tests = phase->find_pairs(pairs, threads).candidates;
    for (ProxyPair& pair : pairs)
      if (pair.a > pair.b) std::swap(pair.a, pair.b);
    std::ranges::sort(pairs);
    return pairs;
  }

  void expect_right_pairs() {
    PairList expected;
    const Aabb* const all = boxes.data();
    const std::size_t count = boxes.size();
    for (std::uint32_t a = 0; a < count; ++a)
      for (std::uint32_t b = a + 1; b < count; ++b)
        if (touch_or_overlap(all[a], all[b])) expected.push_back({a, b});
    const PairList pairs = sorted_pairs();
    ASSERT_EQ(pairs.size(), expected.size());
    ASSERT_TRUE(pairs == expected);
  }

  void expect_right_hits(const Aabb& region) {
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < boxes.size(); ++i)
      if (touch_or_overlap(region, boxes[i])) expected.push_back(i);
    std::vector<std::uint32_t> hits;
    EXPECT_GE(phase->query(region, hits).candidates, expected.size());
    std::ranges::sort(hits);
    ASSERT_EQ(hits, expected);

    // More regions than a batch holds, of which only the last is anywhere.
    std::vector<Aabb> regions(40, Aabb{Vec2{1e300}, Vec2{1e300}});
    regions.back() = region;
    PairList batched;
    phase->query_each(regions, batched);
    hits.clear();
    for (const ProxyPair hit : batched)
      if (hit.a == 39) hits.push_back(hit.b);
    std::ranges::sort(hits);
    ASSERT_EQ(hits, expected);
  }

  // A few boxes or many come, go, creep, jump and change places in the list.
  void churn(const BoxMaker& make, double share) {
    for (std::size_t i = boxes.size(); i-- > 0;)
      if (random.chance(share / 4)) remove(i);
    for (int i = 0; i < 30; ++i)
      if (random.chance(share)) add(make(random));
    for (Aabb& box : boxes) {
      if (random.chance(share)) box = box_at(box.min + point_within(random, 0.3) * box.size(), box.size());
      if (random.chance(share / 8)) box = make(random);
    }
    for (int i = 0; i < 5 && !boxes.empty(); ++i) {
      const std::size_t a = any_index();
      const std::size_t b = any_index();
      std::swap(boxes[a], boxes[b]);
      std::swap(ids[a], ids[b]);
    }
  }

  void play(const BoxMaker& make, int count = 120) {
    for (int i = 0; i < count; ++i) add(make(random));
    for (const double share : {0.0, 0.02, 0.0, 0.1, 1.0, 0.02, 0.5, 0.05, 0.05, 1.0}) {
      churn(make, share);
      phase->update(boxes, ids, 1);
      // An index that is only queried skips find_pairs, and must lose nothing by it.
      if (random.chance(0.8)) {
        ASSERT_NO_FATAL_FAILURE(expect_right_pairs());
      }
      Aabb wide = make(random);
      wide.include(make(random));
      const Vec2 corner = boxes[any_index()].max;
      for (const Aabb& region :
           {make(random), wide, Aabb{corner, corner}, Aabb{Aabb{}.max, Aabb{}.min}, Aabb{}})
        ASSERT_NO_FATAL_FAILURE(expect_right_hits(region));
    }
  }

  std::unique_ptr<BroadPhase> phase = make_broad_phase(GetParam().options);
  Random random{11};
  std::vector<Aabb> boxes;
  std::vector<std::uint32_t> ids;
  std::vector<std::uint32_t> free_ids;
  std::uint32_t next_id = 0;
  std::uint64_t tests = 0;
};

TEST_P(EveryBroadPhase, Swarm) { play(swarm_box, 250); }

TEST_P(EveryBroadPhase, SizesOverSixOrdersOfMagnitude) {
  play([](Random& r) {
    return box_at(point_within(r, 200), size_between(r, 0.1, 1) * std::pow(10.0, r.uniform(-3, 3)));
  });
}

TEST_P(EveryBroadPhase, TilesThatTouchExactlyOnCellEdges) {
  play([](Random& r) {
    return box_at({r.integer(-8, 8), r.integer(-8, 8)}, {r.integer(0, 2), r.integer(0, 2)});
  });
}

TEST_P(EveryBroadPhase, IdenticalBoxesAndPoints) {
  play([](Random& r) { return box_at({3, 3}, Vec2(r.integer(0, 1))); }, 40);
}

TEST_P(EveryBroadPhase, LongThinWalls) {
  play(
      [](Random& r) { return box_at(point_within(r, 300), r.chance(0.5) ? Vec2(200, 0.01) : Vec2(0, 200)); });
}

TEST_P(EveryBroadPhase, CrowdInACornerOfAVastWorld) {
  play([](Random& r) { return r.chance(0.9) ? swarm_box(r) : box_at(point_within(r, 1e12), {1, 1}); });
}

TEST_P(EveryBroadPhase, FarFromTheOrigin) {
  play([](Random& r) { return box_at(Vec2(-1e15, 1e15) + point_within(r, 8), size_between(r, 0, 2)); });
}

TEST_P(EveryBroadPhase, RunawayAndBoundlessBoxes) {
  play([](Random& r) {
    if (r.chance(0.7)) return swarm_box(r);
    const double reach = std::pow(10.0, r.uniform(10, 300));
    return box_at(point_within(r, reach), r.chance(0.5) ? Vec2(1) : size_between(r, 0, reach));
  });
}

TEST_P(EveryBroadPhase, EmptiesAndFillsAgain) {
  expect_right_hits({{-1, -1}, {1, 1}});
  for (const int count : {0, 1, 2, 60, 0, 3}) {
    while (!boxes.empty()) remove(0);
    for (int i = 0; i < count; ++i) add(swarm_box(random));
    phase->update(boxes, ids, 1);
    expect_right_pairs();
    expect_right_hits({{-5, -5}, {5, 5}});
  }
}

TEST_P(EveryBroadPhase, LongRunOfSmallChanges) {
  for (int i = 0; i < 60; ++i) add(swarm_box(random));
  for (int step = 0; step < 150; ++step) {
    churn(swarm_box, 0.03);
    for (Aabb& box : boxes) box = box_at(box.min + Vec2(0.4, 0), box.size());
    phase->update(boxes, ids, 1);
    ASSERT_NO_FATAL_FAILURE(expect_right_pairs()) << "step " << step;
  }
}

// A lattice of unit boxes, whose pairs can be counted without a double loop.
TEST_P(EveryBroadPhase, ManyArriveAtOnceInSortedOrder) {
  const BroadPhaseOptions& options = GetParam().options;
  const bool quadratic = options.kind == BroadPhaseKind::brute || options.cell_size > 1e6;
  const std::size_t side = quadratic ? 30 : 130;
  for (std::size_t y = 0; y < side; ++y)
    for (std::size_t x = 0; x < side; ++x) add(box_at(Vec2(x, y), {1, 1}));
  add(box_at({1e14, -1e14}, {1, 1}));
  phase->update(boxes, ids, 2);
  PairList one_thread;
  PairList two_threads;
  tests = phase->find_pairs(one_thread, 1).candidates;
  EXPECT_EQ(phase->find_pairs(two_threads, 2).candidates, tests);
  EXPECT_TRUE(one_thread == two_threads);
  EXPECT_EQ(one_thread.size(), 2 * side * (side - 1) + 2 * (side - 1) * (side - 1));
  if (quadratic) return;
  EXPECT_LT(tests, boxes.size() * (options.kind == BroadPhaseKind::sap ? 2 * side : 40));
  EXPECT_LT(phase->memory_bytes(), boxes.size() * 1000);
  std::vector<std::uint32_t> hits;
  EXPECT_LE(phase->query({{50.2, 50.2}, {50.8, 50.8}}, hits).candidates, side);
  EXPECT_EQ(hits.size(), 1U);
}

TEST_P(EveryBroadPhase, NodesShowWhereEachBoxIsFiled) {
  if (GetParam().options.kind == BroadPhaseKind::brute) return;  // it has no structure
  for (int i = 0; i < 50; ++i) add(swarm_box(random));
  phase->update(boxes, ids, 1);
  churn(swarm_box, 0.1);
  phase->update(boxes, ids, 1);
  std::vector<BroadNode> all;
  phase->nodes_in({{-20, -20}, {20, 20}}, 1000000, all);
  for (std::uint32_t proxy = 0; proxy < 10; ++proxy) {
    std::vector<BroadNode> own;
    phase->nodes_of(proxy, own);
    Aabb covered;
    for (const BroadNode& node : own) {
      covered.include(node.box);
      EXPECT_TRUE(node.box.overlaps(boxes[proxy]));
      EXPECT_TRUE(std::ranges::any_of(all, [&](const BroadNode& other) {
        return other.box == node.box && other.depth == node.depth && other.occupants == node.occupants;
      }));
    }
    ASSERT_TRUE(covered.contains(boxes[proxy]));
    EXPECT_GT(own.back().occupants, 0U);
  }
  std::vector<BroadNode> few;
  phase->nodes_in({{1e11, 1e11}, {2e11, 2e11}}, 3, few);
  EXPECT_TRUE(few.empty());
  phase->nodes_in({{-20, -20}, {20, 20}}, 3, few);
  EXPECT_EQ(few.size(), 3U);
}

TEST(Grid, CellSizeSetByHandIsTheFinestLevelsAndCellsUseTheFloor) {
  for (const GridUpdate update : all_values<GridUpdate>()) {
    const auto grid = make_broad_phase({BroadPhaseKind::grid, 2.5, update});
    const std::vector<Aabb> boxes{{{-1, -1}, {-0.5, -0.5}}, {{-1e6, -1e6}, {1e6, 1e6}}};
    const std::vector<std::uint32_t> ids{0, 1};
    grid->update(boxes, ids, 1);
    std::vector<BroadNode> nodes;
    grid->nodes_of(0, nodes);
    ASSERT_EQ(nodes.size(), 1U);
    EXPECT_EQ(nodes[0].box, (Aabb{{-2.5, -2.5}, {0, 0}}));
    EXPECT_EQ(grid->cell_size(), 2.5);
    grid->nodes_of(1, nodes);
    EXPECT_GT(nodes.back().depth, 0U);
    EXPECT_LT(nodes.size(), 5000U);
  }
}

TEST(Grid, AutoCellSizeFollowsTheUsualBoxAndIgnoresOutliers) {
  for (const double side : {1e-4, 1.0, 32.0}) {
    std::vector<Aabb> boxes(40, box_at({5, 5}, Vec2(side)));
    boxes.push_back(box_at({-1e9, 0}, Vec2(1e8)));
    boxes.push_back(box_at({0, 0}, Vec2(0)));
    EXPECT_GT(auto_cell_size(boxes), side);
    EXPECT_LE(auto_cell_size(boxes), 2 * side);
  }
  EXPECT_GT(auto_cell_size({}), 0);
}

INSTANTIATE_TEST_SUITE_P(Methods, EveryBroadPhase, testing::ValuesIn(every_method()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sat
