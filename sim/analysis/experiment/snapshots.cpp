#include "sim/analysis/experiment/snapshots.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <list>
#include <string>
#include <vector>

#include "sim/io/files/descriptor.h"

namespace fairway {
namespace {

/// As `fork`, for a copy that never outlives this process.
pid_t fork_dependent() {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) _exit(EXIT_FAILURE);
  return child;
}

bool ends_well(pid_t child) {
  int status = 0;
  return TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

void send_line(const Descriptor& pipe, std::string_view line) {
  const std::string whole = std::string{line} + '\n';
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(pipe.get(), rest.data(), rest.size()));
    if (written < 0) _exit(EXIT_FAILURE);
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

/// A process, and the pipe that it and its copies write to in turn.
class Worker {
 public:
  explicit Worker(const std::function<void(const LineSink& send)>& work) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return;
    pipe_ = Descriptor{ends[0]};
    const Descriptor write_end{ends[1]};
    process_ = fork_dependent();
    if (process_ != 0) return;
    // The stack, the buffers and the temporary files are the caller's, so nothing may unwind or clean up.
    try {
      work([&](std::string_view line) { send_line(write_end, line); });
    } catch (...) {
      _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
  }
  ~Worker() {
    if (process_ < 0) return;
    kill(process_, SIGKILL);
    ends_well(process_);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  [[nodiscard]] bool has_started() const { return process_ > 0; }
  [[nodiscard]] pollfd watch() const { return {pipe_.get(), POLLIN, 0}; }

  /// Passes on the whole lines that have come. False once no more can.
  bool read_lines(const LineSink& receive) {
    std::array<char, PIPE_BUF> bytes{};
    const ssize_t count = TEMP_FAILURE_RETRY(read(pipe_.get(), bytes.data(), bytes.size()));
    if (count <= 0) return false;
    for (const char byte : std::string_view{bytes.data(), static_cast<std::size_t>(count)}) {
      byte == '\n' ? receive(std::exchange(line_, {})) : line_.push_back(byte);
    }
    return true;
  }

 private:
  Descriptor pipe_;
  pid_t process_ = -1;
  std::string line_;
};

}  // namespace

bool go_on_in_copy() {
  const pid_t child = fork_dependent();
  if (child == 0) return true;
  // A copy that failed may have left half a line, which the next one must not continue.
  if (child < 0 || !ends_well(child)) _exit(EXIT_FAILURE);
  return false;
}

void for_each_in_processes(std::size_t count, std::size_t width,
                           const std::function<void(std::size_t index, const LineSink& send)>& work,
                           const LineSink& receive, const std::function<bool()>& should_stop) {
  std::list<Worker> workers;
  for (std::size_t next = 0; (next < count || !workers.empty()) && !should_stop();) {
    for (; next < count && workers.size() < width; ++next) {
      if (!workers.emplace_back([&](const LineSink& send) { work(next, send); }).has_started()) return;
    }
    std::vector<pollfd> watches;
    for (const Worker& worker : workers) watches.push_back(worker.watch());
    if (poll(watches.data(), watches.size(), -1) < 0 && errno != EINTR) return;
    auto worker = workers.begin();
    for (const pollfd& watch : watches) {
      worker = watch.revents == 0 || worker->read_lines(receive) ? std::next(worker) : workers.erase(worker);
    }
  }
}

}  // namespace fairway
