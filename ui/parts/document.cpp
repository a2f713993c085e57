#include "ui/parts/document.hpp"

#include <utility>

#include "core/support/match.hpp"
#include "scenes/load/first_contacts.hpp"
#include "ui/parts/transport.hpp"

namespace sat::ui {
namespace {

Sliced<World> building_world(Settings settings, std::vector<BodyDef> bodies, std::string source) {
  World world = co_await World::building(settings, std::move(bodies));
  co_await may_pause;
  detect_first_contacts(world, source);
  co_return world;
}

// A number for the state that the edit overwrites whole. None if its effect adds to that of others.
std::optional<std::uint64_t> overwritten_by(const Edit& edit) {
  enum class State : std::uint8_t { body, pose, velocity, grab, settings };
  const auto number = [](State state, std::uint64_t subject) {
    return std::optional{subject << 8U | static_cast<std::uint64_t>(state)};
  };
  return match(
      edit, [](AnyOf<AddBody, RemoveBody, SetControls>) { return std::optional<std::uint64_t>{}; },
      [&](const ReplaceBody& set) { return number(State::body, set.id.index); },
      [&](const SetPose& set) { return number(State::pose, set.id.index); },
      [&](const SetVelocity& set) { return number(State::velocity, set.id.index); },
      [&](const SetGrab& set) { return number(State::grab, set.grab ? 1 : 0); },
      [&](const SetSettings&) { return number(State::settings, 0); });
}

// The same for two changes of one gesture if the later makes the earlier needless: see Request::key.
std::uint64_t merge_key(const Change& change) {
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio, as in Fibonacci hashing
  std::uint64_t key = change.gesture;
  for (const Edit& edit : change.edits) {
    const std::optional<std::uint64_t> state = overwritten_by(edit);
    if (key == 0 || !state) return 0;
    key = (key ^ *state) * mixer + 1;
  }
  return key;
}

std::optional<Settings> settings_after(const Change& change) {
  std::optional<Settings> settings;
  for (const Edit& edit : change.edits)
    match(
        edit, [&](const SetSettings& set) { settings = set.settings; },
        [](AnyOf<AddBody, RemoveBody, ReplaceBody, SetPose, SetVelocity, SetGrab, SetControls>) {});
  return settings;
}

}  // namespace

const Settings& Document::settings() const {
  return simulation_.shows(settings_request_) ? simulation_.world().settings() : wanted_settings_;
}

bool Document::unsaved() const {
  return !saved_revisions_.contains(simulation_.status().built_revision) || !simulation_.shows(edit_request_);
}

bool Document::may_edit() const {
  const FrameSource& source = transport_.source();
  if (!source.editable())
    notices_.post("The window is showing " + source.description() + ", which cannot be edited.");
  return source.editable();
}

void Document::apply(Change change, std::function<void(const std::vector<BodyId>&)> then) {
  if (!may_edit() || change.edits.empty()) return;
  note_motion_found(change.edits, simulation_.world());
  const bool builds = changes_bodies(change.edits);
  const std::optional<Settings> settings = settings_after(change);
  const std::uint64_t key = then ? 0 : merge_key(change);
  auto run = [change = std::move(change), then = std::move(then),
              serial = scene_.serial](SimulationWorker& worker) mutable -> Callback {
    if (worker.scene_serial() != serial) return {};  // its ids are of a scene that has gone
    std::vector<BodyId> added = worker.timeline().apply(std::move(change));
    if (!then) return {};
    return [then, added = std::move(added)] { then(added); };
  };
  const std::uint64_t request = simulation_.post({std::move(run), key});
  if (builds) edit_request_ = request;
  if (!settings) return;
  wanted_settings_ = *settings;
  settings_request_ = request;
}

void Document::apply_made(std::function<Change(const World&)> make) {
  if (!may_edit()) return;
  edit_request_ =
      simulation_.post({[make = std::move(make), serial = scene_.serial](SimulationWorker& worker) {
        if (worker.scene_serial() == serial) worker.timeline().apply(make(worker.timeline().world()));
        return Callback{};
      }});
}

void Document::apply(Edit edit, std::uint64_t gesture) { apply(Change{{std::move(edit)}, gesture}); }

void Document::set_settings(const Settings& settings, std::uint64_t gesture) {
  apply(SetSettings{settings}, gesture);
}

void Document::edit_aside(std::function<void(Timeline&)> work, Callback then) {
  simulation_.post({[this, work = std::move(work), then = std::move(then)](SimulationWorker& worker) {
    const std::uint64_t before = worker.timeline().status().built_revision;
    work(worker.timeline());
    return Callback([this, then, before, after = worker.timeline().status().built_revision] {
      if (saved_revisions_.contains(before)) saved_revisions_.insert(after);
      if (then) then();
    });
  }});
}

void Document::replace(std::vector<BodyDef> bodies, SceneInfo info, bool unsaved, Callback then) {
  info.serial = ++scenes_requested_;
  Sliced<World> build = building_world(info.opened_with, std::move(bodies), info.source);
  simulation_.replace(std::move(build), info.serial, [this, info, unsaved, then = std::move(then)] {
    const bool reopened = scene_.opened_from == info.source;
    scene_ = info;
    scene_.opened_from = info.source;
    scene_.reopened = reopened;
    saved_revisions_.clear();
    if (!unsaved) saved_revisions_.insert(0);
    then();
  });
}

bool Document::being_replaced() const { return scene_.serial != scenes_requested_ && simulation_.busy(); }

void Document::mark_saved(const std::string& path, std::uint64_t built_revision) {
  saved_revisions_ = {built_revision};
  scene_.source = scene_.save_path = path;
  scene_.files = {path};
  ++scene_.saves;
}

}  // namespace sat::ui
