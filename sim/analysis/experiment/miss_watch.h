#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sim/analysis/causes/subject_waits.h"
#include "sim/engine/observer.h"

namespace fairway {

/// Notices during a run, without a warm-up, that an expectation can no longer hold. It knows upper bounds on an app's
/// end, on preemptions, and on a percentile of the wait; the others are judged only at the end.
class MissWatch final : public Observer {
 public:
  [[nodiscard]] bool has_missed() const { return has_missed_; }

  void run_started(const RunView& run) override;
  void app_submitted(const RunView& run, AppId app) override;
  void app_ended(const RunView& run, AppId app) override;
  void container_started(const RunView& run, ContainerId container) override;
  void container_ended(const RunView& run, ContainerId container) override;
  void settled(const RunView& run) override;

 private:
  struct Bound {
    WaitSubject subject;
    double max = 0;
  };
  struct PreemptionBound : Bound {
    std::int64_t preempted = 0;
  };
  struct WaitBound : Bound {
    std::string statistic;
    std::int64_t most_apps = 0;  ///< That the subject may turn out to have.
    std::set<std::uint32_t> late_apps;
  };

  void watch(const RunView& run, const Expectation& expectation);

  std::vector<Bound> ends_;  ///< Of the apps that have yet to end.
  std::vector<PreemptionBound> preemptions_;
  std::vector<WaitBound> waits_;
  bool has_missed_ = false;
};

}  // namespace fairway
