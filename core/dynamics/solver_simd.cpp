#include <cstddef>

#include "core/dynamics/solver_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dynamics/solver_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/support/wide_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace sat::HWY_NAMESPACE {

// One vector's worth of a batch, with its bodies' velocities in registers.
template <class Tag>
struct WideContacts {
  using Wide = hn::Vec<Tag>;
  using Point = ContactBatch::Point;
  using Floats = ContactBatch::Floats;
  static constexpr Tag tag{};

  struct Motion {
    Wide x;
    Wide y;
    Wide angular;
  };

  // A direction, and how an impulse along it turns each body.
  struct Line {
    Wide x;
    Wide y;
    Wide lever_a;
    Wide lever_b;
  };

  const BatchPlan& plan;
  ContactBatch& batch;
  std::size_t lane;
  Motion a{};
  Motion b{};

  HWY_INLINE Wide get(const Floats& field) const { return hn::Load(tag, &field[lane]); }
  HWY_INLINE void put(Floats& field, Wide value) const { hn::Store(value, tag, &field[lane]); }
  HWY_INLINE static Wide all(float value) { return hn::Set(tag, value); }
  HWY_INLINE static Wide positive(Wide value) { return hn::Max(value, all(0)); }
  HWY_INLINE static Wide ratio_or(Wide top, Wide bottom, float otherwise) {
    return hn::IfThenElse(hn::Gt(bottom, all(0)), top / bottom, all(otherwise));
  }

  // A plan's places count halves of rows, which is a scale that an address can hold.
  template <class Row>
  HWY_INLINE static Row* row_at(Row* rows, std::uint32_t place) {
    using Byte = std::conditional_t<std::is_const_v<Row>, const char, char>;
    return reinterpret_cast<Row*>(reinterpret_cast<Byte*>(rows) +
                                  std::size_t{place} * (sizeof(Row) / places_per_seat));
  }
  template <class Row>
  HWY_INLINE Columns<Tag> rows_at(const Row* rows, const BatchLanes<std::uint32_t>& places) const {
    return gather_rows(tag, [rows, place = &places[lane]](std::size_t i) { return row_at(rows, place[i]); });
  }
  HWY_INLINE Motion gather(const SolverMotion* motions, const BatchLanes<Seat>& seats) const {
    const Columns<Tag> columns = rows_at(motions, seats);
    return {columns[0], columns[1], columns[2]};
  }
  HWY_INLINE void scatter(const Motion& motion, SolverMotion* motions, const BatchLanes<Seat>& seats) const {
    scatter_rows(tag, {motion.x, motion.y, motion.angular, all(0)},
                 [motions, seat = &seats[lane]](std::size_t i) { return row_at(motions, seat[i]); });
  }
  HWY_INLINE void load_velocities(const SolverMotion* velocities) {
    a = gather(velocities, plan.body_a);
    b = gather(velocities, plan.body_b);
  }
  HWY_INLINE void store_velocities(SolverMotion* velocities) const {
    scatter(a, velocities, plan.body_a);
    scatter(b, velocities, plan.body_b);
  }

  HWY_INLINE Line normal_of(const Point& point) const {
    return {get(batch.normal_x), get(batch.normal_y), get(point.normal_lever_a), get(point.normal_lever_b)};
  }
  HWY_INLINE Line tangent() const {
    return {get(batch.normal_y), hn::Neg(get(batch.normal_x)), get(batch.tangent_lever_a),
            get(batch.tangent_lever_b)};
  }

  // How fast, or how far, B's anchor leaves A's.
  HWY_INLINE static Wide along(const Line& line, const Motion& of_a, const Motion& of_b) {
    return ((of_b.x - of_a.x) * line.x + (of_b.y - of_a.y) * line.y) +
           (of_b.angular * line.lever_b - of_a.angular * line.lever_a);
  }
  HWY_INLINE Wide normal_speed(std::size_t i) const {
    const Wide speed = along(normal_of(batch.points[i]), a, b);
    return plan.driven ? speed + get(batch.driven_speeds[i]) : speed;
  }
  HWY_INLINE Wide slide() const {
    return plan.driven ? along(tangent(), a, b) + get(batch.driven_slide) : along(tangent(), a, b);
  }

