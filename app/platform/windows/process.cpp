#include "app/platform/process.hpp"

#include <cxxabi.h>
#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "app/platform/interrupt.hpp"
#include "core/support/stopwatch.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/windows/win32.hpp"

// After windows.h.
#include <shellapi.h>

namespace sat::app {
namespace {

bool left_console = false;

// As a thread ends, MinGW frees its thread_local objects and runs their destructors, in the order in which
// the two services were first used. The objects always come first, unless a destructor is registered before
// anything runs.
[[gnu::constructor(101)]] void put_thread_destructors_first() {
  abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}

// On a thread of its own. FALSE lets Windows end the program.
BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_C_EVENT && defer_interrupt()) return TRUE;
  AtomicFile::abandon_all();
  return FALSE;
}

// The console outlives us, and the shell expects it as it was.
void prepare_console() {
  static const UINT code_page = GetConsoleOutputCP();
  static DWORD mode = 0;
  GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
  SetConsoleOutputCP(CP_UTF8);
  SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  std::atexit([] {
    SetConsoleOutputCP(code_page);
    SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode);
  });
}

// The lessons choose their language by LANG.
void set_language_variable() {
  if (std::getenv("LANG") == nullptr && PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE)
    _putenv("LANG=zh");
}

}  // namespace

std::vector<std::string> begin_process(int /*argc*/, char** /*argv*/) {
  // Text mode would write \r\n, end a read at Ctrl+Z, and spoil a picture or UTF-16.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  prepare_console();
  set_language_variable();
  // Those of main have been through the system's code page, which lacks most characters.
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments(static_cast<std::size_t>(count));
  std::transform(words, words + count, arguments.begin(), win32::utf8);
  LocalFree(static_cast<void*>(words));
  return arguments;
}

void leave_own_console() {
  std::array<DWORD, 2> sharers{};
  // A shell would share it, and a script would be reading our errors from a pipe.
  if (GetConsoleProcessList(sharers.data(), sharers.size()) != 1 || _isatty(_fileno(stderr)) == 0) return;
  for (std::FILE* stream : {stdout, stderr}) std::freopen("NUL", "w", stream);
  left_console = FreeConsole() != 0;
}

void show_last_words(const std::string& text) {
  if (left_console) MessageBoxW(nullptr, win32::wide(text).c_str(), L"satscope", MB_ICONERROR);
}

void tidy_up_on_signals() { SetConsoleCtrlHandler(on_console_event, TRUE); }

// Windows counts a thread's time in ticks of 16 ms, which is longer than what is timed with it.
double thread_time_ms() {
  static const Stopwatch since_start;
  return since_start.elapsed_ms();
}

}  // namespace sat::app
