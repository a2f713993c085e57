#include "app/platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "app/platform/interrupt.hpp"

namespace sat::app {
namespace {

// An answer is far shorter; this bounds a program that prints with no newline.
constexpr std::size_t longest_child_line = std::size_t{1} << 20U;

void close_descriptor(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

class ChildPipe {
 public:
  ChildPipe() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  ~ChildPipe() {
    for (int& end : ends) close_descriptor(end);
  }
  ChildPipe(const ChildPipe&) = delete;
  ChildPipe& operator=(const ChildPipe&) = delete;

  int take_nonblocking(std::size_t end) {
    fcntl(ends[end], F_SETFL, O_NONBLOCK);
    return std::exchange(ends[end], -1);
  }

  std::array<int, 2> ends{-1, -1};  // read, write
};

// Runs between fork and exec, so it only makes system calls.
[[noreturn]] void become_child(char* const* arguments, std::array<int, 3> streams, int failure,
                               pid_t parent) {
  // A group of its own lets one signal end all that it starts.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(127);
  // A program that crashes on a hundred pairs should not leave a hundred core files.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGPIPE, SIG_DFL);
  for (std::size_t i = 0; i < streams.size(); ++i) {
    dup2(streams[i], static_cast<int>(i));
    fcntl(static_cast<int>(i), F_SETFD, 0);
  }
  execvp(arguments[0], arguments);
  const int error = errno;
  _exit(write(failure, &error, sizeof error) > 0 ? 127 : 126);
}

void read_available(int& descriptor, std::string& text) {
  std::array<char, 65536> buffer;
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) close_descriptor(descriptor);
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command) {
  std::vector<std::string> words = command;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  // Writing to a program that has died must be an error, and not the end of this one.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  ChildPipe input;
  ChildPipe output;
  ChildPipe errors;
  ChildPipe failure;
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + command[0]);
  if (pid_ == 0)
    become_child(arguments.data(), {input.ends[0], output.ends[1], errors.ends[1]}, failure.ends[1], parent);

  close_descriptor(failure.ends[1]);
  int error = 0;
  while (read(failure.ends[0], &error, sizeof error) < 0 && errno == EINTR) error = 0;
  if (error != 0) {
    waitpid(pid_, nullptr, 0);
    throw std::system_error(error, std::generic_category(), "cannot start \"" + command[0] + '"');
  }
  input_ = input.take_nonblocking(1);
  output_ = output.take_nonblocking(0);
  error_output_ = errors.take_nonblocking(0);
}

ChildProcess::~ChildProcess() {
  // Until it is waited for, its number cannot pass to another process.
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0)
    if (errno != EINTR) break;
  for (int* descriptor : {&input_, &output_, &error_output_}) close_descriptor(*descriptor);
}

void ChildProcess::write_input() {
  if (input_ >= 0 && !unsent_.empty()) {
    const ssize_t count = write(input_, unsent_.data(), unsent_.size());
    if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
    if (count < 0 && errno != EAGAIN && errno != EINTR) close_descriptor(input_);
  }
  if (closing_ && unsent_.empty()) close_descriptor(input_);
}

void ChildProcess::exchange(int timeout_ms) {
  write_input();
  std::array<pollfd, 3> streams{
      {{output_, POLLIN, 0}, {error_output_, POLLIN, 0}, {unsent_.empty() ? -1 : input_, POLLOUT, 0}}};
  if (poll(streams.data(), streams.size(), timeout_ms) <= 0) return;
  if (streams[0].revents != 0 && received_.size() <= longest_child_line) read_available(output_, received_);
  if (streams[1].revents != 0) read_available(error_output_, errors_);
  // A report quotes only the last few lines.
  if (errors_.size() > 4096) errors_.erase(0, errors_.size() - 4096);
}

ChildProcess::Wait ChildProcess::read_line(std::string& line, Deadline deadline) {
  for (bool ended = false;;) {
    if (interrupted()) return Wait::interrupted;
    // Before the lines, since a program may print them for ever.
    if (std::chrono::steady_clock::now() > deadline) return Wait::timed_out;
    const std::size_t end = std::min(received_.find('\n'), received_.size());
    if (end < received_.size() || end >= longest_child_line || (ended && end > 0)) {
      line = received_.substr(0, end);
      received_.erase(0, end + 1);
      return Wait::line;
    }
    if (ended) return Wait::ended;
    // Something that it started may hold the pipe open after it has gone.
    const bool exited = has_exited();
    const std::size_t before = received_.size();
    exchange(exited ? 0 : 50);  // milliseconds: soon enough to notice an exit or Ctrl+C
    ended = output_ < 0 || (exited && received_.size() == before);
  }
}

bool ChildProcess::has_exited() {
  siginfo_t info{};
  if (!fate_ && waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
      info.si_pid != 0) {
    succeeded_ = info.si_code == CLD_EXITED && info.si_status == 0;
    fate_ = info.si_code == CLD_EXITED
                ? fmt::format("exited with status {}", info.si_status)
                : fmt::format("was killed by signal {} ({})", info.si_status, strsignal(info.si_status));
  }
  return fate_.has_value();
}

std::string ChildProcess::fate() {
  // Its output closes a moment before it is gone, so wait for that, for up to 0.4 s.
  for (int i = 0; i < 200 && !has_exited(); ++i) exchange(2);
  exchange(0);
  return fate_.value_or("closed its standard output");
}

}  // namespace sat::app