  // The speed along one line that a unit impulse along the other gives. Both have the same direction.
  HWY_INLINE Wide give(const Line& one, const Line& other) const {
    return (get(batch.inverse_mass_a) + get(batch.inverse_mass_b)) +
           (get(batch.inverse_inertia_a) * one.lever_a * other.lever_a +
            get(batch.inverse_inertia_b) * one.lever_b * other.lever_b);
  }

  HWY_INLINE void apply(const Line& line, Wide impulse) {
    a.x = a.x - impulse * (line.x * get(batch.inverse_mass_a));
    a.y = a.y - impulse * (line.y * get(batch.inverse_mass_a));
    a.angular = a.angular - impulse * (line.lever_a * get(batch.inverse_inertia_a));
    b.x = b.x + impulse * (line.x * get(batch.inverse_mass_b));
    b.y = b.y + impulse * (line.y * get(batch.inverse_mass_b));
    b.angular = b.angular + impulse * (line.lever_b * get(batch.inverse_inertia_b));
  }

  HWY_INLINE void apply_at_both_points(Wide first, Wide second) {
    const Line one = normal_of(batch.points[0]);
    const Line other = normal_of(batch.points[1]);
    const Wide x = one.x * (first + second);
    const Wide y = one.y * (first + second);
    a.x = a.x - x * get(batch.inverse_mass_a);
    a.y = a.y - y * get(batch.inverse_mass_a);
    a.angular = a.angular - (first * one.lever_a + second * other.lever_a) * get(batch.inverse_inertia_a);
    b.x = b.x + x * get(batch.inverse_mass_b);
    b.y = b.y + y * get(batch.inverse_mass_b);
    b.angular = b.angular + (first * one.lever_b + second * other.lever_b) * get(batch.inverse_inertia_b);
  }

  // Gives each point in turn the impulse wanted(point, speed). The second learns of the first by one product,
  // and does not wait for the velocities: this chain of waits is what a pass costs.
  template <std::size_t points, class Wanted>
  HWY_INLINE void solve_normals(const Wanted& wanted) {
    // It is the sum that may not pull, so a later pass can take back what an earlier one overdid.
    const auto change_at = [&](Point& point, Wide speed) HWY_ATTR {
      const Wide before = get(point.normal_impulse);
      const Wide change = hn::Max(wanted(point, speed), hn::Neg(before));
      put(point.normal_impulse, before + change);
      return change;
    };
    if constexpr (points == 1) {
      apply(normal_of(batch.points[0]), change_at(batch.points[0], normal_speed(0)));
    } else {
      const Wide first_speed = normal_speed(0);
      const Wide second_speed = normal_speed(1);
      const Wide coupling = give(normal_of(batch.points[0]), normal_of(batch.points[1]));
      const Wide first = change_at(batch.points[0], first_speed);
      apply_at_both_points(first, change_at(batch.points[1], second_speed + coupling * first));
    }
  }

  HWY_INLINE Columns<Tag> contact_row(const Contact* contacts, std::size_t offset) const {
    return gather_rows(tag, [=, contact = &plan.contact[lane]](std::size_t i) {
      return reinterpret_cast<const char*>(&contacts[contact[i]]) + offset;
    });
  }

