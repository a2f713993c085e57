#include <cstddef>
#include <cstring>

#include "core/dynamics/solver_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dynamics/solver_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sat::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using BatchTag = hn::CappedTag<float, ContactBatch::width>;
using Wide = hn::Vec<BatchTag>;
constexpr BatchTag batch_tag;

// Four consecutive floats from each of several places, one vector for each of the four.
using Columns = std::array<Wide, 4>;

#if HWY_TARGET == HWY_SCALAR
template <class Where>
HWY_INLINE Columns gather_rows(const std::uint32_t* index, const Where& where) {
  std::array<float, 4> row{};
  std::memcpy(row.data(), where(*index), sizeof row);
  return {hn::Set(batch_tag, row[0]), hn::Set(batch_tag, row[1]), hn::Set(batch_tag, row[2]),
          hn::Set(batch_tag, row[3])};
}

template <class Where>
HWY_INLINE void scatter_rows(const Columns& columns, const std::uint32_t* index, const Where& where) {
  const std::array row{hn::GetLane(columns[0]), hn::GetLane(columns[1]), hn::GetLane(columns[2]),
                       hn::GetLane(columns[3])};
  std::memcpy(where(*index), row.data(), sizeof row);
}
#else
// Plain loads and a transpose within each block of four lanes beat the gather instructions by far.
template <class Tag, class Where>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, const std::uint32_t* index, const Where& where) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, reinterpret_cast<const float*>(where(*index)));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_every_fourth(half, index + hn::MaxLanes(half), where),
                       load_every_fourth(half, index, where));
  }
}

template <class Tag, class Where>
HWY_INLINE void store_every_fourth(Tag tag, hn::Vec<Tag> rows, const std::uint32_t* index,
                                   const Where& where) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::StoreU(rows, tag, reinterpret_cast<float*>(where(*index)));
  } else {
    const hn::Half<Tag> half;
    store_every_fourth(half, hn::LowerHalf(half, rows), index, where);
    store_every_fourth(half, hn::UpperHalf(half, rows), index + hn::MaxLanes(half), where);
  }
}

HWY_INLINE Columns transposed(const Columns& rows) {
  const Wide low_even = hn::InterleaveLower(batch_tag, rows[0], rows[2]);
  const Wide low_odd = hn::InterleaveLower(batch_tag, rows[1], rows[3]);
  const Wide high_even = hn::InterleaveUpper(batch_tag, rows[0], rows[2]);
  const Wide high_odd = hn::InterleaveUpper(batch_tag, rows[1], rows[3]);
  return {hn::InterleaveLower(batch_tag, low_even, low_odd),
          hn::InterleaveUpper(batch_tag, low_even, low_odd),
          hn::InterleaveLower(batch_tag, high_even, high_odd),
          hn::InterleaveUpper(batch_tag, high_even, high_odd)};
}

template <class Where>
HWY_INLINE Columns gather_rows(const std::uint32_t* index, const Where& where) {
  return transposed(
      {load_every_fourth(batch_tag, index, where), load_every_fourth(batch_tag, index + 1, where),
       load_every_fourth(batch_tag, index + 2, where), load_every_fourth(batch_tag, index + 3, where)});
}

template <class Where>
HWY_INLINE void scatter_rows(const Columns& columns, const std::uint32_t* index, const Where& where) {
  const Columns rows = transposed(columns);
  store_every_fourth(batch_tag, rows[0], index, where);
  store_every_fourth(batch_tag, rows[1], index + 1, where);
  store_every_fourth(batch_tag, rows[2], index + 2, where);
  store_every_fourth(batch_tag, rows[3], index + 3, where);
}
#endif

struct WideMotion {
  Wide x;
  Wide y;
  Wide angular;
};

HWY_INLINE WideMotion gather(const SolverMotion* motions, const std::uint32_t* index) {
  const Columns columns = gather_rows(index, [motions](std::uint32_t i) { return &motions[i]; });
  return {columns[0], columns[1], columns[2]};
}

HWY_INLINE void scatter(const WideMotion& wide, SolverMotion* motions, const std::uint32_t* index) {
  scatter_rows({wide.x, wide.y, wide.angular, hn::Zero(batch_tag)}, index,
               [motions](std::uint32_t i) { return &motions[i]; });
}

