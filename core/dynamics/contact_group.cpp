#include "core/dynamics/contact_group.hpp"

#include <bit>
#include <utility>

#include "core/support/parallel.hpp"

namespace sat {
namespace {

// A body's further contacts get one more colour, whose batches are solved a lane at a time.
constexpr std::size_t color_count = 32;

void drive_lane(const Contact& contact, std::span<const Twist> velocities, ContactBatch& batch,
                std::size_t lane) {
  const bool a_drives = !contact.a_is_dynamic;
  const Twist& driver = velocities[a_drives ? contact.body_a : contact.body_b];
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec2 arm(a_drives ? contact.points[i].anchor_a : contact.points[i].anchor_b);
    const Vec2f velocity((driver.linear + left_perp(arm) * driver.angular) * (a_drives ? -1.0 : 1.0));
    batch.driven_speeds[i][lane] = dot(velocity, contact.normal);
    batch.driven_slide[lane] = dot(velocity, right_perp(contact.normal));
  }
}

}  // namespace

void ContactGroup::plan_batches(std::span<std::uint32_t> colors_in_use) {
  for (const Link& link : links) colors_in_use[link.a] = colors_in_use[link.b] = 0;
  // Within a colour, lone points go last, so that most batches hold one kind only.
  const auto bucket_of = [](const Link& link) {
    return 2 * std::size_t{link.color} + (link.traits & contact_traits::lone_point);
  };
  std::array<std::size_t, 2 * (color_count + 1)> places{};
  for (Link& link : links) {
    const std::uint32_t taken = colors_in_use[link.a] | colors_in_use[link.b];
    const std::uint32_t lowest_free = ~taken & (taken + 1);
    link.color = static_cast<std::uint8_t>(std::countr_zero(lowest_free));
    colors_in_use[link.a] |= link.a == still_seat ? 0 : lowest_free;
    colors_in_use[link.b] |= link.b == still_seat ? 0 : lowest_free;
    ++places[bucket_of(link)];
  }

  std::size_t batch_count = 0;
  for (std::size_t color = 0; color <= color_count; ++color)
    batch_count += chunk_count(places[2 * color] + places[2 * color + 1], batch_width);
  resize_for_overwrite(plans, batch_count);
  std::size_t next = 0;
  for (std::size_t color = 0; color <= color_count; ++color) {
    const std::size_t doubles = std::exchange(places[2 * color], next * batch_width);
    const std::size_t total = doubles + std::exchange(places[2 * color + 1], next * batch_width + doubles);
    for (std::size_t first = 0; first < total; first += batch_width) {
      BatchPlan& plan = plans[next++];
      plan.count = static_cast<std::uint8_t>(std::min(batch_width, total - first));
      plan.with_two_points =
          static_cast<std::uint8_t>(std::min(batch_width, doubles - std::min(doubles, first)));
      plan.bouncy = plan.driven = false;
      plan.in_turn = color == color_count;
    }
  }

  bouncy = false;
  for (const Link& link : links) {
    const std::size_t place = places[bucket_of(link)]++;
    BatchPlan& plan = plans[place / batch_width];
    plan.contact[place % batch_width] = link.contact;
    plan.body_a[place % batch_width] = link.a * places_per_seat;
    plan.body_b[place % batch_width] = link.b * places_per_seat;
    if ((link.traits & contact_traits::bouncy) != 0) bouncy = plan.bouncy = true;
    if ((link.traits & contact_traits::driven) != 0) plan.driven = true;
  }
  for (BatchPlan& plan : plans)
    for (std::size_t lane = plan.count; lane < batch_width; ++lane) {
      plan.contact[lane] = plan.contact[0];
      plan.body_a[lane] = plan.body_b[lane] = still_seat * places_per_seat;
    }
}

void ContactGroup::start_batches(std::span<const Contact> contacts, std::span<const Twist> velocities) {
  resize_for_overwrite(batches, plans.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (!plans[i].driven) continue;
    batches[i].driven_speeds = {};
    batches[i].driven_slide = {};
    for (std::size_t lane = 0; lane < plans[i].count; ++lane)
      if (const Contact& contact = contacts[plans[i].contact[lane]]; contact.driven)
        drive_lane(contact, velocities, batches[i], lane);
  }
}

void ContactGroup::store_impulses(std::span<Contact> contacts) const {
  const ContactBatch* batch = batches.data();
  for (const BatchPlan& plan : plans) {
    for (std::size_t lane = 0; lane < plan.count; ++lane) {
      Contact& contact = contacts[plan.contact[lane]];
      contact.tangent_impulse = batch->tangent_impulse[lane];
      for (std::size_t i = 0; i < (lane < plan.with_two_points ? 2 : 1); ++i) {
        contact.points[i].normal_impulse = batch->points[i].normal_impulse[lane];
        contact.points[i].total_impulse = batch->points[i].total_impulse[lane];
      }
    }
    ++batch;
  }
}

}  // namespace sat
