#include "app/platform/child.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <system_error>

#include "scenes/io/windows/win32.hpp"

namespace sat::app {
namespace {

[[noreturn]] void fail_to_start(const std::string& what) {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

// A program is given one line, and splits it itself. Backslashes are special only before a quote.
std::string command_line_of(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) {
      line += word;
      continue;
    }
    line += '"';
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

// It is a named one, since an anonymous pipe cannot be waited on. One transfer at a time is under way.
class ChildPipe {
 public:
  explicit ChildPipe(bool to_child) : done_(CreateEventW(nullptr, TRUE, FALSE, nullptr)) {
    static std::atomic<unsigned> serial = 0;
    const std::string name = fmt::format(R"(\\.\pipe\satscope-{}-{})", GetCurrentProcessId(), serial++);
    HANDLE ours = CreateNamedPipeW(win32::wide(name).c_str(),
                                   (to_child ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
                                       FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_REJECT_REMOTE_CLIENTS, 1, block_bytes, block_bytes, 0, nullptr);
    if (ours == INVALID_HANDLE_VALUE) fail_to_start("cannot make a pipe");
    ours_.reset(ours);
    theirs = win32::open_file(
        name, to_child ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0,
        OPEN_EXISTING);
    if (!theirs || SetHandleInformation(theirs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) == 0)
      fail_to_start("cannot make a pipe");
  }
  ~ChildPipe() { close(); }
  ChildPipe(const ChildPipe&) = delete;
  ChildPipe& operator=(const ChildPipe&) = delete;

  bool closed() const { return !ours_; }
  // Null unless a transfer is under way.
  HANDLE event() const { return busy_ ? done_.get() : nullptr; }

  // Adds what has come, and asks for more. Returns whether anything has changed.
  bool read(std::string& text) {
    if (!busy_ && !closed()) {
      block_.resize(block_bytes);
      begin(ReadFile(ours_.get(), block_.data(), block_bytes, nullptr, fresh_transfer()));
      if (closed()) return true;
    }
    const std::optional<DWORD> count = finish();
    if (count) text.append(block_, 0, *count);
    return count.has_value();
  }

  void write(std::string& unsent) {
    while (finish(), !busy_ && !closed() && !unsent.empty()) {
      block_ = unsent.substr(0, block_bytes);
      unsent.erase(0, block_bytes);
      begin(WriteFile(ours_.get(), block_.data(), static_cast<DWORD>(block_.size()), nullptr,
                      fresh_transfer()));
    }
  }

  void close() {
    // The system would otherwise go on using the block.
    if (DWORD count = 0; busy_) {
      CancelIoEx(ours_.get(), &transfer_);
      GetOverlappedResult(ours_.get(), &transfer_, &count, TRUE);
    }
    busy_ = false;
    ours_.reset();
  }

  win32::Handle theirs;

 private:
  static constexpr DWORD block_bytes = 65536;

  OVERLAPPED* fresh_transfer() {
    transfer_ = {.hEvent = done_.get()};
    return &transfer_;
  }

  void begin(BOOL complete) {
    busy_ = complete != 0 || GetLastError() == ERROR_IO_PENDING;
    if (!busy_) close();
  }

  // The bytes that it moved, if a transfer has ended.
  std::optional<DWORD> finish() {
    if (!busy_ || !HasOverlappedIoCompleted(&transfer_)) return std::nullopt;
    busy_ = false;
    DWORD count = 0;
    if (GetOverlappedResult(ours_.get(), &transfer_, &count, FALSE) == 0) close();
    return count;
  }

  win32::Handle ours_;
  win32::Handle done_;
  OVERLAPPED transfer_{};
  std::string block_;
  bool busy_ = false;
};

class WindowsChild final : public Child {
 public:
  explicit WindowsChild(const std::vector<std::string>& command) : job_(CreateJobObjectW(nullptr, nullptr)) {
    // The child inherits this. A crash, or a missing DLL, would show a dialog and be taken for a hang.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    // Windows closes the job when we end, however that happens.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if (!job_ ||
        SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0)
      fail_to_start("cannot make a job for " + command[0]);

    // It inherits its own three pipes, and not those of a child that another thread is starting.
    std::array<HANDLE, 3> streams{input_.theirs.get(), output_.theirs.get(), errors_.theirs.get()};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> attributes(size);
    STARTUPINFOEXW startup{
        .StartupInfo = {.cb = sizeof startup,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = streams[0],
                        .hStdOutput = streams[1],
                        .hStdError = streams[2]},
        .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &streams,
                              sizeof streams, nullptr, nullptr);
    std::wstring line = win32::wide(command_line_of(command));
    PROCESS_INFORMATION started{};
    // Suspended, so that it starts nothing before it is in the job.
    const BOOL created = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                                        CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT,
                                        nullptr, nullptr, &startup.StartupInfo, &started);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (created == 0) fail_to_start("cannot start \"" + command[0] + '"');
    process_.reset(started.hProcess);
    const win32::Handle thread(started.hThread);
    if (AssignProcessToJobObject(job_.get(), process_.get()) == 0) {
      TerminateProcess(process_.get(), 1);
      fail_to_start("cannot keep hold of \"" + command[0] + '"');
    }
    ResumeThread(thread.get());
    for (ChildPipe* pipe : {&input_, &output_, &errors_}) pipe->theirs.reset();
  }

  // Until it has gone, a build could not replace its file.
  ~WindowsChild() override {
    constexpr DWORD patience_ms = 2000;
    TerminateJobObject(job_.get(), 1);
    WaitForSingleObject(process_.get(), patience_ms);
  }

  void exchange(ChildStreams& streams, int timeout_ms) override {
    if (transfer(streams)) return;
    std::vector<HANDLE> events{input_.event(), streams.wants_output ? output_.event() : nullptr,
                               errors_.event()};
    std::erase(events, nullptr);
    if (events.empty()) return Sleep(static_cast<DWORD>(timeout_ms));
    WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                           static_cast<DWORD>(timeout_ms));
    transfer(streams);
  }

  std::optional<ChildExit> exit() override {
    DWORD status = 0;
    if (WaitForSingleObject(process_.get(), 0) != WAIT_OBJECT_0 ||
        GetExitCodeProcess(process_.get(), &status) == 0)
      return std::nullopt;
    if (status == EXCEPTION_ACCESS_VIOLATION) return ChildExit{false, "crashed with an access violation"};
    constexpr DWORD exceptions = 0xC;  // in the top four bits
    return ChildExit{status == 0, status >> 28U == exceptions
                                      ? fmt::format("crashed with exception 0x{:X}", status)
                                      : fmt::format("exited with status {}", status)};
  }

 private:
  // Never waits. Returns whether it read anything.
  bool transfer(ChildStreams& streams) {
    input_.write(streams.unsent);
    if (streams.input_ends && streams.unsent.empty() && input_.event() == nullptr) input_.close();
    const bool had_output = streams.wants_output && output_.read(streams.received);
    const bool had_errors = errors_.read(streams.errors);
    streams.output_closed = output_.closed();
    return had_output || had_errors;
  }

  win32::Handle job_;
  win32::Handle process_;
  ChildPipe input_{true};
  ChildPipe output_{false};
  ChildPipe errors_{false};
};

}  // namespace

std::unique_ptr<Child> start_child(const std::vector<std::string>& command) {
  return std::make_unique<WindowsChild>(command);
}

}  // namespace sat::app
