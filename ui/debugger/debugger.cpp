#include "ui/debugger/debugger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "core/analysis/monitor/condition.hpp"
#include "core/history/monitored_step.hpp"
#include "render/painters/monitor_painter.hpp"
#include "scenes/formats/scene/write.hpp"
#include "ui/debugger/timeline_row.hpp"
#include "ui/frame/preferences.hpp"
#include "ui/frame/workbench.hpp"

namespace sat {
namespace {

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

void show_hit(Workbench& bench, const monitor::BreakHit& hit) {
  const World& world = bench.world();
  if (world.contains(hit.a) && world.contains(hit.b)) {
    bench.inspect(hit.a, hit.b);
    bench.pair->near = hit.at;
  } else if (world.contains(hit.a)) {
    bench.selection = {hit.a};
    bench.pair.reset();
  }
  bench.frame(view_of_hit(world, hit));
}

}  // namespace

// The simulation's timeline as a Playback.
class Debugger::Live : public Playback {
 public:
  Workbench* bench = nullptr;
  monitor::Monitor monitor;  // the simulation's thread alone uses it
  std::shared_ptr<const monitor::Report> shown = std::make_shared<const monitor::Report>();

  TimelineStatus status() const override { return bench->timeline(); }
  int direction() const override { return bench->direction(); }
  void play(int direction) override { bench->play(direction); }
  void seek(std::uint64_t frame) override {
    bench->pause();
    bench->seek(frame);
  }
  void step_back() override {
    bench->pause();
    bench->on_timeline([](Timeline& timeline) { timeline.step_back(); });
  }
  void set_plan(monitor::Plan plan) override {
    bench->on_timeline([this, plan = std::move(plan)](Timeline&) { monitor.set_plan(plan); });
  }
  void clear_marks() override {
    bench->on_timeline([this](Timeline&) { monitor.clear_marks(); });
  }
  std::shared_ptr<const monitor::Report> report() override { return shown; }
};

Debugger::Debugger() : live_(std::make_unique<Live>()) {}
Debugger::~Debugger() = default;

Playback& Debugger::playback(const Workbench& bench) const {
  const std::optional<Substitute>& substitute = bench.substitute();
  return substitute && substitute->playback != nullptr ? *substitute->playback : *live_;
}

void Debugger::contribute(Workbench& bench, Contributions& to) {
  live_->bench = &bench;
  const auto count = [](std::size_t number) { return number == 0 ? std::string() : std::to_string(number); };
  to.tabs.push_back({"Breakpoints", Area::bottom, 30,
                     [this](Workbench& b) {
                       if (const auto hit = breakpoints.draw(b, playback(b))) go_to_hit(b, *hit);
                     },
                     [this, count](const Workbench&) { return count(plan_.breakpoints.size()); }});
  to.tabs.push_back({"Watch", Area::bottom, 40, [this](Workbench& b) { watches.draw(b, playback(b)); },
                     [this, count](const Workbench&) { return count(plan_.watches.size()); }});

  const Condition has_marks = [this](const Workbench& b) {
    return !playback(b).report()->marks.empty() || !playback(b).flags().empty();
  };
  to.actions.push_back({.menu = "Simulate",
                        .label = "Step back",
                        .keys = ",",
                        .run = [this](Workbench& b) { playback(b).step_back(); },
                        .repeats = true});
  to.actions.push_back({"Simulate", "Play backward", "Shift+,",
                        [this](Workbench& b) { playback(b).play(playback(b).direction() < 0 ? 0 : -1); }});
  to.actions.push_back({"Simulate", "Next mark", "M", [this](Workbench& b) { go_to_mark(b, 1); }, has_marks});
  to.actions.push_back(
      {"Simulate", "Previous mark", "Shift+M", [this](Workbench& b) { go_to_mark(b, -1); }, has_marks});
  to.actions.push_back({"Simulate", "Watch the selection", "",
                        [this](Workbench& b) {
                          if (const auto pair = watches.candidate(b)) watches.add(*pair);
                          b.show_tab("Watch");
                        },
                        [this](const Workbench& b) { return watches.candidate(b).has_value(); }});
}

void Debugger::start(Workbench& bench) {
  const std::map<std::string, std::string>& extra = bench.preferences().extra;
  const auto saved = extra.find("history.budget_mib");
  if (const auto mib = saved == extra.end() ? std::nullopt : count_in(saved->second))
    bench.on_timeline([bytes = std::clamp<std::size_t>(*mib, 16, 16384) << 20U](Timeline& timeline) {
      timeline.set_budget(bytes);
    });
  if (const auto condition = bench.option("--break")) {
    breakpoints.arm(monitor::parse_condition(*condition, bench.world()));
    bench.show_tab("Breakpoints");
  }
  const std::optional<std::string> word = bench.option("--at-step");
  if (!word) return update(bench);
  const std::optional<std::uint64_t> step = count_in(*word);
  if (!step)
    throw std::invalid_argument(fmt::format("--at-step: expected a whole number, but got \"{}\"", *word));
  playback(bench).seek(*step);
  arriving_ = true;
  if (&playback(bench) != live_.get() || breakpoints.armed().empty() || *step == 0) return;
  // The last step is taken under the breakpoint, so that the hit that `run` named is shown.
  update(bench);
  bench.seek(*step - 1);
  bench.on_timeline([](Timeline&) {}, [](Workbench& b) { b.transport(Transport::step); });
}

void Debugger::scene_opened(Workbench& /*bench*/) {
  breakpoints.disarm();
  watches.clear();
  awaited_.reset();
  planned_ = nullptr;
}

void Debugger::update(Workbench& bench) {
  Playback& frames = playback(bench);
  const std::shared_ptr<const monitor::Report> report = frames.report();
  monitor::Plan plan{breakpoints.armed(), watches.pairs()};
  if (&frames != planned_) stops_seen_ = report->stops;
  if ((&frames != planned_ && plan != monitor::Plan{}) || plan != plan_) frames.set_plan(plan);
  plan_ = std::move(plan);
  planned_ = &frames;

  if (std::exchange(stops_seen_, report->stops) != report->stops && report->last_hit) {
    awaited_ = report->last_hit;
    bench.message(
        fmt::format("Break at frame {}: {}", frames.frame_name(awaited_->frame), awaited_->message));
  }
  const TimelineStatus status = frames.status();
  if (awaited_ && status.frame == awaited_->frame && !status.seeking) {
    show_hit(bench, *std::exchange(awaited_, std::nullopt));
    bench.redraw();
  }
  if (frames.direction() != 0) awaited_.reset();
  arriving_ = arriving_ && (bench.busy() || status.seeking);
  if (arriving_) bench.hold_screenshot();
  if (bench.reporting()) report_state(bench, *report);
}

void Debugger::report_state(const Workbench& bench, const monitor::Report& report) const {
  const TimelineStatus status = playback(bench).status();
  const std::optional<monitor::BreakHit>& hit = report.last_hit;
  bench.report(
      "debugger",
      fmt::format(
          R"({{"frame": {}, "last_frame": {}, "undo": {}, "redo": {}, "breakpoints": {}, "marks": {}, )"
          R"("hit": {}, "samples": {}}})",
          status.frame, status.last_frame, json_string(status.undo_label), json_string(status.redo_label),
          plan_.breakpoints.size(), report.marks.size(), hit ? json_string(name_of(hit->kind)) : "null",
          report.watches.empty() ? 0 : report.watches.back().samples.size()));
}

void Debugger::go_to_hit(Workbench& bench, const monitor::BreakHit& hit) {
  playback(bench).seek(hit.frame);
  awaited_ = hit;
}

void Debugger::go_to_mark(Workbench& bench, int direction) {
  Playback& frames = playback(bench);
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
  if (hit != nullptr && hit->frame == nearest) return go_to_hit(bench, *hit);
  if (nearest) frames.seek(*nearest);
}

void Debugger::paint(const Workbench& bench, render::DrawList& list) {
  const std::shared_ptr<const monitor::Report> report = playback(bench).report();
  const std::uint64_t frame = playback(bench).status().frame;
  if (bench.layers.has(render::Layer::trails))
    for (const monitor::Watch& watch : report->watches) render::paint_trails(list, watch, frame);
  for (const monitor::BreakHit& hit : report->marks)
    if (hit.frame == frame) render::paint_break_hit(list, hit);
}

void Debugger::legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) {
  if (bench.layers.has(render::Layer::trails) && !plan_.watches.empty())
    entries.push_back({render::LegendEntry::Symbol::line, bench.palette().body_a, "Trail of a watched body"});
}

bool Debugger::timeline_row(Workbench& bench) {
  Playback& frames = playback(bench);
  if (const auto hit = draw_timeline_row(bench, frames, &frames == live_.get())) go_to_hit(bench, *hit);
  return true;
}

void Debugger::timeline_replaced(Timeline& timeline) {
  live_->monitor = monitor::Monitor();
  live_->monitor.before_step({timeline.world(), timeline.frame()});  // notes the world's extent
}

StepOutcome Debugger::step(Timeline& timeline) {
  return monitored_step(timeline, live_->monitor) ? StepOutcome::pause : StepOutcome::go_on;
}

Callback Debugger::publish(Timeline& timeline) {
  return [this, report = current_report(timeline, live_->monitor)](Workbench&) { live_->shown = report; };
}

}  // namespace sat
