#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/analysis/measures/usage_gauge.h"
#include "sim/engine/simulation.h"
#include "sim/engine/waste_observer.h"
#include "sim/scenario/measures/metrics.h"

namespace fairway {

struct MetricsOptions {
  Millis warmup = 0;
  /// Without it only queues and the cluster have a `use`, which is quicker.
  bool use_by_user_and_app = false;
  /// Fills `Metrics::setbacks`.
  bool explain_setbacks = false;
};

/// Works out the `Metrics` of the run that it watches.
class MetricsCollector final : public WasteObserver {
 public:
  explicit MetricsCollector(const MetricsOptions& options) : options_{options}, capacity_{options.warmup} {}

  void run_started(const RunView& run) override;
  void nodes_changed(const RunView& run) override;
  void app_submitted(const RunView& run, AppId id) override;
  void asks_changed(const RunView& run, AppId id) override;
  void app_ended(const RunView& run, AppId id) override;
  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void time_wasted(const RunView& run, Waste waste) override;
  void run_ended(const RunView& run) override;

  /// Once, after the run.
  [[nodiscard]] Metrics finish(const Scenario& scenario, const RunResult& result);

 private:
  struct LiveApp {
    std::uint32_t index = kNoId;  ///< `kNoId` for a free slot.
    std::uint32_t user = 0;
    Millis pending_since = kForever;
    Millis deadline = kForever;
    Resources first_demand;
  };
  struct QueueGauge {
    QueueId parent = kNoId;
    UsageGauge gauge;
    Resources claimed;  ///< The `first_demand` of its own live apps.
  };

  void learn_queues(const Ledger& ledger);
  void claim(const RunView& run, AppId id);
  void advance_gauges(Millis now);
  std::uint32_t user_named(const std::string& name);
  void hold(const Ledger& ledger, const Container& container, std::int64_t sign);
  void note_pending(AppId id, bool is_pending, Millis now);
  void charge_preemption(const Ledger& ledger, const Container& container, std::int64_t containers, Millis lost_ms);
  void explain_live_apps(const RunView& run);
  void name_deadlocks(const RunView& run);
  void record(const RunView& run, AppId id);
  void add_unsubmitted_apps(const Scenario& scenario);
  void place_unaccepted_apps();
  void average_use();

  MetricsOptions options_;
  Metrics metrics_;
  GaugeScale scale_;
  UsageGauge capacity_;
  std::vector<QueueGauge> queue_gauges_;
  std::vector<UsageGauge> user_gauges_;
  std::vector<UsageGauge> app_gauges_;  ///< By `AppId`.
  std::vector<LiveApp> live_;           ///< By `AppId`.
  std::unordered_map<std::string, std::uint32_t> users_;
  /// The apps that no queue took, by the queue that they asked for.
  std::unordered_map<std::string, std::vector<std::uint32_t>> unaccepted_;
};

}  // namespace fairway
