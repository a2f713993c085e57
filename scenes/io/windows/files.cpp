#include "scenes/io/files.hpp"

#include <io.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "scenes/io/windows/win32.hpp"

namespace sat {
namespace {

// An editor or a game may go on writing, or replace, whatever we have open.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Also of a folder, and of a file that another program has locked.
win32::Handle open_to_ask_about(const std::string& path) {
  return win32::open_file(path, 0, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

// None for a pipe or a device.
std::optional<BY_HANDLE_FILE_INFORMATION> facts_of(const win32::Handle& file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileType(file.get()) != FILE_TYPE_DISK ||
      GetFileInformationByHandle(file.get(), &facts) == 0)
    return std::nullopt;
  return facts;
}

bool is_folder(const win32::Handle& file) {
  const auto facts = facts_of(file);
  return facts && (facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

// With links followed. Empty on a drive that cannot tell.
std::string final_path(const win32::Handle& file) {
  std::wstring path(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
  path.resize(GetFinalPathNameByHandleW(file.get(), path.data(), static_cast<DWORD>(path.size()), 0));
  return win32::utf8(path);
}

// A virus scanner or the search indexer opens each new file for a moment, and nothing can replace it
// meanwhile.
bool replace_file(const std::string& from, const std::string& to) {
  constexpr int attempts = 20;
  constexpr DWORD pause_ms = 25;
  for (int attempt = 1;; ++attempt, Sleep(pause_ms)) {
    if (MoveFileExW(win32::wide(from).c_str(), win32::wide(to).c_str(),
                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
      return true;
    win32::set_errno_from_last_error();
    if (attempt == attempts || (errno != EACCES && errno != EBUSY)) return false;
  }
}

}  // namespace

int open_to_read(const std::string& path) {
  win32::Handle file =
      win32::open_file(path, GENERIC_READ, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!is_folder(file)) return win32::descriptor_of(std::move(file));
  errno = EISDIR;
  return -1;
}

bool path_exists(const std::string& path) {
  return GetFileAttributesW(win32::wide(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

bool is_plain_file(const std::string& path) {
  const win32::Handle file = open_to_ask_about(path);
  return facts_of(file) && !is_folder(file);
}

void remove_file(const char* path) noexcept { DeleteFileW(win32::wide(path).c_str()); }

std::int64_t process_id() { return GetCurrentProcessId(); }

std::optional<FileStamp> stamp_of(const std::string& path) {
  const auto facts = facts_of(open_to_ask_about(path));
  if (!facts) return std::nullopt;
  constexpr std::uint64_t ticks_to_1970 = 116'444'736'000'000'000;  // of 100 ns, from 1601
  const std::uint64_t ticks =
      joined(facts->ftLastWriteTime.dwHighDateTime, facts->ftLastWriteTime.dwLowDateTime);
  return FileStamp{static_cast<std::int64_t>((ticks - ticks_to_1970) * 100),
                   joined(facts->nFileSizeHigh, facts->nFileSizeLow),
                   joined(facts->nFileIndexHigh, facts->nFileIndexLow)};
}

AtomicFile::AtomicFile(const std::string& path) : path_(path == "-" ? "standard output" : path) {
  if (path == "-") {
    std::fflush(stdout);
    descriptor_ = _dup(_fileno(stdout));
    if (descriptor_ < 0) fail();
    return;
  }
  // Opening it to write finds a file that is read-only, or that another program has locked.
  win32::Handle old = win32::open_file(path, GENERIC_WRITE, share_all, OPEN_EXISTING);
  if (!old && errno != ENOENT) fail();
  if (old && GetFileType(old.get()) != FILE_TYPE_DISK) {
    descriptor_ = win32::descriptor_of(std::move(old));
    return;
  }
  if (old) target_ = final_path(old);
  if (target_.empty()) target_ = path;
  std::string temporary;
  do {
    temporary = name_for_temporary();
    descriptor_ = win32::descriptor_of(win32::open_file(temporary, GENERIC_WRITE, share_all, CREATE_NEW));
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail();
  set_temporary(std::move(temporary));
}

void AtomicFile::commit() {
  if (!temporary_.empty() && _commit(descriptor_) != 0) fail();
  if (_close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!temporary_.empty() && !replace_file(temporary_, target_)) fail();
  set_temporary({});
}

}  // namespace sat
