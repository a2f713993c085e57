#include "core/analysis/walk/code_walk.hpp"

#include <fmt/format.h>

#include <limits>

#include "core/analysis/walk/notation.hpp"

namespace sat::walk {
namespace {

std::string yes_or_no(bool condition) { return condition ? "yes" : "no"; }

std::string shadow_text(const Shadow& shadow) {
  return fmt::format("{}, {}", short_number(shadow.min.value), short_number(shadow.max.value));
}

std::string segment_text(const Segment& segment) {
  return fmt::format("{} {}", short_vector(segment.a), short_vector(segment.b));
}

CodeWalk sat_walk(const Trace& trace) {
  CodeWalk walk{{"depth = infinity", "for edge in edges(A) + edges(B):", "  axis = unit_normal(edge)",
                 "  a = project(A, axis)", "  b = project(B, axis)", "  forward = a.max - b.min",
                 "  back = b.max - a.min", "  overlap = min(forward, back)", "  if overlap < -EPSILON:",
                 "    return apart", "  if overlap < depth:", "    depth = overlap",
                 "    normal = axis if forward < back", "             else -axis", "return colliding"},
                {{}}};
  double depth = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < trace.sat.axes.size(); ++i) {
    const AxisTest& test = trace.sat.axes[i];
    const auto ran = [&](std::size_t line, Part part, std::string value) {
      walk.frames.push_back({line, i, part, std::move(value), {part, i}});
    };
    ran(1, Part::edge, axis_name(trace, test));
    ran(2, Part::axis, short_vector(test.axis));
    ran(3, Part::shadow_a, shadow_text(test.a));
    ran(4, Part::shadow_b, shadow_text(test.b));
    ran(5, Part::forward, short_number(test.a.max.value - test.b.min.value));
    ran(6, Part::back, short_number(test.b.max.value - test.a.min.value));
    ran(7, Part::overlap, short_number(test.overlap));
    ran(8, Part::overlap, yes_or_no(test.separates));
    if (test.separates) {
      ran(9, Part::overlap, "");
      return walk;
    }
    // Of axes that tie, the test's own choice is the one to keep.
    const bool better = test.overlap < depth ? !(test.tied && trace.sat.winner < i) : trace.sat.winner == i;
    ran(10, Part::overlap, yes_or_no(better));
    if (!better) continue;
    depth = test.overlap;
    ran(11, Part::overlap, short_number(depth));
    ran(13, Part::overlap, short_vector(test.push));
  }
  walk.frames.push_back(
      {14,
       trace.sat.axes.size(),
       Part::mtv,
       fmt::format("{} × {}", short_vector(trace.answer.normal), short_number(trace.answer.depth)),
       {Part::mtv, {}}});
  return walk;
}

CodeWalk clip_walk(const Trace& trace) {
  CodeWalk walk{{"if not colliding: return []", "ref = the edge whose normal won",
                 "inc = the most opposed edge", "for corner in ends(ref):", "  inc = cut(inc, at corner)",
                 "keep ends(inc) behind ref", "return points"},
                {}};
  const auto ran = [&](std::size_t line, std::size_t cuts, Part part, std::string value) {
    walk.frames.push_back({line, cuts, part, std::move(value), {part, {}}});
  };
  ran(0, 0, Part::none, trace.answer.colliding ? "" : "apart");
  if (!trace.answer.colliding) return walk;
  std::size_t cuts = 0;
  if (const auto& clip = trace.sat.clip) {
    ran(1, 0, Part::reference, trace.sat.winner ? axis_name(trace, trace.sat.axes[*trace.sat.winner]) : "");
    ran(2, 0, Part::incident, segment_text(clip->incident));
    for (const ClipTrace::Cut& cut : clip->cuts) {
      ++cuts;
      ran(3, cuts, Part::cut, short_vector(cut.corner));
      ran(4, cuts, Part::cut, segment_text(cut.kept));
    }
    ran(5, cuts + 1, Part::points,
        fmt::format("{} / {}", clip->kept.size(), clip->kept.size() + clip->dropped.size()));
  }
  ran(6, cuts + 1, Part::points, std::to_string(trace.answer.points.size()));
  return walk;
}

CodeWalk gjk_walk(const Trace& trace) {
  CodeWalk walk{
      {"simplex = [any point of A - B]", "loop:  # GJK", "  c = nearest(simplex, origin)",
       "  if origin in simplex: break", "  w = support(-c)", "  if w is no nearer:", "    return apart, |c|",
       "  add w, drop unused points", "loop:  # EPA", "  n, d = nearest edge", "  w = support(n)",
       "  if dot(w, n) == d:", "    return colliding, n, d", "  split the edge at w"},
      {}};
  std::size_t round = 0;
  const auto ran = [&](std::size_t line, Part part, std::string value) {
    walk.frames.push_back({line, round, part, std::move(value), {part, {}}});
  };
  const GjkTrace& steps = trace.gjk;
  ran(0, Part::simplex, "");
  for (const GjkIteration& step : steps.gjk) {
    if (round > 0) ran(7, Part::simplex, fmt::format("{} points", step.simplex.size()));
    ran(2, Part::closest, short_vector(step.closest));
    ran(3, Part::closest, yes_or_no(!step.support));
    if (step.support) {
      const bool last = round + 1 == steps.gjk.size();
      ran(4, Part::support, short_vector(step.support->point));
      ran(5, Part::support, yes_or_no(last));
      if (last && steps.epa.empty()) ran(6, Part::support, short_number(length(step.closest)));
    }
    ++round;
  }
  for (const EpaIteration& step : steps.epa) {
    const bool last = &step == &steps.epa.back();
    if (&step != steps.epa.data()) ran(13, Part::simplex, fmt::format("{} points", step.polytope.size()));
    ran(9, Part::closest, fmt::format("{}, {}", short_vector(step.normal), short_number(step.distance)));
    ran(10, Part::support, short_vector(step.support.point));
    ran(11, Part::support, yes_or_no(last));
    if (last) ran(12, Part::support, short_number(step.distance));
    ++round;
  }
  return walk;
}

}  // namespace

std::vector<CodeLine> CodeWalk::lines_at(std::size_t frame) const {
  std::vector<CodeLine> shown;
  shown.reserve(lines.size());
  for (const std::string_view text : lines) shown.push_back({std::string(text), "", {}});
  for (std::size_t i = 0; i <= frame; ++i) {
    const WalkFrame& ran = frames[i];
    // What is assigned under an `if` is the best so far, and outlives its round.
    const bool lasts = lines[ran.line].starts_with("    ") || ran.upto == Part::reference;
    if (ran.round != frames[frame].round && !lasts) continue;
    shown[ran.line].value = ran.value;
    shown[ran.line].spot = ran.spot;
  }
  return shown;
}

std::size_t CodeWalk::end_of_round(std::size_t frame) const {
  std::size_t end = std::min(frame + 1, frames.size() - 1);
  while (end + 1 < frames.size() && frames[end + 1].round == frames[end].round) ++end;
  return end;
}

CodeWalk walk_of(Listing listing, const Trace& trace) {
  switch (listing) {
    case Listing::clip: return clip_walk(trace);
    case Listing::gjk: return gjk_walk(trace);
    case Listing::sat: break;
  }
  return sat_walk(trace);
}

}  // namespace sat::walk