  template <std::size_t points>
  HWY_INLINE void prepare(const SolverBodies& bodies, const SolverConstants& constants) {
    const Columns<Tag> mass_a = rows_at(bodies.masses, plan.body_a);
    const Columns<Tag> mass_b = rows_at(bodies.masses, plan.body_b);
    put(batch.inverse_mass_a, mass_a[0]);
    put(batch.inverse_mass_b, mass_b[0]);
    put(batch.inverse_inertia_a, mass_a[1]);
    put(batch.inverse_inertia_b, mass_b[1]);
    const auto [normal_x, normal_y, friction, restitution] =
        contact_row(bodies.contacts, offsetof(Contact, normal));
    put(batch.normal_x, normal_x);
    put(batch.normal_y, normal_y);
    put(batch.friction, friction);
    const auto [resting_overlap, first_depth, drift_left, tangent_impulse] =
        contact_row(bodies.contacts, offsetof(Contact, resting_overlap));
    // Both points slide along one line, so friction needs only one: the deeper.
    Line rubbing = prepare_point(0, bodies.contacts, resting_overlap);
    if constexpr (points == 2) {
      const Line second = prepare_point(1, bodies.contacts, resting_overlap);
      const auto deeper = hn::Lt(get(batch.points[1].separation), get(batch.points[0].separation));
      rubbing.lever_a = hn::IfThenElse(deeper, second.lever_a, rubbing.lever_a);
      rubbing.lever_b = hn::IfThenElse(deeper, second.lever_b, rubbing.lever_b);
    }
    put(batch.tangent_lever_a, rubbing.lever_a);
    put(batch.tangent_lever_b, rubbing.lever_b);
    put(batch.tangent_mass, ratio_or(all(1), give(rubbing, rubbing), 0));
    put(batch.tangent_impulse, tangent_impulse);
    if (!plan.bouncy) return;

    const Wide leaning = hn::Max(mass_a[2], mass_b[2]);
    put(batch.bounce_restitution, restitution * (all(1) - leaning));
    put(batch.rebound_restitution, restitution * leaning);
    put(batch.bounce_speed, hn::IfThenElse(hn::Ge(restitution, all(1)), all(constants.elastic_bounce_speed),
                                           all(constants.bounce_speed)));
    load_velocities(bodies.velocities);
    for (std::size_t i = 0; i < points; ++i) put(batch.approach_speeds[i], normal_speed(i));
  }

  // Returns the tangent through it.
  HWY_INLINE Line prepare_point(std::size_t i, const Contact* contacts, Wide resting_overlap) const {
    Point& point = batch.points[i];
    const std::size_t start = offsetof(Contact, points) + i * sizeof(ContactPoint);
    const auto [a_x, a_y, b_x, b_y] = contact_row(contacts, start + offsetof(ContactPoint, anchor_a));
    const Wide normal_x = get(batch.normal_x);
    const Wide normal_y = get(batch.normal_y);
    put(point.normal_lever_a, a_x * normal_y - a_y * normal_x);
    put(point.normal_lever_b, b_x * normal_y - b_y * normal_x);
    const Wide present = hn::IfThenElseZero(
        hn::Lt(hn::Iota(tag, static_cast<float>(lane)), all(i == 0 ? plan.count : plan.with_two_points)),
        all(1));
    put(point.normal_mass, ratio_or(present, give(normal_of(point), normal_of(point)), 0));

    const Columns<Tag> known = contact_row(contacts, start + offsetof(ContactPoint, separation));
    put(point.first_separation, known[0] + resting_overlap);
    put(point.separation, known[0] + resting_overlap);
    put(point.normal_impulse, known[1] * present);
    put(point.total_impulse, all(0));
    return {normal_y, hn::Neg(normal_x), hn::Neg(a_x * normal_x + a_y * normal_y),
            hn::Neg(b_x * normal_x + b_y * normal_y)};
  }

