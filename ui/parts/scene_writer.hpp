// Writes one scene file at a time. A small one is written at once, and a large one goes on in a job.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "core/dynamics/world.hpp"
#include "scenes/model/scene.hpp"
#include "ui/jobs/task.hpp"

namespace sat::ui {

class SceneWriter {
 public:
  explicit SceneWriter(JobRunner& jobs) : jobs_(jobs) {}

  // A path that cannot be written throws InputError here, while the file dialog can still show why.
  // `written` runs only after success.
  void write(Scene heading, World world, std::string path, std::function<void()> written);
  bool writing() const { return task_.has_value(); }

  // Both throw what made the write fail.
  void sync();  // once a frame
  void wait();

 private:
  JobRunner& jobs_;
  std::optional<Task<std::monostate>> task_;
  std::function<void()> written_;
};

}  // namespace sat::ui
