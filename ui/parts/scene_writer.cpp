#include "ui/parts/scene_writer.hpp"

#include <utility>

#include "scenes/formats/scene/scene_file.hpp"

namespace sat::ui {
namespace {

Sliced<std::monostate> writing_file(Scene heading, World world, std::string path) {
  co_await saving_scene(heading, world, path);
  co_return std::monostate();
}

}  // namespace

void SceneWriter::write(Scene heading, World world, std::string path, std::function<void()> written) {
  wait();
  Sliced<std::monostate> work = writing_file(std::move(heading), std::move(world), std::move(path));
  // Up to its first pause, which comes after the file is opened, and never in a small scene.
  if (work.run_for(0)) {
    work.finish();
    return written();
  }
  task_.emplace(jobs_, std::move(work));
  written_ = std::move(written);
}

void SceneWriter::sync() {
  if (task_ && task_->finished()) wait();
}

void SceneWriter::wait() {
  const std::function<void()> written = std::exchange(written_, nullptr);
  if (take_waiting(task_)) written();
}

}  // namespace sat::ui
