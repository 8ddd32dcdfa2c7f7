#pragma once

// Installed as <fairway.h>. It and what it includes are all of Fairway's public C++ interface.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scheduler/event/event_policy.h"

namespace fairway {

/// Makes a policy available to `scheduler.policy` and `--policy`. Call it before `run_program`.
/// Throws `std::invalid_argument` if the name is taken.
void add_policy(const std::string& name, PolicyFactory factory);

/// The same for a class that is constructed from a `PolicySetup`.
template <class OwnPolicy>
void add_policy(const std::string& name) {
  add_policy(name,
             [](const PolicySetup& setup) -> std::unique_ptr<Policy> { return std::make_unique<OwnPolicy>(setup); });
}

/// What one run came to. Measures have the names that `expect:` knows, such as "wait-p95" or "usage.memory".
/// Times are in milliseconds, with infinity for one that never came, and shares are from 0 to 1.
/// Each reader throws `InputError` for an unknown name.
class FinishedRun {
 public:
  [[nodiscard]] double of_cluster(const std::string& measure) const;
  [[nodiscard]] double of_queue(const std::string& queue, const std::string& measure) const;
  [[nodiscard]] double of_user(const std::string& user, const std::string& measure) const;
  [[nodiscard]] double of_app(const std::string& app, const std::string& measure) const;
  /// Whether every expectation of the scenario held.
  [[nodiscard]] bool passed() const;
  /// From reading the scenario, changing it and running it.
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const;

 private:
  friend class LoadedScenario;
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

/// A scenario in memory. Copies are cheap, and any number of threads may use one at once.
/// Every member throws `InputError` where the `fairway` program would exit with 2.
class LoadedScenario {
 public:
  explicit LoadedScenario(const std::string& file);

  /// A copy with these settings, which are those of `--set` and `sweep --vary`.
  [[nodiscard]] LoadedScenario with(const std::map<std::string, std::string>& settings) const;
  [[nodiscard]] FinishedRun run() const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

/// The whole `fairway` program. Returns its exit code.
int run_program(int argc, const char* const* argv);

}  // namespace fairway
