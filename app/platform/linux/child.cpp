#include "app/platform/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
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

namespace sat::app {
namespace {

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

class LinuxChild final : public Child {
 public:
  explicit LinuxChild(const std::vector<std::string>& command);
  ~LinuxChild() override;
  LinuxChild(const LinuxChild&) = delete;
  LinuxChild& operator=(const LinuxChild&) = delete;

  void exchange(ChildStreams& streams, int timeout_ms) override;
  std::optional<ChildExit> exit() override;

 private:
  void write_input(ChildStreams& streams);

  int pid_ = -1;
  int input_ = -1;
  int output_ = -1;
  int error_output_ = -1;
};

LinuxChild::LinuxChild(const std::vector<std::string>& command) {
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

LinuxChild::~LinuxChild() {
  // Until it is waited for, its number cannot pass to another process.
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0)
    if (errno != EINTR) break;
  for (int* descriptor : {&input_, &output_, &error_output_}) close_descriptor(*descriptor);
}

void LinuxChild::write_input(ChildStreams& streams) {
  if (input_ >= 0 && !streams.unsent.empty()) {
    const ssize_t count = write(input_, streams.unsent.data(), streams.unsent.size());
    if (count > 0) streams.unsent.erase(0, static_cast<std::size_t>(count));
    if (count < 0 && errno != EAGAIN && errno != EINTR) close_descriptor(input_);
  }
  if (streams.input_ends && streams.unsent.empty()) close_descriptor(input_);
}

void LinuxChild::exchange(ChildStreams& streams, int timeout_ms) {
  write_input(streams);
  std::array<pollfd, 3> pipes{
      {{output_, POLLIN, 0}, {error_output_, POLLIN, 0}, {streams.unsent.empty() ? -1 : input_, POLLOUT, 0}}};
  if (poll(pipes.data(), pipes.size(), timeout_ms) <= 0) return;
  if (pipes[0].revents != 0 && streams.wants_output) read_available(output_, streams.received);
  if (pipes[1].revents != 0) read_available(error_output_, streams.errors);
  streams.output_closed = output_ < 0;
}

std::optional<ChildExit> LinuxChild::exit() {
  siginfo_t info{};
  if (waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
    return std::nullopt;
  if (info.si_code == CLD_EXITED)
    return ChildExit{info.si_status == 0, fmt::format("exited with status {}", info.si_status)};
  return ChildExit{false,
                   fmt::format("was killed by signal {} ({})", info.si_status, strsignal(info.si_status))};
}

}  // namespace

std::unique_ptr<Child> start_child(const std::vector<std::string>& command) {
  return std::make_unique<LinuxChild>(command);
}

}  // namespace sat::app
