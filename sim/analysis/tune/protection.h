#pragma once

#include <string>
#include <vector>

#include "sim/analysis/diff/gate.h"
#include "sim/analysis/experiment/trial.h"
#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// What a config costs one leaf queue, against today's on the same workload.
struct Harm {
  double size = 0;  ///< From 0 to 1; the part of the worst figure that is new.
  bool is_allowed = true;
  std::string text;  ///< "wait-p95 2m -> 9m". Empty if it costs nothing worth a word.
};

/// What has no target must not pay for what has one. Each leaf queue with apps is a further target of the search.
class Protection {
 public:
  /// A queue that one of `allowed` names is held to those rules in place of the usual ones. Throws `InputError`.
  Protection(const Scenario& scenario, const Metrics& today, const std::vector<std::string>& allowed);

  [[nodiscard]] std::size_t size() const { return queues_.size(); }
  [[nodiscard]] const std::string& queue(std::size_t index) const { return queues_[index].path; }
  /// One for each queue. Both trials are watched ones.
  [[nodiscard]] std::vector<Harm> harms(const TrialRun& today, const TrialRun& tried) const;

 private:
  struct Guarded {
    std::string path;
    std::vector<Gate> rules;
    bool guards_apps = true;
  };

  [[nodiscard]] Harm harm_to(const Guarded& queue, const TrialRun& today, const TrialRun& tried) const;

  std::vector<Guarded> queues_;
  std::vector<Measure> measures_ = plain_measures();
};

}  // namespace fairway
