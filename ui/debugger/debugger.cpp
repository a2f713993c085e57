#include "ui/debugger/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/analysis/monitor/condition.hpp"
#include "render/painters/monitor_painter.hpp"
#include "ui/debugger/timeline_row.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {
namespace {

constexpr const char* budget_key = "history.budget_mib";
// From a few keyframes of a large scene to all the memory of a large desktop.
constexpr std::size_t least_budget_mib = 16;
constexpr std::size_t most_budget_mib = 16384;

std::optional<std::uint64_t> count_in(const std::string& word) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  return error == std::errc{} && end == word.data() + word.size() ? std::optional(count) : std::nullopt;
}

// The place, and the smaller body with room around it: the larger may be the whole floor.
Aabb view_of_hit(const World& world, const monitor::BreakHit& hit) {
  Aabb smaller;
  for (const BodyId id : {hit.a, hit.b}) {
    const Aabb box = world.contains(id) ? world.state(id).bounds : Aabb{};
    if (!box.empty() && (smaller.empty() || box.longest_side() < smaller.longest_side())) smaller = box;
  }
  const double size = smaller.empty() ? 0 : smaller.longest_side();
  smaller.include(hit.at);
  if (hit.path) smaller.include(hit.path->a);
  return smaller.grown(size > 0 ? 1.5 * size : world.settings().units_per_meter);
}

void show_hit(View& view, const monitor::BreakHit& hit) {
  const World& world = view.world();
  if (world.contains(hit.a) && world.contains(hit.b)) {
    view.inspect(hit.a, hit.b);
    view.pair->near = hit.at;
  } else if (world.contains(hit.a)) {
    view.selection = {hit.a};
    view.pair.reset();
  }
  view.frame(view_of_hit(world, hit));
}

}  // namespace

FrameSource& Debugger::source() const { return transport_.source(); }

void Debugger::contribute(Contributions& to) {
  const auto count = [](std::size_t number) { return number == 0 ? std::string() : std::to_string(number); };
  to.tabs.push_back({TabId::breakpoints,
                     [this] {
                       if (const auto hit = breakpoints_.draw(source())) go_to_hit(*hit);
                     },
                     [this, count] { return count(plan_.breakpoints.size()); }});
  to.tabs.push_back({TabId::watch, [this] { watches_.draw(source()); },
                     [this, count] { return count(plan_.watches.size()); }});

  const Condition has_marks = [this] {
    return !source().report()->marks.empty() || !source().flags().empty();
  };
  to.actions.push_back({.menu = Menu::simulate,
                        .label = "Step back",
                        .keys = ",",
                        .run = [this] { source().step_back(); },
                        .repeats = true});
  to.actions.push_back({Menu::simulate, "Play backward", "Shift+,",
                        [this] { source().play(source().direction() < 0 ? 0 : -1); }});
  to.actions.push_back({Menu::simulate, "Next mark", "M", [this] { go_to_mark(1); }, has_marks});
  to.actions.push_back({Menu::simulate, "Previous mark", "Shift+M", [this] { go_to_mark(-1); }, has_marks});
  to.actions.push_back({Menu::simulate, "Watch the selection", "",
                        [this] {
                          if (const auto pair = watches_.candidate()) watches_.add(*pair);
                          shell_.show_tab(TabId::watch);
                        },
                        [this] { return watches_.candidate().has_value(); }});
}

void Debugger::restore_history_budget() {
  const std::map<std::string, std::string>& extra = preferences_.extra;
  const auto saved = extra.find(budget_key);
  const std::optional<std::uint64_t> mib = saved == extra.end() ? std::nullopt : count_in(saved->second);
  if (!mib) return;
  const std::size_t bytes = std::clamp<std::size_t>(*mib, least_budget_mib, most_budget_mib) << 20U;
  simulation_.on_timeline([bytes](Timeline& timeline) { timeline.set_budget(bytes); });
}

void Debugger::draw_history_controls() {
  constexpr double mebibyte = 1 << 20;
  const TimelineStatus status = simulation_.status();
  paragraph(fmt::format("History holds {:.1f} MiB: {} keyframes and your edits.",
                        static_cast<double>(status.memory_bytes) / mebibyte, with_commas(status.keyframes)));
  int budget = static_cast<int>(status.budget_bytes >> 20U);
  if (slider_row(
          "Budget, MiB", budget, static_cast<int>(default_history_budget >> 20U),
          {least_budget_mib, most_budget_mib, true, "%d"},
          "Keyframes are thinned to fit. Every frame stays within reach, but a seek replays further.")) {
    preferences_.extra[budget_key] = std::to_string(budget);
    restore_history_budget();
  }
  if (button("Forget the future",
             "Ends the recording here, so that later drags and edits are not played again",
             status.frame < status.last_frame))
    simulation_.on_timeline([](Timeline& timeline) { timeline.forget_future(); });
}

