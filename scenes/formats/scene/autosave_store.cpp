#include "scenes/formats/scene/autosave_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <utility>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/paths.hpp"

namespace sat {
namespace {

// Such as a temporary file that a crash cut short.
void remove_files_of_slot(const std::string& stem) {
  const std::string name = file_name_of(stem) + ".json";
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(as_path(folder_of(stem)), error))
    if (text_of(entry.path().filename()).find(name) != std::string::npos) remove_file(text_of(entry.path()));
}

}  // namespace

std::optional<AutosaveSlot> AutosaveSlot::claim(const std::string& stem) {
  std::optional<FileLock> lock = FileLock::try_to_take(stem + ".lock");
  if (!lock) return std::nullopt;
  return AutosaveSlot(stem, std::move(*lock));
}

AutosaveSlot AutosaveSlot::create(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(as_path(folder), error);
  // Another window's search for orphans may take a new lock first.
  for (int attempt = 0; !error && attempt < 3; ++attempt) {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    if (auto slot =
            claim(fmt::format("{}/{}-{}", folder, std::chrono::nanoseconds(now).count(), process_id())))
      return std::move(*slot);
  }
  if (!error) error.assign(errno, std::generic_category());
  throw InputError(folder, "", "cannot keep an autosave here: " + error.message());
}

std::optional<AutosaveSlot> AutosaveSlot::claim_orphan(const std::string& folder) {
  std::vector<std::pair<std::int64_t, std::string>> stems;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(as_path(folder), error)) {
    if (entry.path().extension() != ".lock") continue;
    std::string stem = text_of(std::filesystem::path(entry.path()).replace_extension());
    const std::int64_t modified = stamp_of(stem + ".json").value_or(FileStamp{}).modified_ns;
    stems.emplace_back(modified, std::move(stem));
  }
  std::sort(stems.rbegin(), stems.rend());
  for (const auto& [modified, stem] : stems) {
    std::optional<AutosaveSlot> slot = claim(stem);
    if (slot && path_exists(slot->path())) return slot;
  }
  return std::nullopt;
}

AutosaveSlot& AutosaveSlot::operator=(AutosaveSlot&& other) noexcept {
  std::swap(stem_, other.stem_);
  std::swap(lock_, other.lock_);
  return *this;
}

AutosaveSlot::~AutosaveSlot() {
  if (!lock_.held()) return;
  try {
    if (!path_exists(path())) {
      remove_files_of_slot(stem_);
      remove_file(stem_ + ".lock");
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next window tidies up instead
  }
}

void AutosaveSlot::discard() const { remove_file(path()); }

}  // namespace sat
