// Where running windows keep their unsaved work, and where the next one finds what a crash left.
//
// Each window holds a lock beside its file. The system lets go of it when the process ends, however
// that happens, so a file whose lock is free has no owner.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "scenes/io/file_lock.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

// One window's file and its lock. Failures throw InputError.
class AutosaveSlot {
 public:
  // A new one, with no file yet. Makes the folder if need be.
  static AutosaveSlot create(const std::string& folder);
  // The newest that has a file and no owner. It is then this process's, and no other is offered it.
  static std::optional<AutosaveSlot> claim_orphan(const std::string& folder);

  AutosaveSlot(AutosaveSlot&& other) noexcept = default;
  AutosaveSlot& operator=(AutosaveSlot&& other) noexcept;
  // Leaves the file, if there is one, for the next window.
  ~AutosaveSlot();

  std::string path() const { return stem_ + ".json"; }
  void discard() const;

 private:
  AutosaveSlot(std::string stem, FileLock lock) : stem_(std::move(stem)), lock_(std::move(lock)) {}
  static std::optional<AutosaveSlot> claim(const std::string& stem);

  std::string stem_;
  FileLock lock_;
};

}  // namespace sat
