#pragma once

// What a run came to, as plain values. A time that never came, and a wait without end, are `kForever`.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// A real number for each resource type.
using ByResource = std::array<double, kMaxResourceTypes>;

/// Of one duration over some apps. Percentiles are by nearest rank, so each is a value that an app really had.
struct Distribution {
  std::int64_t count = 0;
  Millis mean = 0;
  Millis p50 = 0;
  Millis p95 = 0;
  Millis max = 0;

  static Distribution of(std::vector<Millis> values);
  /// How many of `count` values may lie above the statistic of this name, such as "p95". Empty for the mean.
  static std::optional<std::int64_t> most_above(std::string_view statistic, std::int64_t count);
};

/// Use of resources between the warm-up and the end of the run.
struct ResourceUse {
  ByResource mean{};  ///< In the counts of `Resources`.
  Resources peak;
  ByResource utilisation{};   ///< As a fraction of what the cluster had over the same time.
  double dominant_share = 0;  ///< The mean over time of the largest fraction held of any resource.
};

struct PreemptionLoss {
  std::int64_t containers = 0;
  Millis work_ms = 0;        ///< Container time that must be run again.
  ByResource resource_ms{};  ///< The same, weighted by the containers' sizes.
};

/// GPU time that gave nothing, in whole GPUs times milliseconds.
struct GpuWaste {
  double idle_ms = 0;  ///< Held while waiting for a job's other members, or for work.
  double lost_ms = 0;  ///< Work that had to be done again, and the cost of restarting.
};

/// By the GPUs that start together: up to 8, which is commonly one node; up to 64; and more.
enum class GangSize : std::uint8_t { kSmall, kMedium, kLarge };
inline constexpr std::size_t kGangSizes = 3;

struct AppMetrics {
  Millis submitted = kForever;
  Millis started = kForever;
  Millis first_task = kForever;  ///< Of an app that has no stages, its master's start.
  Millis ended = kForever;
  Millis pending = 0;
  Millis lost_work_ms = 0;
  GpuWaste gpu_waste;
  std::uint32_t preemptions = 0;
  std::uint32_t user = 0;  ///< In `Metrics::users`.
  /// For an app that was not accepted, the queue that it asked for, if there is one.
  QueueId queue = kNoId;
  AppOutcome outcome = AppOutcome::kWaiting;
  bool accepted = false;
  bool missed_deadline = false;
  std::optional<GangSize> gang_size;
  /// It is a gang that fitted its queue's guarantee when it came, beside all of the queue's other apps.
  bool is_owed_gang = false;

  [[nodiscard]] bool was_submitted() const { return submitted != kForever; }
  [[nodiscard]] Millis wait() const { return first_task == kForever ? kForever : first_task - submitted; }
  [[nodiscard]] Millis admission() const { return started == kForever ? kForever : started - submitted; }
  /// From its first container to its end, if it finished.
  [[nodiscard]] Millis run_time() const { return outcome == AppOutcome::kFinished ? ended - started : kForever; }
  /// Its end as targets see it: refusing or starving an app does not get it done early.
  [[nodiscard]] Millis done() const {
    return outcome == AppOutcome::kFailed || first_task == kForever ? kForever : ended;
  }
};

inline constexpr std::array kAppOutcomes{AppOutcome::kFinished, AppOutcome::kRunning, AppOutcome::kWaiting,
                                         AppOutcome::kRejected, AppOutcome::kFailed,  AppOutcome::kKilled};

/// Of the cluster, a queue with all below it, or a user.
struct GroupMetrics {
  std::string name;
  std::int64_t apps = 0;
  std::array<std::int64_t, kAppOutcomes.size()> outcomes{};
  std::int64_t deadlines_missed = 0;
  Millis end = 0;  ///< When the last of its apps was done.

  // Over the apps submitted after the warm-up; run time over those of them that finished.
  Distribution wait;
  Distribution admission;
  Distribution pending;
  Distribution run_time;
  Distribution quota_wait;                           ///< Of the gangs that were owed their room.
  std::array<Distribution, kGangSizes> gang_wait{};  ///< By `GangSize`.

  ResourceUse use;
  PreemptionLoss preempted;
  GpuWaste gpu_waste;

  [[nodiscard]] std::int64_t count(AppOutcome outcome) const { return outcomes[static_cast<std::size_t>(outcome)]; }
};

struct QueueMetrics : GroupMetrics {
  QueueId parent = kNoId;
  bool is_leaf = false;
  // At the end of the run, over all partitions.
  Resources guaranteed;
  Resources maximum;
};

/// Why an app did not finish.
struct Setback {
  std::optional<Cause> cause;
  std::string detail;
};

/// Half-started jobs, each of which holds what another needs.
struct Deadlock {
  std::vector<std::uint32_t> apps;  ///< By index, in file order.
  Resources idle;                   ///< What their waiting tasks hold.
};

struct Metrics {
  ResourceTypes types;
  Millis warmup = 0;
  Millis end = 0;
  std::optional<ByResource> prices;  ///< As in the scenario.
  // At the end of the run.
  Resources total;
  int nodes = 0;

  GroupMetrics cluster;
  std::vector<QueueMetrics> queues;           ///< By `QueueId`.
  std::vector<GroupMetrics> users;            ///< In order of their first submission.
  std::vector<AppMetrics> apps;               ///< In file order.
  std::vector<ResourceUse> app_use;           ///< Beside `apps`, with `MetricsOptions::use_by_user_and_app`.
  std::map<std::uint32_t, Setback> setbacks;  ///< By the app's index.
  std::vector<Deadlock> deadlocks;            ///< At the end of the run.
};

/// The largest fraction of `total` that `held` takes of any resource.
double dominant_share(const Resources& held, const Resources& total);

}  // namespace fairway
