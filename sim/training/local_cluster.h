#pragma once

#include <array>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/time.h"
#include "sim/training/process.h"

namespace fairway {

struct LocalTask {
  std::string name;
  ProcessSpec process;
  bool is_helper = false;  ///< It serves the others, and is stopped once they are done.
};

struct LocalResult {
  enum class Outcome { kFinished, kFailed, kTimedOut, kInterrupted };
  Outcome outcome = Outcome::kFinished;
  std::size_t failed_task = 0;                 ///< Of `kFailed`.
  std::vector<std::optional<int>> exit_codes;  ///< By task; empty for one that was stopped.
};

/// One real process for each task. None of them, nor of their descendants, outlives the cluster.
class LocalCluster {
 public:
  static constexpr std::size_t kMaxTasks = 256;
  using Print = std::function<void(const std::string& task, bool is_error, std::string_view line)>;

  /// Starts every task, or throws and leaves none.
  explicit LocalCluster(const std::vector<LocalTask>& tasks);
  LocalCluster(const LocalCluster&) = delete;
  LocalCluster& operator=(const LocalCluster&) = delete;
  ~LocalCluster();

  /// Passes on the tasks' output by lines until they are done, one fails, `timeout` passes or a signal to end comes,
  /// and stops those that are left. The signal is held back until then, and delivered before this returns.
  LocalResult run(Millis timeout, const Print& print);

  [[nodiscard]] std::vector<pid_t> process_ids() const;

 private:
  struct Member {
    explicit Member(const LocalTask& task) : name{task.name}, is_helper{task.is_helper}, process{task.process} {}

    std::string name;
    bool is_helper;
    Process process;
    std::array<std::string, 2> partial_lines;

    [[nodiscard]] bool has_ended() { return !process.outputs()[0].is_open() && !process.outputs()[1].is_open(); }
    void read_output(std::size_t stream, const Print& print);
  };

  /// Waits for output for at most `patience`. False once `interruption` is readable.
  bool pump(Millis patience, int interruption, const Print& print);
  class Watchdog;
  LocalResult::Outcome watch(Millis timeout, int interruption, const Print& print, LocalResult& result);

  std::list<Member> members_;
};

}  // namespace fairway
