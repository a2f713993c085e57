#include "core/analysis/naming/routine.hpp"

#include <fmt/format.h>

namespace sat::naming {

std::string Routine::name() const {
  if (form == QueryForm::ray) return fmt::format("rays at a {}", name_of(b));
  if (form == QueryForm::sweep) return fmt::format("a {} swept at a {}", name_of(a), name_of(b));
  if (form == QueryForm::move) return fmt::format("a {} moved against a {}", name_of(a), name_of(b));
  // The round one reads best first.
  return fmt::format("{} against {}", name_of(std::max(a, b)), name_of(std::min(a, b)));
}

Routine routine_of(const Observation& seen) {
  Routine routine{seen.query.form, class_of(seen.query.a.shape), class_of(seen.query.b.shape)};
  if (!seen.recorded) return routine.as_written();
  for (ShapeClass* shape : {&routine.a, &routine.b})
    if (*shape == ShapeClass::box) *shape = ShapeClass::polygon;
  routine = routine.in_either_order();
  const Circumstances& there = *seen.recorded;
  routine.with_scenery = there.a != nullptr && std::min(there.a->type(), there.b->type()) == BodyType::fixed;
  return routine;
}

}  // namespace sat::naming