  HWY_INLINE Wide push(const Point& point, Wide speed, const SolverConstants& constants) const {
    const auto fixed = hn::Eq(hn::Min(get(batch.inverse_mass_a), get(batch.inverse_mass_b)), all(0));
    const Softness& hard = constants.against_fixed;
    const Softness& soft = constants.between_movers;
    const Wide separation = get(point.separation);
    // Across a gap the contact is speculative: rigid, and it allows just the speed that closes the gap.
    const auto gap = hn::Gt(separation, all(0));
    const Wide push_speed =
        hn::Max(separation * hn::IfThenElse(fixed, all(hard.push_rate), all(soft.push_rate)),
                all(-constants.max_push_speed));
    const Wide bias = hn::IfThenElse(gap, separation * all(constants.inverse_substep), push_speed);
    const Wide mass_scale =
        hn::IfThenElse(gap, all(1), hn::IfThenElse(fixed, all(hard.mass_scale), all(soft.mass_scale)));
    const Wide leak = hn::IfThenZeroElse(gap, hn::IfThenElse(fixed, all(hard.leak), all(soft.leak)));
    const Wide mass = get(point.normal_mass) * mass_scale;
    return hn::Neg(mass * bias + leak * get(point.normal_impulse)) - mass * speed;
  }

  template <std::size_t points>
  HWY_INLINE void measure(const SolverBodies& bodies) const {
    const Motion move_a = gather(bodies.moves, plan.body_a);
    const Motion move_b = gather(bodies.moves, plan.body_b);
    for (std::size_t i = 0; i < points; ++i) {
      Point& point = batch.points[i];
      const Wide separation = get(point.first_separation) + along(normal_of(point), move_a, move_b);
      put(point.separation,
          plan.driven ? separation + get(batch.driven_speeds[i]) * all(bodies.elapsed) : separation);
    }
  }

  HWY_INLINE auto may_bounce(Wide speed) const {
    return hn::And(hn::Lt(speed, hn::Neg(get(batch.bounce_speed))),
                   hn::Gt(get(batch.bounce_restitution), all(0)));
  }

  HWY_INLINE Wide relax(const Point& point, Wide speed, const SolverConstants& constants) const {
    const Wide allowed = positive(get(point.separation)) * all(constants.inverse_substep);
    const Wide wanted = hn::Neg(get(point.normal_mass)) * (speed + allowed);
    // A hit is left whole for the next sub-step's bounce.
    return plan.bouncy ? hn::IfThenZeroElse(may_bounce(speed), wanted) : wanted;
  }

  template <std::size_t points>
  HWY_INLINE void rub() {
    Wide load = get(batch.points[0].normal_impulse);
    if constexpr (points == 2) load = load + get(batch.points[1].normal_impulse);
    const Wide limit = get(batch.friction) * load;
    const Wide before = get(batch.tangent_impulse);
    const Wide change =
        hn::Max(hn::Min(hn::Neg(get(batch.tangent_mass)) * slide(), limit - before), hn::Neg(limit) - before);
    apply(tangent(), change);
    put(batch.tangent_impulse, before + change);
  }

  // Two points bounce as one, which lies between them. `share` is the second's, and 0 if it is absent.
  template <std::size_t points>
  HWY_INLINE static Wide mix(Wide first, Wide second, Wide share) {
    return points == 1 ? first : first + (second - first) * share;
  }
  template <std::size_t points>
  HWY_INLINE static Line mix(const Line& first, const Line& second, Wide share) {
    return {first.x, first.y, mix<points>(first.lever_a, second.lever_a, share),
            mix<points>(first.lever_b, second.lever_b, share)};
  }
  template <std::size_t points>
  HWY_INLINE void count_in_total(Wide impulse, Wide share) const {
    put(batch.points[0].total_impulse, get(batch.points[0].total_impulse) + impulse * (all(1) - share));
    if (points == 2) put(batch.points[1].total_impulse, get(batch.points[1].total_impulse) + impulse * share);
  }

