#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/core/dynamics/worlds.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

void* counted(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  ++allocations;
  return memory;
}

}  // namespace

// Every other form of new and delete leads to these. The sanitizers bring their own.
#ifndef SATSCOPE_SANITIZED
void* operator new(std::size_t size) { return counted(std::malloc(size + 1)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  return counted(std::aligned_alloc(step, (size / step + 1) * step));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
#endif

namespace sat::test {
namespace {

TEST(Allocation, NoneInASteadyStep) {
  std::free(counted(std::malloc(1)));
  const std::size_t at_start = allocations;
  Random random(1);
  std::vector<BodyDef> bodies;
  for (const double side : {-31.0, 31.0}) {
    bodies.push_back(body_at({side, 0}, make_box(1, 32), BodyType::fixed));
    bodies.push_back(body_at({0, side}, make_box(32, 1), BodyType::fixed));
  }
  for (int x = -24; x < 24; ++x)
    for (int y = -24; y < 24; ++y) {
      bodies.push_back(
          body_at(Vec2{x, y} * 1.2, random_convex_polygon(random, random.integer(3, 8), {}, 0.4)));
      bodies.back().velocity = random_point(random, {}, 4);
      bodies.back().restitution = 0.9;
    }
  if (allocations == at_start) GTEST_SKIP() << "a sanitizer has replaced operator new";

  // Buffers grow to the most that a scene needs. So take the steps twice, past a reordering of storage.
  World world({.gravity = {}, .threads = 1}, bodies);
  std::optional<World> start = world;
  take_steps(world, 140);
  world = *start;
  start.reset();
  world.step();
  const std::size_t when_warm = allocations;
  take_steps(world, 139);
  EXPECT_EQ(allocations, when_warm);
  EXPECT_GT(world.stats().contacts, 10U);
}

}  // namespace
}  // namespace sat::test
