#include "sim/training/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

constexpr unsigned kGraceSeconds = 2;
constexpr int kCannotStart = 127;

struct Pipe {
  Descriptor from;
  Descriptor into;

  static Pipe open() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "cannot open a pipe");
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
  }
};

int exit_code_of(int status) { return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status); }

void close_all_but(int kept) {
  if (kept > STDERR_FILENO + 1) close_range(STDERR_FILENO + 1, kept - 1, 0);
  close_range(std::max(kept, STDERR_FILENO) + 1, ~0U, 0);
}

[[noreturn]] void report_failure(int start_errors) {
  const int error = errno;
  [[maybe_unused]] const ssize_t written = write(start_errors, &error, sizeof error);
  _exit(kCannotStart);
}

[[noreturn]] void become_task(const ProcessSpec& spec, int start_errors) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (const auto& [name, value] : spec.environment) {
    if ((value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str())) != 0) report_failure(start_errors);
  }
  if (spec.body) {
    close_all_but(spec.kept_descriptor);
    spec.body();
    _exit(0);
  }
  std::vector<char*> arguments(spec.command.size() + 1);
  for (std::size_t at = 0; at < spec.command.size(); ++at) arguments[at] = const_cast<char*>(spec.command[at].c_str());
  execvp(arguments[0], arguments.data());
  report_failure(start_errors);
}

/// Kills the caller's own children. Their ids cannot pass to other processes before it has reaped them.
void kill_children() {
  for (const auto& entry : std::filesystem::directory_iterator{"/proc"}) {
    const pid_t id = std::atoi(entry.path().filename().c_str());
    siginfo_t ignored;
    if (id > 0 && waitid(P_PID, id, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0) kill(id, SIGKILL);
  }
}

/// Each child that dies hands its own children to the keeper, so this goes down the whole tree.
void kill_descendants() {
  for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    kill_children();
    waitpid(-1, nullptr, 0);
  }
}

/// Returns the task's exit code. All signals are blocked.
int watch_task(pid_t task) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGTERM, SIGALRM}) sigaddset(&signals, signal);
  while (true) {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == task) return exit_code_of(status);
    }
    const int signal = sigwaitinfo(&signals, nullptr);
    if (signal == SIGALRM) kill(task, SIGKILL);
    if (signal == SIGTERM) {
      kill(-task, SIGTERM);
      alarm(kGraceSeconds);
    }
  }
}

/// An exception must not unwind into the copy of the caller's stack.
[[noreturn]] void become_keeper(const ProcessSpec& spec, pid_t caller, int out, int err, int start_errors) noexcept {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  // Out of the caller's group, it survives what is sent to that group and can clean up after it.
  setpgid(0, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != caller) _exit(kCannotStart);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(out, STDOUT_FILENO);
  dup2(err, STDERR_FILENO);

  const pid_t task = fork();
  if (task < 0) report_failure(start_errors);
  if (task == 0) become_task(spec, start_errors);
  close_all_but(-1);
  const int code = watch_task(task);
  kill_descendants();
  _exit(code);
}

}  // namespace

Process::Process(const ProcessSpec& spec) {
  Pipe out = Pipe::open();
  Pipe err = Pipe::open();
  Pipe start_errors = Pipe::open();
  // An inherited SIG_IGN would reap children before their exit codes are read.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t caller = getpid();
  keeper_ = checked(fork(), "cannot start a process");
  if (keeper_ == 0) become_keeper(spec, caller, out.into.get(), err.into.get(), start_errors.into.get());

  outputs_ = {std::move(out.from), std::move(err.from)};
  start_errors.into = {};
  int error = 0;
  if (TEMP_FAILURE_RETRY(read(start_errors.from.get(), &error, sizeof error)) > 0) {
    wait();
    const std::string name = spec.command.empty() ? "a server" : spec.command.front();
    throw InputError{{},
                     fmt::format("cannot start {}: {}", name, std::strerror(error)),
                     name.find(' ') == std::string::npos
                         ? ""
                         : "give the program and each argument apart, without quotes around them all"};
  }
}

Process::~Process() {
  request_stop();
  wait();
}

void Process::request_stop() const {
  if (!exit_code_) kill(keeper_, SIGTERM);
}

int Process::wait() {
  if (!exit_code_) {
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(keeper_, &status, 0));
    exit_code_ = exit_code_of(status);
  }
  return *exit_code_;
}

}  // namespace fairway