// One vector's worth of a batch, with its bodies' velocities in registers.
struct WideContacts {
  using Point = ContactBatch::Point;
  using Floats = ContactBatch::Lanes<float>;

  ContactBatch& batch;
  std::size_t lane;
  WideMotion a;
  WideMotion b;

  HWY_INLINE Wide get(const Floats& field) const { return hn::Load(batch_tag, &field[lane]); }
  HWY_INLINE void put(Floats& field, Wide value) const { hn::Store(value, batch_tag, &field[lane]); }
  HWY_INLINE static Wide all(float value) { return hn::Set(batch_tag, value); }

  // How fast, or how far, B's anchor leaves A's along the normal.
  HWY_INLINE Wide along_normal(const Point& point, const WideMotion& of_a, const WideMotion& of_b) const {
    return ((of_b.x - of_a.x) * get(batch.normal_x) + (of_b.y - of_a.y) * get(batch.normal_y)) +
           (of_b.angular * get(point.normal_lever_b) - of_a.angular * get(point.normal_lever_a));
  }
  HWY_INLINE Wide normal_speed(const Point& point) const {
    return along_normal(point, a, b) + get(point.driven_speed);
  }

  HWY_INLINE void apply(Wide impulse, Wide direction_x, Wide direction_y, Wide lever_a, Wide lever_b) {
    a.x = a.x - impulse * (direction_x * get(batch.inverse_mass_a));
    a.y = a.y - impulse * (direction_y * get(batch.inverse_mass_a));
    a.angular = a.angular - impulse * (lever_a * get(batch.inverse_inertia_a));
    b.x = b.x + impulse * (direction_x * get(batch.inverse_mass_b));
    b.y = b.y + impulse * (direction_y * get(batch.inverse_mass_b));
    b.angular = b.angular + impulse * (lever_b * get(batch.inverse_inertia_b));
  }
  HWY_INLINE void apply_normal(const Point& point, Wide impulse) {
    apply(impulse, get(batch.normal_x), get(batch.normal_y), get(point.normal_lever_a),
          get(point.normal_lever_b));
  }
  HWY_INLINE void apply_tangent(const Point& point, Wide impulse) {
    apply(impulse, get(batch.normal_y), hn::Neg(get(batch.normal_x)), get(point.tangent_lever_a),
          get(point.tangent_lever_b));
  }

  // It is the sum that may not pull, so a later pass can take back what an earlier one overdid.
  HWY_INLINE Wide accumulate_normal(Point& point, Wide wanted) {
    const Wide before = get(point.normal_impulse);
    const Wide after = hn::Max(before + wanted, hn::Zero(batch_tag));
    put(point.normal_impulse, after);
    apply_normal(point, after - before);
    return after - before;
  }

  HWY_INLINE Wide effective_mass(Wide present, Wide lever_a, Wide lever_b) const {
    const Wide give =
        (get(batch.inverse_mass_a) + get(batch.inverse_mass_b)) +
        (get(batch.inverse_inertia_a) * lever_a * lever_a + get(batch.inverse_inertia_b) * lever_b * lever_b);
    return hn::IfThenElseZero(hn::Gt(give, hn::Zero(batch_tag)), present / give);
  }

  HWY_INLINE Columns contact_row(const Contact* contacts, std::size_t offset) const {
    return gather_rows(&batch.contact[lane],
                       [=](Index i) { return reinterpret_cast<const char*>(&contacts[i]) + offset; });
  }

  HWY_INLINE void prepare(const SolverBodies& bodies) const {
    const WideMotion mass_a = gather(bodies.inverse_masses, &batch.body_a[lane]);
    const WideMotion mass_b = gather(bodies.inverse_masses, &batch.body_b[lane]);
    put(batch.inverse_mass_a, mass_a.x);
    put(batch.inverse_mass_b, mass_b.x);
    put(batch.inverse_inertia_a, mass_a.angular);
    put(batch.inverse_inertia_b, mass_b.angular);
    const Contact* const contacts = bodies.contacts;
    const auto [normal_x, normal_y, friction, restitution] = contact_row(contacts, offsetof(Contact, normal));
    put(batch.normal_x, normal_x);
    put(batch.normal_y, normal_y);
    put(batch.friction, friction);
    put(batch.restitution, restitution);
    if (!batch.driven) put(batch.driven_slide, hn::Zero(batch_tag));
    prepare_point(0, contacts);
    prepare_point(1, contacts);
  }

