#pragma once

#include <future>

#include "ui/frame/frame_state.hpp"
#include "ui/frame/preferences.hpp"

namespace sat {

struct Workbench::Parts {
  Parts(std::vector<Feature*> features, std::function<void()> wake)
      : simulation(std::move(features), std::move(wake)) {}

  std::uint64_t post(Simulation::Job job) { return last_job = simulation.post(std::move(job)); }
  void show_opened(Workbench& bench, SceneInfo info, const OpenOptions& options);
  void finish_loads(Workbench& bench);

  FrameState frame;
  Preferences preferences;
  std::unique_ptr<World> world = std::make_unique<World>();
  std::uint64_t world_serial = 0;
  TimelineStatus status;
  SceneInfo scene;
  std::uint64_t scenes_requested = 0;
  std::optional<std::uint64_t> saved_revision = 0;  // none for a scene that exists nowhere else
  std::uint64_t gestures = 0;

  // What was asked for is shown at once, until the job that carries it has been.
  std::uint64_t last_job = 0;
  std::uint64_t jobs_shown = 0;
  int direction = 0;
  std::uint64_t direction_job = 0;
  Settings wanted_settings;
  std::uint64_t settings_job = 0;
  std::uint64_t edit_job = 0;

  std::optional<Substitute> substitute;
  std::optional<Takeover> takeover;
  render::Camera camera_beneath;
  render::Layers layers_beneath;
  std::string hint_beneath;

  // The threads come last, so that they end before what they use does.
  struct Load {
    std::future<void> thread;
    std::future<Callback> result;
    bool wanted = true;  // until another scene is asked for
  };
  std::vector<Load> loads;
  Simulation simulation;
};

}  // namespace sat
