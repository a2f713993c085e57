// windows.h, and the UTF-16 and the handles that its functions deal in.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#undef near
#undef far

#include <memory>
#include <string>
#include <string_view>

namespace sat::win32 {

std::wstring wide(std::string_view text, UINT code_page = CP_UTF8);
// Half a surrogate pair becomes U+FFFD.
std::string utf8(std::wstring_view text);

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// CreateFileW. Null after a failure, whose reason is then in errno too.
Handle open_file(const std::string& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags = 0);
// Gives it to the C library, whose close() then closes it. -1 for null.
int descriptor_of(Handle handle);
void set_errno_from_last_error();

}  // namespace sat::win32
