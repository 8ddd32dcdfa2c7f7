#pragma once

#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/analysis/experiment/trial.h"

namespace fairway {

/// Finished trials, a line each, written as they end so that a kill loses none. Lines stand alone, so the files of
/// shards can be joined with `cat`. The lines of another release stay as they are, and are used, with a warning, if
/// they are of this scenario.
class ResultsFile {
 public:
  /// Makes the file, or reads what it holds. Throws `InputError` if that is not trials of these `inputs`, or if
  /// another process is using it.
  ResultsFile(std::string path, std::string inputs, const Scenario& scenario, const Warn& warn);

  [[nodiscard]] const TrialRun* find(const Assignments& change) const;
  /// Throws `InputError`.
  void add(const TrialRun& trial);
  /// Every trial, in an order that does not depend on when each ended.
  void write_sorted(std::ostream& out) const;

 private:
  [[noreturn]] void fail() const;
  void read(const Scenario& scenario, const Warn& warn);
  void append(const std::string& text);

  std::string path_;
  std::string inputs_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::map<Assignments, TrialRun> trials_;
  std::map<Assignments, TrialRun> earlier_trials_;  ///< Of other releases.
  std::vector<std::string> of_other_releases_;
};

}  // namespace fairway
