// Branching on the kind of a variant, such as a Shape or an Edit. Every kind must be named, so that the
// compiler finds each place that a new kind has to be taught to. scripts/lint forbids the tests of one
// kind, which would pass over a new one in silence.
#pragma once

#include <concepts>
#include <utility>
#include <variant>

namespace sat {

// One case for several kinds: [](AnyOf<Circle, Capsule>) { return true; }
template <class... Kinds>
struct AnyOf {
  template <class Kind>
    requires(std::same_as<Kind, Kinds> || ...)
  AnyOf(const Kind& /*value*/) {}
};

namespace detail {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

struct FutureKind {};

}  // namespace detail

template <class Variant, class... Cases>
decltype(auto) match(Variant&& value, Cases... cases) {
  using Visitor = detail::Overloaded<Cases...>;
  static_assert(!std::invocable<Visitor, detail::FutureKind&>, "name the kinds: `auto` would take a new one");
  return std::visit(Visitor{std::move(cases)...}, std::forward<Variant>(value));
}

}  // namespace sat
