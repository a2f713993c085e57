#include "core/dynamics/tangles.hpp"

namespace sat {
namespace {

// What the contacts between two bodies do together.
struct JointPush {
  Vec2f net{};
  float sum = 0;
  // Of those that face the contact in question, the deepest one's depth.
  float opposing_depth = -std::numeric_limits<float>::infinity();

  bool opposed() const { return std::isfinite(opposing_depth); }
  // Contacts that bear a load point much the same way.
  bool fights() const { return length(net) < 0.5F * sum; }
  // No wedge is so narrow, so this is no load's doing.
  bool is_deadlocked() const { return length(net) < 0.05F * sum; }
};

JointPush joint_push_around(std::span<const Contact> contacts, std::size_t index) {
  // A's contacts lie together. Of a body with thousands, the nearest in the list must do.
  constexpr std::size_t window = 64;
  const Contact& own = contacts[index];
  std::size_t first = index;
  while (first > 0 && index - first < window && contacts[first - 1].body_a == own.body_a) --first;
  JointPush push;
  for (const Contact& other : contacts.subspan(first, std::min(2 * window, contacts.size() - first))) {
    if (other.body_a != own.body_a) break;
    if (other.body_b != own.body_b) continue;
    const float impulse = other.points[0].normal_impulse + other.points[1].normal_impulse;
    push.net += other.normal * impulse;
    push.sum += impulse;
    if (dot(other.normal, own.normal) < 0)
      push.opposing_depth = std::max(push.opposing_depth, -other.separation());
  }
  return push;
}

}  // namespace

void ease_tangle(std::span<Contact> contacts, std::size_t index, const Settings& settings) {
  // Shares of a step. Giving way takes about as long as pushing out does, so an overlap that can be mended
  // is mended first.
  constexpr float yield_rate = 0.1F;
  constexpr float recovery_rate = 0.05F;
  constexpr float let_go = 1e20F;
  Contact& contact = contacts[index];
  const auto slop = static_cast<float>(settings.slop());
  const float depth = -contact.separation();
  const JointPush push = joint_push_around(contacts, index);
  const bool fights = push.opposed() && push.fights() && depth > contact.resting_overlap + 2 * slop;

  const Vec2f between_centers = contact.points[0].anchor_a - contact.points[0].anchor_b;
  const bool pulls = contact.a_is_dynamic && contact.b_is_dynamic && dot(contact.normal, between_centers) < 0;
  float& rest = contact.resting_overlap;
  // Bouncy contacts rattle where others fight, which leaves no impulse to go by. Nor may they hold an
  // overlap, in which the rattling would swallow all the bodies' motion.
  const bool rattles =
      contact.restitution > 0 && (rest == let_go ? depth > 0 : depth > 2 * slop && push.opposing_depth > 0);
  if (pulls && (fights || rattles || (rest == let_go && push.opposing_depth > slop))) {
    rest = let_go;
    return;
  }
  // If it still pulls it holds what is left, since pushing would start the fight again.
  if (rest == let_go) rest = contact.first_depth = pulls ? depth : 0;
  if (push.opposed() && push.fights()) rest += yield_rate * std::max(0.0F, depth - rest - slop / 2);
  if (push.is_deadlocked()) contact.first_depth = std::max(contact.first_depth, std::min(rest, depth));
  rest = std::min({rest, depth, contact.first_depth});
  if (!push.opposed()) rest -= recovery_rate * (rest + slop);
  rest = std::max(rest, static_cast<float>(settings.resting_overlap(contact.paper_thin)));
}

}  // namespace sat
