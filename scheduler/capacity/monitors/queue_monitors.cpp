#include "scheduler/capacity/monitors/queue_monitors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scheduler/base/spelling.h"
#include "scheduler/capacity/lifecycle/dormancy.h"
#include "scheduler/capacity/lifecycle/queue_updates.h"
#include "scheduler/capacity/lifecycle/reconfiguration.h"
#include "scheduler/capacity/limits/master_limits.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/preemption/preemption_monitor.h"
#include "scheduler/capacity/state/running_load.h"
#include "scheduler/config/auto_queues/auto_queues.h"
#include "scheduler/config/auto_queues/managed_queues.h"
#include "scheduler/config/properties/property_reader.h"

namespace fairway::capacity {
namespace {

constexpr std::string_view kManagementMonitor =
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy";
constexpr std::string_view kDeletionMonitor =
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AutoCreatedQueueDeletionPolicy";
/// The last three only watch the config file or the metrics.
constexpr std::array<std::string_view, 6> kHadoopMonitors{
    kPreemptionMonitorName,
    kManagementMonitor,
    kDeletionMonitor,
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueConfigurationAutoRefreshPolicy",
    "org.apache.hadoop.yarn.server.resourcemanager.monitor.invariants.MetricsInvariantChecker",
    "org.apache.hadoop.yarn.server.resourcemanager.monitor.invariants.ReservationInvariantsChecker"};

constexpr std::string_view kManagementInterval =
    "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval";
constexpr std::string_view kExpiry = "yarn.scheduler.capacity.auto-queue-creation-v2.queue-expiration-time";
constexpr std::int64_t kDefaultManagementIntervalMs = 1500;
constexpr std::int64_t kDefaultExpiryS = 300;
constexpr std::int64_t kLongestInterval = std::int64_t{1} << 40;

std::int64_t read_interval(const Properties& properties, std::string_view key, std::int64_t otherwise) {
  const PropertyReader reader{properties};
  const std::int64_t interval = reader.int64(key, otherwise);
  if (interval <= 0) reader.refuse(key, "a monitor's interval must be above 0");
  return std::min(interval, kLongestInterval);
}

/// Moves capacity from a managed parent's idle leaves to those that wait.
class ManagementMonitor final : public Monitor {
 public:
  explicit ManagementMonitor(const Properties& properties)
      : interval_ms_{read_interval(properties, kManagementInterval, kDefaultManagementIntervalMs)} {}

  [[nodiscard]] Millis interval_ms() const override { return interval_ms_; }

  Millis run_round(State& state) override {
    wake_leaves(state, SharesRead::kOfAllQueues);
    std::vector<QueueId> changed;
    for (const Queue& queue : state.queues) {
      if (queue.config->kind != QueueKind::kManagedParent || !queue.config->live ||
          refuses_excess_leaves(state.tree, queue.id))
        continue;
      rebalance_managed_leaves(state.tree, queue.id, RunningLoad{state}, [&](QueueId leaf) {
        // Hadoop goes on using the user limits that it took from the old share.
        compute_deferred_user_limits(state, state.queues[leaf]);
        changed.push_back(leaf);
      });
    }
    if (changed.empty()) return kForever;
    mirror_queues(state);
    // Later releases admit no app here, whatever room the new shares give.
    if (state.has(Difference::kTemplateSizesOneQueue)) {
      for (const QueueId leaf : changed) admit_waiting_apps(state, state.queues[leaf]);
    }
    publish_queues(state);
    return 0;
  }

 private:
  Millis interval_ms_;
};

/// Deletes a dynamic queue that was empty at two rounds running, if nothing was submitted to it for the expiry time.
class DeletionMonitor final : public Monitor {
 public:
  explicit DeletionMonitor(const State& state)
      : interval_ms_{read_interval(*state.tree.context().properties, kExpiry, kDefaultExpiryS) * 1000} {
    mark_empty_queues(state);
  }

  [[nodiscard]] Millis interval_ms() const override { return interval_ms_; }

  Millis run_round(State& state) override {
    const std::vector<QueueId> due = mark_empty_queues(state);
    if (due.empty()) return marked_.empty() ? kForever : 0;
    const std::int64_t expiry_s = PropertyReader{*state.tree.context().properties}.int64(kExpiry, kDefaultExpiryS);
    for (const QueueId id : due) {
      const std::optional<Millis> last = state.tree.queues()[id].last_submission;
      if (last && (state.ledger.now() - *last) / 1000 <= expiry_s) continue;
      wake_if_dormant(state, state.queues[id]);
      delete_dynamic_queue(state.tree, id, [&](QueueId top) { follow_subtree(state, top); });
      publish_queues(state, {&id, 1});
    }
    return 0;
  }

 private:
  /// Returns those that were marked already, which lose their mark.
  std::vector<QueueId> mark_empty_queues(const State& state) {
    std::vector<QueueId> due;
    std::vector<QueueId> marked;
    for (const Queue& queue : state.queues) {
      const QueueConfig& config = *queue.config;
      if (!config.live || !config.may_expire || !(config.is_leaf ? queue.apps == 0 : config.all_children().empty()))
        continue;
      (std::ranges::binary_search(marked_, queue.id) ? due : marked).push_back(queue.id);
    }
    marked_ = std::move(marked);
    return due;
  }

  Millis interval_ms_;
  std::vector<QueueId> marked_;
};

std::vector<std::string> read_monitor_names(const Properties& properties) {
  const PropertyReader reader{properties, "yarn.resourcemanager.scheduler.monitor."};
  if (!reader.boolean("enable", false)) return {};
  if (!reader.has("policies")) return {std::string{kPreemptionMonitorName}};
  std::vector<std::string> names = reader.list("policies");
  for (const std::string& name : names) {
    if (name == kManagementMonitor) read_interval(properties, kManagementInterval, kDefaultManagementIntervalMs);
    if (name == kDeletionMonitor) read_interval(properties, kExpiry, kDefaultExpiryS);
    if (std::ranges::find(kHadoopMonitors, name) != kHadoopMonitors.end()) continue;
    const auto* same_class = std::ranges::find_if(
        kHadoopMonitors, [&](std::string_view known) { return known.ends_with(name.substr(name.rfind('.') + 1)); });
    const std::optional<std::string> meant = same_class != kHadoopMonitors.end()
                                                 ? std::string{*same_class}
                                                 : nearest_word(name, {kHadoopMonitors.begin(), kHadoopMonitors.end()});
    reader.refuse(
        "policies", fmt::format("Hadoop has no monitor {}", name),
        meant ? fmt::format("did you mean {}?", *meant) : "if it is a plug-in of your own, leave it out with --set");
  }
  return names;
}

}  // namespace

void check_monitor_settings(const Properties& properties) { read_monitor_names(properties); }

std::vector<std::string> monitor_names(const State& state) {
  return read_monitor_names(*state.tree.context().properties);
}

std::unique_ptr<Monitor> make_queue_monitor(State& state, const std::string& name) {
  if (name == kManagementMonitor) return std::make_unique<ManagementMonitor>(*state.tree.context().properties);
  if (name == kDeletionMonitor) return std::make_unique<DeletionMonitor>(state);
  return nullptr;
}

}  // namespace fairway::capacity