  // One collision of two bodies, by Newton's law and from their speeds at this moment. Whatever else touches
  // them, that keeps a share of the energy and can add none; so neither can any number of them in turn.
  template <std::size_t points>
  HWY_INLINE bool bounce(const SolverBodies& bodies, const SolverConstants& constants) {
    constexpr std::size_t last = points - 1;
    const auto hits = [&](const Point& point, Wide speed) HWY_ATTR {
      const Wide excess = speed + positive(get(point.separation)) * all(constants.inverse_substep);
      return hn::And(may_bounce(speed), hn::Lt(excess * get(point.normal_mass), all(0)));
    };
    const Wide first_speed = normal_speed(0);
    const Wide last_speed = normal_speed(last);
    const auto first_hits = hits(batch.points[0], first_speed);
    const auto last_hits = hits(batch.points[last], last_speed);
    if (hn::AllFalse(tag, hn::Or(first_hits, last_hits))) return false;

    const Line first = normal_of(batch.points[0]);
    const Line second = normal_of(batch.points[last]);
    Wide share = all(0);
    if constexpr (points == 2) {
      // As the two impulses would be shared that stop both points at once, by Cramer's rule.
      const Wide on_first = positive(give(first, second) * last_speed - give(second, second) * first_speed);
      const Wide on_second = positive(give(first, second) * first_speed - give(first, first) * last_speed);
      share = hn::IfThenElseZero(
          last_hits, hn::IfThenElse(first_hits, ratio_or(on_second, on_first + on_second, 0.5F), all(1)));
    }
    const Line normal = mix<points>(first, second, share);
    const Wide change =
        hn::Neg(mix<points>(first_speed, last_speed, share)) * (all(1) + get(batch.bounce_restitution));
    const Wide impulse =
        hn::IfThenElseZero(hn::Or(first_hits, last_hits), ratio_or(change, give(normal, normal), 0));
    apply(normal, impulse);
    const Wide limit = get(batch.friction) * impulse;
    const Wide to_stick = hn::Neg(get(batch.tangent_mass)) * slide();
    const Wide rubbing = hn::Max(hn::Min(to_stick, limit), hn::Neg(limit));
    apply(tangent(), rubbing);
    store_velocities(bodies.velocities);
    count_in_total<points>(impulse, share);

    // It happens once, so warm starting must not repeat it.
    load_velocities(bodies.unpushed);
    apply(normal, impulse);
    apply(tangent(), rubbing);
    store_velocities(bodies.unpushed);
    return true;
  }

  // A ball would pass its speed to a crate, and the floor would swallow it. So that hit is stopped with all
  // the other contacts, and turned round only now, with no more energy than stopping it took.
  template <std::size_t points>
  HWY_INLINE void rebound() {
    constexpr std::size_t last = points - 1;
    const Wide on_second = points == 2 ? get(batch.points[1].total_impulse) : all(0);
    const Wide stopping = get(batch.points[0].total_impulse) + on_second;
    const Wide share = ratio_or(on_second, stopping, 0);
    const Wide approach = mix<points>(get(batch.approach_speeds[0]), get(batch.approach_speeds[last]), share);
    const Wide speed = mix<points>(normal_speed(0), normal_speed(last), share);
    const Line normal = mix<points>(normal_of(batch.points[0]), normal_of(batch.points[last]), share);
    const Wide yield = give(normal, normal);
    const Wide by_newton = hn::Neg(approach) * get(batch.rebound_restitution);
    const Wide by_energy = hn::Sqrt(speed * speed + yield * stopping * positive(hn::Neg(approach + speed)));
    const auto hit =
        hn::And(hn::Lt(approach, hn::Neg(get(batch.bounce_speed))), hn::Gt(by_newton * stopping, all(0)));
    const Wide impulse =
        hn::IfThenElseZero(hit, ratio_or(positive(hn::Min(by_newton, by_energy) - speed), yield, 0));
    apply(normal, impulse);
    count_in_total<points>(impulse, share);
  }

  template <std::size_t points>
  HWY_INLINE void warm_start() {
    if constexpr (points == 1)
      apply(normal_of(batch.points[0]), get(batch.points[0].normal_impulse));
    else
      apply_at_both_points(get(batch.points[0].normal_impulse), get(batch.points[1].normal_impulse));
    apply(tangent(), get(batch.tangent_impulse));
  }

