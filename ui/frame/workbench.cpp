// State, and requests to the simulation. Scenes are in workbench_scenes.cpp, the view in workbench_view.cpp.
#include <algorithm>
#include <utility>

#include "scenes/io/text.hpp"
#include "ui/frame/workbench_parts.hpp"

namespace sat {
namespace {

constexpr std::size_t kept_step_samples = 300;
constexpr std::size_t most_notices = 50;

// Nonzero for a change that makes the last of its kind needless, being absolute: see Simulation::Job.
std::uint64_t merge_key(const Change& change) {
  std::uint64_t key = change.gesture;
  for (const Edit& edit : change.edits) {
    if (key == 0 || std::holds_alternative<AddBody>(edit) || std::holds_alternative<RemoveBody>(edit))
      return 0;
    const std::uint64_t subject = std::visit(
        [](const auto& kind) -> std::uint64_t {
          if constexpr (requires { kind.id; }) return kind.id.index;
          if constexpr (requires { kind.grab; }) return kind.grab.has_value();
          return 0;
        },
        edit);
    key = (key ^ (subject << 8U | edit.index())) * 0x9E3779B97F4A7C15U + 1;
  }
  return key;
}

// Back to the first frame. What was built there stays, and so do the settings as they now are.
void restart_timeline(Timeline& timeline) {
  const Settings settings = timeline.world().settings();
  const TimelineStatus status = timeline.status();
  timeline.seek(0);
  timeline.travel();
  if (status.edit_frames.empty()) return;
  Change keep{.label = "Restart"};
  if (timeline.world().settings() != settings) keep.edits.emplace_back(SetSettings{settings});
  if (timeline.world().grab()) keep.edits.emplace_back(SetGrab{});
  if (!keep.edits.empty()) {
    timeline.apply(std::move(keep));
  } else if (*std::max_element(status.edit_frames.begin(), status.edit_frames.end()) > timeline.frame()) {
    timeline.forget_future();
  }
}

}  // namespace

void guarded(Workbench& bench, FunctionRef<void()> hook) {
  try {
    hook();
  } catch (const std::exception& error) {
    bench.message(error.what(), Severity::error);
  }
}

std::vector<Feature*> active_features(const Workbench& bench) {
  if (bench.takeover() && bench.takeover()->owner != nullptr) return {bench.takeover()->owner};
  return bench.frame_state().features;
}

Workbench::Workbench(std::vector<Feature*> features)
    : parts_(std::make_unique<Parts>(features, [this] { redraw(); })) {
  FrameState& state = parts_->frame;
  state.features = std::move(features);
  for (Feature* feature : state.features) {
    Contributions given;
    feature->contribute(*this, given);
    state.tabs.insert(state.tabs.end(), given.tabs.begin(), given.tabs.end());
    state.tools.insert(state.tools.end(), given.tools.begin(), given.tools.end());
    for (Action& action : given.actions) state.actions.push_back({std::move(action), feature});
  }
  std::stable_sort(state.tabs.begin(), state.tabs.end(),
                   [](const Tab& a, const Tab& b) { return a.order < b.order; });
  // Whatever the features' order, the window starts with the plain pointer.
  std::stable_partition(state.tools.begin(), state.tools.end(),
                        [](const Tool& tool) { return tool.name == "Select"; });
}

Workbench::~Workbench() = default;

FrameState& Workbench::frame_state() const { return parts_->frame; }
Preferences& Workbench::preferences() const { return parts_->preferences; }
const World& Workbench::world() const {
  return parts_->substitute ? *parts_->substitute->world : live_world();
}
const World& Workbench::live_world() const { return *parts_->world; }
std::uint64_t Workbench::world_serial() const { return parts_->world_serial; }
const SceneInfo& Workbench::scene() const { return parts_->scene; }
const TimelineStatus& Workbench::timeline() const { return parts_->status; }
int Workbench::direction() const { return parts_->direction; }
std::uint64_t Workbench::new_gesture() { return ++parts_->gestures; }
bool Workbench::busy() const { return parts_->jobs_shown < parts_->last_job || !parts_->loads.empty(); }

const Settings& Workbench::settings() const {
  return parts_->jobs_shown < parts_->settings_job ? parts_->wanted_settings : live_world().settings();
}

bool Workbench::unsaved() const {
  return parts_->saved_revision != parts_->status.revision || parts_->jobs_shown < parts_->edit_job;
}

bool Workbench::key_down(std::string_view sdl_name) const {
  return parts_->frame.keys_down.contains(lower_case(sdl_name));
}

std::optional<std::string> Workbench::option(std::string_view name) const {
  const auto found = parts_->frame.options.find(name);
  if (found == parts_->frame.options.end()) return std::nullopt;
  return found->second;
}

void Workbench::apply(Change change, std::function<void(Workbench&, const std::vector<BodyId>&)> then) {
  if (parts_->substitute) {
    message("The window is showing " + parts_->substitute->what + ", which cannot be edited.");
    return;
  }
  if (change.edits.empty()) return;
  bool sets_settings = false;
  for (const Edit& edit : change.edits) {
    if (const auto* set = std::get_if<SetSettings>(&edit)) {
      parts_->wanted_settings = set->settings;
      sets_settings = true;
    }
  }
  const std::uint64_t key = then ? 0 : merge_key(change);
  auto run = [change = std::move(change), then = std::move(then),
              serial = scene().serial](Simulation& simulation) mutable -> Callback {
    if (simulation.scene_serial() != serial) return {};  // its ids are of a scene that has gone
    std::vector<BodyId> added = simulation.timeline().apply(std::move(change));
    if (!then) return {};
    return [then, added = std::move(added)](Workbench& bench) { then(bench, added); };
  };
  parts_->edit_job = parts_->post({std::move(run), key});
  if (sets_settings) parts_->settings_job = parts_->edit_job;
}

void Workbench::apply(Edit edit, std::uint64_t gesture) { apply(Change{{std::move(edit)}, gesture}); }

void Workbench::set_settings(const Settings& settings, std::uint64_t gesture) {
  apply(SetSettings{settings}, gesture);
}

void Workbench::on_timeline(std::function<void(Timeline&)> job, Callback then) {
  parts_->post({[job = std::move(job), then = std::move(then)](Simulation& simulation) {
    job(simulation.timeline());
    return then;
  }});
}

void Workbench::on_timeline_aside(std::function<void(Timeline&)> job, Callback then) {
  parts_->post({[job = std::move(job), then = std::move(then)](Simulation& simulation) -> Callback {
    const std::uint64_t before = simulation.timeline().status().revision;
    job(simulation.timeline());
    return [then, before, after = simulation.timeline().status().revision](Workbench& bench) {
      if (bench.parts_->saved_revision == before) bench.parts_->saved_revision = after;
      if (then) then(bench);
    };
  }});
}

void Workbench::play(int direction) {
  parts_->direction = direction;
  parts_->direction_job = parts_->post({[direction](Simulation& simulation) {
    simulation.set_direction(direction);
    return Callback{};
  }});
}

void Workbench::seek(std::uint64_t frame) {
  on_timeline([frame](Timeline& timeline) { timeline.seek(frame); });
}

void Workbench::transport(Transport action) {
  for (Feature* feature : active_features(*this))
    if (feature->transport(*this, action)) return;
  if (takeover() || substitute()) return;
  switch (action) {
    case Transport::play: play(); break;
    case Transport::pause: pause(); break;
    case Transport::restart: on_timeline(restart_timeline); break;
    case Transport::step:
      if (direction() != 0) pause();
      parts_->post({[](Simulation& simulation) {
        simulation.step_forward();
        return Callback{};
      }});
      break;
  }
}

void Workbench::message(std::string text, Severity severity) {
  std::vector<Notice>& notices = parts_->frame.notices;
  std::erase_if(notices, [&](const Notice& notice) { return notice.text == text; });
  if (notices.size() >= most_notices) notices.erase(notices.begin());
  notices.push_back({std::move(text), severity, {}});
  redraw();
}

void Workbench::redraw() const {
  FrameState& state = parts_->frame;
  if (state.redraw_wanted.exchange(true)) return;
  const std::scoped_lock lock(state.wake_mutex);
  if (state.wake) state.wake();
}

void Workbench::hold_screenshot() { parts_->frame.screenshot_held = true; }
bool Workbench::reporting() const { return parts_->frame.reporting; }

void Workbench::report(std::string_view key, std::string json) const {
  if (reporting()) parts_->frame.report[std::string(key)] = std::move(json);
}

void Workbench::sync() {
  Parts& parts = *parts_;
  parts.simulation.set_time_scale(time_scale);
  if (std::optional<Publication> news = parts.simulation.take()) {
    if (news->world) {
      parts.simulation.recycle(std::exchange(parts.world, std::move(news->world)));
      ++parts.world_serial;
    }
    parts.status = std::move(news->status);
    parts.jobs_shown = news->jobs_shown;
    parts.frame.pace = news->pace;
    if (parts.jobs_shown >= parts.direction_job) parts.direction = news->direction;
    for (const Callback& callback : news->callbacks) guarded(*this, [&] { callback(*this); });
    std::deque<StepSample>& steps = parts.frame.steps;
    for (const StepSample& sample : news->steps) {
      while (!steps.empty() && steps.back().frame >= sample.frame) steps.pop_back();
      steps.push_back(sample);
      if (steps.size() > kept_step_samples) steps.pop_front();
    }
  }
  parts.finish_loads(*this);
  std::erase_if(selection, [&](BodyId id) { return !world().contains(id); });
  if (pair && !(world().contains(pair->a) && world().contains(pair->b))) pair.reset();
}

void Workbench::settle() {
  for (sync(); busy(); sync()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace sat