  HWY_INLINE void prepare_point(std::size_t which, const Contact* contacts) const {
    Point& point = batch.points[which];
    const std::size_t start = offsetof(Contact, points) + which * sizeof(ContactPoint);
    const auto [a_x, a_y, b_x, b_y] = contact_row(contacts, start + offsetof(ContactPoint, anchor_a));
    const Wide normal_x = get(batch.normal_x);
    const Wide normal_y = get(batch.normal_y);
    put(point.normal_lever_a, a_x * normal_y - a_y * normal_x);
    put(point.normal_lever_b, b_x * normal_y - b_y * normal_x);
    put(point.tangent_lever_a, hn::Neg(a_x * normal_x + a_y * normal_y));
    put(point.tangent_lever_b, hn::Neg(b_x * normal_x + b_y * normal_y));
    const Wide present =
        hn::IfThenElseZero(hn::Gt(get(batch.point_count), all(static_cast<float>(which))), all(1));
    put(point.normal_mass, effective_mass(present, get(point.normal_lever_a), get(point.normal_lever_b)));
    put(point.tangent_mass, effective_mass(present, get(point.tangent_lever_a), get(point.tangent_lever_b)));

    const Columns known = contact_row(contacts, start + offsetof(ContactPoint, separation));
    put(point.first_separation, known[0] + get(batch.resting_overlap));
    put(point.separation, get(point.first_separation));
    put(point.normal_impulse, known[1] * present);
    put(point.tangent_impulse, known[2] * present);
    put(point.total_impulse, hn::Zero(batch_tag));
    if (!batch.driven) put(point.driven_speed, hn::Zero(batch_tag));
    put(point.approach_speed, normal_speed(point));
  }

  HWY_INLINE void push(Point& point, const SolverConstants& constants) {
    const auto fixed =
        hn::Eq(hn::Min(get(batch.inverse_mass_a), get(batch.inverse_mass_b)), hn::Zero(batch_tag));
    const Softness& hard = constants.against_fixed;
    const Softness& soft = constants.between_movers;
    const Wide separation = get(point.separation);
    // Across a gap the contact is speculative: rigid, and it allows just the speed that closes the gap.
    const auto gap = hn::Gt(separation, hn::Zero(batch_tag));
    const Wide push_speed =
        hn::Max(separation * hn::IfThenElse(fixed, all(hard.push_rate), all(soft.push_rate)),
                all(-constants.max_push_speed));
    const Wide bias = hn::IfThenElse(gap, separation * all(constants.inverse_substep), push_speed);
    const Wide mass_scale =
        hn::IfThenElse(gap, all(1), hn::IfThenElse(fixed, all(hard.mass_scale), all(soft.mass_scale)));
    const Wide leak = hn::IfThenZeroElse(gap, hn::IfThenElse(fixed, all(hard.leak), all(soft.leak)));
    accumulate_normal(point, hn::Neg(get(point.normal_mass) * mass_scale) * (normal_speed(point) + bias) -
                                 leak * get(point.normal_impulse));
  }

  HWY_INLINE void measure(const SolverBodies& bodies) const {
    const WideMotion move_a = gather(bodies.moves, &batch.body_a[lane]);
    const WideMotion move_b = gather(bodies.moves, &batch.body_b[lane]);
    for (Point& point : batch.points)
      put(point.separation, get(point.first_separation) + along_normal(point, move_a, move_b) +
                                get(point.driven_speed) * all(bodies.elapsed));
  }

  HWY_INLINE void relax(Point& point, const SolverConstants& constants) {
    const Wide allowed = hn::Max(get(point.separation), hn::Zero(batch_tag)) * all(constants.inverse_substep);
    accumulate_normal(point, hn::Neg(get(point.normal_mass)) * (normal_speed(point) + allowed));
  }

  HWY_INLINE void rub(Point& point) {
    const Wide slide = ((b.x - a.x) * get(batch.normal_y) - (b.y - a.y) * get(batch.normal_x)) +
                       (b.angular * get(point.tangent_lever_b) - a.angular * get(point.tangent_lever_a)) +
                       get(batch.driven_slide);
    const Wide limit = get(batch.friction) * get(point.normal_impulse);
    const Wide before = get(point.tangent_impulse);
    const Wide after = hn::Max(hn::Min(before - get(point.tangent_mass) * slide, limit), hn::Neg(limit));
    put(point.tangent_impulse, after);
    apply_tangent(point, after - before);
  }

