#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/io/files/descriptor.h"

namespace fairway {

struct ProcessSpec {
  /// Changes to the caller's environment, in order. An empty optional removes the variable.
  std::vector<std::pair<std::string, std::optional<std::string>>> environment;
  std::vector<std::string> command;  ///< Looked up on the PATH, and never given to a shell.
  /// Runs in place of a command, in a copy of the caller that has only `kept_descriptor` open.
  std::function<void()> body;
  int kept_descriptor = -1;
};

/// A child process that nothing outlives. A keeper process stands between it and the caller. The keeper adopts whatever
/// the child orphans, and kills it all once the child has ended, or is told to stop, or the caller dies in any way.
class Process {
 public:
  /// Throws `InputError` if the command cannot be started.
  explicit Process(const ProcessSpec& spec);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Sends SIGTERM, and SIGKILL two seconds later.
  void request_stop() const;
  /// The exit code, or 128 plus the signal. By then none of its descendants is left.
  int wait();

  /// Its standard output and standard error, which close once all its descendants are gone.
  std::array<Descriptor, 2>& outputs() { return outputs_; }
  [[nodiscard]] pid_t keeper() const { return keeper_; }

 private:
  pid_t keeper_ = 0;
  std::optional<int> exit_code_;
  std::array<Descriptor, 2> outputs_;
};

}  // namespace fairway