  template <SolverPass pass, std::size_t points>
  HWY_INLINE bool run(const SolverBodies& bodies, const SolverConstants& constants) {
    constexpr bool ends_substep = pass == SolverPass::relax || pass == SolverPass::rub_only;
    if constexpr (pass == SolverPass::prepare) {
      prepare<points>(bodies, constants);
      return false;
    }
    if constexpr (pass == SolverPass::relax) measure<points>(bodies);
    load_velocities(bodies.velocities);
    if constexpr (pass == SolverPass::bounce) return bounce<points>(bodies, constants);
    if constexpr (pass == SolverPass::rebound) rebound<points>();
    if constexpr (pass == SolverPass::warm_start) warm_start<points>();
    if constexpr (pass == SolverPass::push || pass == SolverPass::push_and_rub)
      solve_normals<points>([&](const Point& point, Wide speed)
                                HWY_ATTR { return push(point, speed, constants); });
    if constexpr (pass == SolverPass::relax)
      solve_normals<points>([&](const Point& point, Wide speed)
                                HWY_ATTR { return relax(point, speed, constants); });
    if constexpr (ends_substep || pass == SolverPass::push_and_rub) rub<points>();
    if constexpr (ends_substep)
      for (Point& point : std::span(batch.points).template first<points>())
        put(point.total_impulse, get(point.total_impulse) + get(point.normal_impulse));
    store_velocities(bodies.velocities);
    return false;
  }
};

template <SolverPass pass, class Tag, std::size_t points>
HWY_INLINE bool run_batch(const BatchPlan& plan, ContactBatch& batch, const SolverBodies& bodies,
                          const SolverConstants& constants) {
  bool bounced = false;
  for (std::size_t lane = 0; lane < plan.count; lane += hn::Lanes(Tag()))
    bounced |= WideContacts<Tag>{plan, batch, lane}.template run<pass, points>(bodies, constants);
  return bounced;
}

template <SolverPass pass>
bool run_pass_over(std::span<const BatchPlan> plans, ContactBatch* batches, SolverBodies bodies,
                   SolverConstants constants) {
  using Whole = hn::CappedTag<float, batch_width>;
  using Single = hn::CappedTag<float, 1>;
  bool bounced = false;
  for (const BatchPlan& plan : plans) {
    ContactBatch& batch = *batches++;
    if ((pass == SolverPass::bounce || pass == SolverPass::rebound) && !plan.bouncy) continue;
    if (plan.in_turn)
      bounced |= run_batch<pass, std::conditional_t<pass == SolverPass::prepare, Whole, Single>, 2>(
          plan, batch, bodies, constants);
    else if (plan.with_two_points > 0)
      bounced |= run_batch<pass, Whole, 2>(plan, batch, bodies, constants);
    else
      bounced |= run_batch<pass, Whole, 1>(plan, batch, bodies, constants);
  }
  return bounced;
}

bool solver_kernel(SolverPass pass, std::span<const BatchPlan> plans, ContactBatch* batches,
                   const SolverBodies& bodies, const SolverConstants& constants) {
  constexpr std::array passes{&run_pass_over<SolverPass::prepare>,      &run_pass_over<SolverPass::bounce>,
                              &run_pass_over<SolverPass::warm_start>,   &run_pass_over<SolverPass::push>,
                              &run_pass_over<SolverPass::push_and_rub>, &run_pass_over<SolverPass::relax>,
                              &run_pass_over<SolverPass::rub_only>,     &run_pass_over<SolverPass::rebound>};
  return passes[static_cast<std::size_t>(pass)](plans, batches, bodies, constants);
}

}  // namespace sat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sat {

HWY_EXPORT(solver_kernel);

bool run_solver_pass(SolverPass pass, std::span<const BatchPlan> plans, ContactBatch* batches,
                     const SolverBodies& bodies, const SolverConstants& constants) {
  return HWY_DYNAMIC_DISPATCH(solver_kernel)(pass, plans, batches, bodies, constants);
}

}  // namespace sat
#endif
