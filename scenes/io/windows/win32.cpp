#include "scenes/io/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <system_error>

namespace sat::win32 {

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): the size goes with it, as an int
std::wstring wide(std::string_view text, UINT code_page) {
  std::wstring converted(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  converted.resize(MultiByteToWideChar(code_page, 0, text.data(), size, converted.data(), size));
  return converted;
}

std::string utf8(std::wstring_view text) {
  const int size = static_cast<int>(text.size());
  std::string converted(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, nullptr, 0, nullptr, nullptr),
                        '\0');
  WideCharToMultiByte(CP_UTF8, 0, text.data(), size, converted.data(), static_cast<int>(converted.size()),
                      nullptr, nullptr);
  return converted;
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

Handle open_file(const std::string& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
  HANDLE handle = CreateFileW(wide(path).c_str(), access, sharing, nullptr, creation, flags, nullptr);
  if (handle != INVALID_HANDLE_VALUE) return Handle(handle);
  set_errno_from_last_error();
  return nullptr;
}

int descriptor_of(Handle handle) {
  return handle ? _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), _O_BINARY | _O_NOINHERIT)
                : -1;
}

void set_errno_from_last_error() {
  const DWORD error = GetLastError();
  const std::error_condition condition =
      std::system_category().default_error_condition(static_cast<int>(error));
  errno = condition.category() == std::generic_category() ? condition.value() : EIO;
  if (error == ERROR_SHARING_VIOLATION) errno = EBUSY;
  if (error == ERROR_PATH_NOT_FOUND) errno = ENOENT;
}

}  // namespace sat::win32
