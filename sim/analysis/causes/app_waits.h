#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/analysis/causes/wait_observer.h"

namespace fairway {

/// All the time that one app waited on one cause.
struct WaitCause {
  Cause cause = Cause::kHeartbeat;
  Millis ms = 0;
  bool is_refusal = false;
  bool is_endless = false;  ///< It holds the app back for ever; `ms` runs to the last change in the run.

  // Of its longest spell.
  std::string detail;
  std::string limiting_queue;  ///< Empty unless a queue's limit binds.
  StageIndex stage = kMasterStage;
  Millis at = 0;
  Millis longest_ms = 0;
};

struct AppWaits {
  bool was_submitted = false;
  std::string queue;  ///< Empty if it was rejected.
  AppOutcome outcome = AppOutcome::kWaiting;
  Millis waited_ms = 0;
  /// A refusal or an endless cause first, and then the longest.
  std::vector<WaitCause> causes;
  std::int64_t tasks = 0;          ///< Finished, or running when the run ended.
  std::int64_t tasks_lacking = 0;  ///< Asked for and not granted when the run ended.

  // The cluster when the app or the run ended.
  std::vector<QueueSummary> queues;
  std::vector<Partition> partitions;

  [[nodiscard]] bool is_refused() const { return !causes.empty() && causes.front().is_refusal; }
  [[nodiscard]] bool is_endless() const { return !causes.empty() && causes.front().is_endless; }
};

/// Follows one app through a run.
class AppWaitsObserver final : public WaitObserver {
 public:
  /// `index` is the app's place in the workload.
  explicit AppWaitsObserver(std::uint32_t index) : WaitObserver{Depth::kDetails}, index_{index} {}

  /// Once the run has ended.
  [[nodiscard]] const AppWaits& waits() const { return waits_; }

  void container_ended(const RunView& run, ContainerId id) override;
  void app_ended(const RunView& run, AppId app) override;
  void run_ended(const RunView& run) override;

 private:
  [[nodiscard]] bool follows(const App& app) const override { return app.index == index_; }
  void waited(const RunView& run, AppId app, const Spell& spell) override;
  void refused(const RunView& run, AppId app, const Reason& reason) override;
  void record(const Ledger& ledger, const App& app);

  std::uint32_t index_;
  AppWaits waits_;
};

}  // namespace fairway
