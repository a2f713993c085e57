// A ray or a sweep, and where each of two answers stops it.
#pragma once

#include <optional>

#include "core/evidence/claim.hpp"
#include "core/narrow/pair/ray.hpp"
#include "core/narrow/pair/sweep.hpp"
#include "render/inspector/figure.hpp"

namespace sat::render {

// Set Wording::right and Wording::wrong to say whose they are.
struct HitAnswers {
  Claim right;
  std::optional<Claim> wrong;
};

// Where a claim puts a ray's hit, if it says, and if that is anywhere.
std::optional<Vec2> hit_point(const Ray& ray, const Claim& claim);

// `end` is where the drawing of the ray stops.
void paint_ray(Figure& figure, const Ray& ray, Vec2 end, const HitAnswers& answers);

// The shape where each answer's time of impact leaves it.
void paint_impacts(Figure& figure, const PlacedShape& shape, const Motion& motion, const HitAnswers& answers);

}  // namespace sat::render
