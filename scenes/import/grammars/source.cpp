#include "scenes/import/grammars/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "scenes/model/budget.hpp"

namespace sat::grammars {

void Source::fail(std::size_t at, const std::string& cause) const {
  throw InputError(file_, place_at(text_, at), cause);
}

void Source::note(std::size_t at, const std::string& cause) {
  log_.add(file_, [&] { return fmt::format("line {}", line_at(text_, at)); }, cause);
}

void Source::leave_out(std::size_t at, const std::string& what) {
  if (first_left_out_.empty()) {
    first_left_out_at_ = at;
    first_left_out_ = what;
  }
  note(at, "left out: " + what);
}

void Source::fail_as_empty() const {
  if (first_left_out_.empty()) throw InputError(file_, "", "no shape was found: the geometry is empty");
  fail(first_left_out_at_, "no shape was found; left out: " + first_left_out_);
}

void Source::count_vertices(std::size_t at, std::size_t count) {
  constexpr std::size_t most_vertices = 4'000'000;
  vertices_ += count;
  if (vertices_ > most_vertices) fail(at, fmt::format("more vertices than the limit of {}", most_vertices));
}

void Source::add(std::size_t at, std::string_view name, Shape shape, Spans numbers) {
  constexpr std::size_t most_bodies = 500'000;
  constexpr std::size_t most_numbers = 16'000'000;  // a group's count again for each shape in it
  constexpr std::size_t longest_name = 200;
  if (const auto cause = SceneBudget().admit(shape)) fail(at, *cause);
  if (bodies_.size() == most_bodies) fail(at, fmt::format("more shapes than the limit of {}", most_bodies));
  numbers_ += numbers.size();
  if (numbers_ > most_numbers) fail(at, fmt::format("more numbers than the limit of {}", most_numbers));
  std::ranges::sort(numbers, {}, &TextSpan::begin);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  SourcedBody& added = bodies_.emplace_back();
  added.body.name = printable(name, longest_name);
  added.body.shapes.push_back({std::move(shape)});
  added.sources = std::move(numbers);
}

void MendedText::append(std::string_view piece, std::size_t origin) {
  if (anchors_.empty() || anchors_.back().origin + (text_.size() - anchors_.back().offset) != origin)
    anchors_.push_back({text_.size(), origin});
  text_ += piece;
}

std::size_t MendedText::origin_of(std::size_t offset) const {
  const Anchor& anchor = *std::prev(std::ranges::upper_bound(anchors_, offset, {}, &Anchor::offset));
  return anchor.origin + (offset - anchor.offset);
}

Shape line_through(Ring vertices) {
  if (vertices.size() == 1) return Circle{vertices[0], 0};
  if (vertices.size() == 2) return Segment{vertices[0], vertices[1]};
  return Chain{std::move(vertices), false};
}

Ring opened(Ring ring) {
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

}  // namespace sat::grammars