void Debugger::start() {
  restore_history_budget();
  if (!flags_.breakpoint.empty()) {
    arm(monitor::parse_condition(flags_.breakpoint, view_.world()));
    shell_.show_tab(TabId::breakpoints);
  }
  if (flags_.at_step.empty()) return update();
  const std::optional<std::uint64_t> step = count_in(flags_.at_step);
  if (!step)
    throw std::invalid_argument(
        fmt::format("--at-step: expected a whole number, but got \"{}\"", flags_.at_step));
  source().seek(*step);
  arriving_ = true;
  if (source().recorded() || breakpoints_.armed().empty() || *step == 0) return;
  // The last step is taken under the breakpoint, so that the hit that `run` named is shown.
  update();
  source().seek(*step - 1);
  simulation_.on_timeline([](Timeline&) {}, [this] { transport_.press(TransportButton::step); });
}

void Debugger::scene_opened() {
  breakpoints_.disarm();
  watches_.clear();
  awaited_.reset();
  planned_ = false;
}

void Debugger::update() {
  FrameSource& frames = source();
  const std::shared_ptr<const monitor::Report> report = frames.report();
  monitor::Plan plan{breakpoints_.armed(), watches_.pairs()};
  if (!planned_) stops_seen_ = report->stops;
  if ((!planned_ && plan != monitor::Plan{}) || plan != plan_) frames.set_plan(plan);
  plan_ = std::move(plan);
  planned_ = true;

  if (std::exchange(stops_seen_, report->stops) != report->stops && report->last_hit) {
    awaited_ = report->last_hit;
    notices_.post(
        fmt::format("Break at frame {}: {}", frames.frame_name(awaited_->frame), awaited_->message));
  }
  const TimelineStatus status = frames.status();
  if (awaited_ && status.frame == awaited_->frame && !status.seeking) {
    show_hit(view_, *std::exchange(awaited_, std::nullopt));
    view_.redraw();
  }
  if (frames.direction() != 0) awaited_.reset();
  arriving_ = arriving_ && (simulation_.busy() || status.seeking);
}

void Debugger::report(StateReport& state) const {
  const TimelineStatus status = source().status();
  const std::shared_ptr<const monitor::Report> seen = source().report();
  state["debugger"] = {{"frame", status.frame},
                       {"last_frame", status.last_frame},
                       {"undo", status.undo_label},
                       {"redo", status.redo_label},
                       {"breakpoints", plan_.breakpoints.size()},
                       {"marks", seen->marks.size()},
                       {"hit", seen->last_hit ? StateReport(name_of(seen->last_hit->kind)) : StateReport()},
                       {"samples", seen->watches.empty() ? 0 : seen->watches.back().samples.size()}};
}

void Debugger::go_to_hit(const monitor::BreakHit& hit) {
  source().seek(hit.frame);
  awaited_ = hit;
}

void Debugger::go_to_mark(int direction) {
  FrameSource& frames = source();
  const std::uint64_t now = frames.status().frame;
  std::optional<std::uint64_t> nearest;
  const auto is_nearer = [&](std::uint64_t frame) {
    const auto comes_first = [&](std::uint64_t a, std::uint64_t b) { return direction > 0 ? a < b : a > b; };
    return comes_first(now, frame) && (!nearest || comes_first(frame, *nearest));
  };
  const std::shared_ptr<const monitor::Report> report = frames.report();
  const monitor::BreakHit* hit = nullptr;
  for (const monitor::BreakHit& mark : report->marks)
    if (is_nearer(mark.frame)) nearest = (hit = &mark)->frame;
  for (const FrameFlag& flag : frames.flags())
    if (is_nearer(flag.frame)) nearest = flag.frame;
  if (hit != nullptr && hit->frame == nearest) return go_to_hit(*hit);
  if (nearest) frames.seek(*nearest);
}

void Debugger::paint(render::DrawList& list) {
  const std::shared_ptr<const monitor::Report> report = source().report();
  const std::uint64_t frame = source().status().frame;
  if (view_.layers.has(render::Layer::trails))
    for (const monitor::Watch& watch : report->watches) render::paint_trails(list, watch, frame);
  for (const monitor::BreakHit& hit : report->marks)
    if (hit.frame == frame) render::paint_break_hit(list, hit);
}

void Debugger::legend(std::vector<render::LegendEntry>& entries) {
  if (view_.layers.has(render::Layer::trails) && !plan_.watches.empty())
    entries.push_back({render::LegendEntry::Symbol::line, view_.palette().body_a, "Trail of a watched body"});
}

bool Debugger::timeline_row() {
  if (const auto hit = draw_timeline_row(source(), view_.palette(), [this] { draw_history_controls(); }))
    go_to_hit(*hit);
  return true;
}

}  // namespace sat::ui::debugger