  HWY_INLINE void bounce(Point& point, const SolverConstants& constants) {
    const Wide approach = get(point.approach_speed);
    const auto hit = hn::And(hn::Lt(approach, all(-constants.bounce_threshold)),
                             hn::Gt(get(point.total_impulse) * get(batch.restitution), hn::Zero(batch_tag)));
    // Newton's law sets the parting speed. Among several contacts at once that can create energy, so the
    // impulse is also held to Poisson's for a perfect bounce: no more than stopping took.
    const Wide to_stop = hn::Neg(get(point.normal_mass)) * normal_speed(point);
    const Wide by_newton = to_stop - get(batch.restitution) * get(point.normal_mass) * approach;
    const Wide still_to_stop = hn::Max(to_stop, hn::Zero(batch_tag));
    const Wide by_poisson = still_to_stop + (get(point.total_impulse) + still_to_stop);
    const Wide wanted = hn::Min(by_newton, by_poisson);
    put(point.total_impulse,
        get(point.total_impulse) + accumulate_normal(point, hn::IfThenElseZero(hit, wanted)));
  }

  template <SolverPass pass>
  HWY_INLINE void run(const SolverBodies& bodies, const SolverConstants& constants) {
    constexpr bool ends_substep = pass == SolverPass::relax || pass == SolverPass::rub_only;
    if constexpr (pass == SolverPass::prepare) prepare(bodies);
    if constexpr (pass == SolverPass::relax) measure(bodies);
#pragma GCC unroll 2
    for (Point& point : batch.points) {
      if constexpr (pass == SolverPass::warm_start) apply_normal(point, get(point.normal_impulse));
      if constexpr (pass == SolverPass::warm_start) apply_tangent(point, get(point.tangent_impulse));
      if constexpr (pass == SolverPass::push || pass == SolverPass::push_and_rub) push(point, constants);
      if constexpr (pass == SolverPass::relax) relax(point, constants);
      if constexpr (pass == SolverPass::bounce) bounce(point, constants);
      if constexpr (ends_substep)
        put(point.total_impulse, get(point.total_impulse) + get(point.normal_impulse));
    }
    if constexpr (ends_substep || pass == SolverPass::push_and_rub) {
      rub(batch.points[0]);
      rub(batch.points[1]);
    }
  }
};

template <SolverPass pass>
void run_pass_over(std::span<ContactBatch> batches, SolverBodies bodies, SolverConstants constants) {
  for (ContactBatch& batch : batches) {
    if (pass == SolverPass::bounce && !batch.bouncy) continue;
    for (std::size_t lane = 0; lane < batch.count; lane += hn::Lanes(batch_tag)) {
      WideContacts wide{batch, lane, gather(bodies.velocities, &batch.body_a[lane]),
                        gather(bodies.velocities, &batch.body_b[lane])};
      wide.run<pass>(bodies, constants);
      if constexpr (pass == SolverPass::prepare) continue;
      scatter(wide.a, bodies.velocities, &batch.body_a[lane]);
      scatter(wide.b, bodies.velocities, &batch.body_b[lane]);
    }
  }
}

void solver_kernel(SolverPass pass, std::span<ContactBatch> batches, const SolverBodies& bodies,
                   const SolverConstants& constants) {
  constexpr std::array passes{&run_pass_over<SolverPass::prepare>, &run_pass_over<SolverPass::warm_start>,
                              &run_pass_over<SolverPass::push>,    &run_pass_over<SolverPass::push_and_rub>,
                              &run_pass_over<SolverPass::relax>,   &run_pass_over<SolverPass::rub_only>,
                              &run_pass_over<SolverPass::bounce>};
  passes[static_cast<std::size_t>(pass)](batches, bodies, constants);
}

}  // namespace sat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sat {

HWY_EXPORT(solver_kernel);

void run_solver_pass(SolverPass pass, std::span<ContactBatch> batches, const SolverBodies& bodies,
                     const SolverConstants& constants) {
  HWY_DYNAMIC_DISPATCH(solver_kernel)(pass, batches, bodies, constants);
}

}  // namespace sat
#endif
