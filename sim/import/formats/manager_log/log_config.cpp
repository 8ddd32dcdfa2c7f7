#include "sim/import/formats/manager_log/log_config.h"

#include <fmt/format.h>

#include <cmath>

#include "scheduler/config/properties/java_text.h"
#include "sim/import/assemble/queue_outline.h"
#include "sim/import/formats/capacity_text.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

struct Logged {
  std::string_view name;
  std::string_view key;
  double usual;
  double factor = 1;
};

constexpr Logged kQueueNumbers[] = {{"capacity", "capacity", -1, 100},
                                    {"maxCapacity", "maximum-capacity", 100, 100},
                                    {"userLimit", "minimum-user-limit-percent", 100},
                                    {"userLimitFactor", "user-limit-factor", 1},
                                    {"maxAMResourcePerQueuePercent", "maximum-am-resource-percent", 0.1},
                                    {"maxParallelApps", "max-parallel-apps", INT32_MAX},
                                    {"defaultAppPriorityPerQueue", "default-application-priority", 0},
                                    {"priority", "priority", 0},
                                    {"maxLifetime", "maximum-application-lifetime", -1},
                                    {"defaultLifetime", "default-application-lifetime", -1}};
constexpr Logged kSchedulerNumbers[] = {
    {"maxAssignPerHeartbeat=", "per-node-heartbeat.maximum-container-assignments", 100},
    {"offswitchPerHeartbeatLimit=", "per-node-heartbeat.maximum-offswitch-assignments", 1}};
/// Logged under the last part of their keys.
constexpr std::string_view kPreemptionSettings[] = {"max_ignored_over_capacity",
                                                    "natural_termination_factor",
                                                    "max_wait_before_kill",
                                                    "monitoring_interval",
                                                    "total_preemption_per_round",
                                                    "observe_only",
                                                    "intra-queue-preemption.enabled",
                                                    "intra-queue-preemption.max-allowable-limit",
                                                    "intra-queue-preemption.minimum-threshold"};

}  // namespace

void LogConfig::read_entry(LogCursor message) {
  if (message.rest().starts_with("Re-initializing queues"))
    findings_.notes.skipped("queue refresh line", ": the queues stay as at the start");
  if (message.take("Initialized CapacityScheduler with ")) return read_scheduler(message);
  if (message.take("Preemption monitor:")) preempts_ = true;
  if (message.take("Capacity Scheduler configuration changed, updated preemption")) block_ = Block::kPreemption;
  if (has_queues_) return;

  // A parent is logged before its children, and each queue is "initialized" after them.
  const std::size_t comma = message.rest().find(", ");
  const std::string_view second = comma == std::string_view::npos ? "" : message.rest().substr(comma + 2);
  if ((second.starts_with("capacity=") || second.starts_with("weight=")) && message.rest().find(' ') > comma) {
    open_queue(message.word());
    while (!open_paths_.empty() && message.seek(", ")) {
      const std::string name{message.rest().substr(0, message.rest().find_first_of("=,"))};
      if (message.take(name + "=")) read_queue_setting(name, message);
    }
  } else if (open_paths_.empty()) {
    return;
  } else if (message.take("Initializing ") && message.rest().find(' ') == std::string_view::npos) {
    open_queue(message.word());
    block_ = Block::kQueue;
  } else if (message.take("Initialized queue: ")) {
    open_paths_.pop_back();
    has_queues_ = open_paths_.empty();
  }
}

void LogConfig::open_queue(const std::string& name) {
  if (open_paths_.empty()) {
    if (name == "root") open_paths_.push_back(name);
    return;
  }
  const std::string path = fmt::format("{}.{}", open_paths_.back(), name.substr(name.rfind('.') + 1));
  children_[open_paths_.back()].push_back(path);
  list_queue(queues_, path);
  open_paths_.push_back(path);
}

void LogConfig::read_continuation(LogCursor line) {
  if (line.rest().starts_with("STARTUP_MSG:") && line.seek(" version = ")) findings_.version = line.word();
  if (block_ == Block::kNone) return;
  const std::string name{line.rest().substr(0, line.rest().find(" = "))};
  if (!line.seek(" = ")) return;
  if (block_ == Block::kQueue) return read_queue_setting(name, line);
  if (std::ranges::count(kPreemptionSettings, name) > 0)
    set("yarn.resourcemanager.monitor.capacity.preemption." + name, line.word());
  if (name == "lazy-preemption-enabled" && line.take("true")) set(fmt::format("{}{}", kCapacityPrefix, name), "true");
}

void LogConfig::read_queue_setting(const std::string& name, LogCursor& value) {
  const std::string& path = open_paths_.back();
  if (path == "root") return;
  if (const auto* known = std::ranges::find(kQueueNumbers, name, &Logged::name); known != std::end(kQueueNumbers)) {
    const std::string number = tidy_number(value.number() * known->factor);
    if (number != tidy_number(known->usual)) queues_.set(queue_key(path, known->key), number);
  } else if (name == "weight") {
    if (const double weight = value.number(); weight >= 0)
      queues_.set(queue_key(path, "capacity"), tidy_number(weight) + "w");
  } else if (name == "preemptionDisabled" && value.take("true")) {
    unpreemptable_.push_back(path);
  } else if (name == "nodeLocalityDelay") {
    if (const double delay = value.number(); delay != 40)
      set(fmt::format("{}node-locality-delay", kCapacityPrefix), tidy_number(delay));
  }
}

void LogConfig::read_scheduler(LogCursor& message) {
  if (std::exchange(has_scheduler_, true)) return;
  set(fmt::format("{}resource-calculator", kCapacityPrefix), message.past("calculator=class ").word());
  for (const std::string_view end : {"minimum", "maximum"}) {
    const Resources size = message.size(nullptr);
    set(fmt::format("yarn.scheduler.{}-allocation-mb", end), std::to_string(size.memory_mib()));
    set(fmt::format("yarn.scheduler.{}-allocation-vcores", end),
        std::to_string(size.vcores() / ResourceTypes::kFractionScale));
  }
  if (message.seek("asynchronousScheduling=")) {
    findings_.scheduling = message.take("true") ? Scheduling::kAsync : Scheduling::kHeartbeat;
    if (message.seek("multiNodePlacementEnabled=true")) findings_.scheduling = Scheduling::kMultiNode;
  }
  if (message.seek("assignMultipleEnabled=false"))
    set(fmt::format("{}per-node-heartbeat.multiple-assignments-enabled", kCapacityPrefix), "false");
  for (const Logged& known : kSchedulerNumbers) {
    const double value = message.seek(known.name) ? message.number() : known.usual;
    if (value != known.usual) set(fmt::format("{}{}", kCapacityPrefix, known.key), tidy_number(value));
  }
}

/// Absolute capacities are logged before any node has joined, as 0 %.
bool LogConfig::has_usable_shares() const {
  return std::ranges::all_of(children_, [&](const auto& family) {
    double sum = 0;
    std::size_t weights = 0;
    for (const std::string& path : family.second) {
      const Property* capacity = queues_.find(queue_key(path, "capacity"));
      if (capacity == nullptr) return false;
      weights += capacity->value.ends_with('w') ? 1 : 0;
      sum += java::parse_double(capacity->value).value_or(0);
    }
    return weights == 0 ? std::abs(sum - 100) < 0.01 : weights == family.second.size();
  });
}

void LogConfig::finish() {
  if (preempts_) set("yarn.resourcemanager.scheduler.monitor.enable", "true");
  if (!has_queues_ || lists_queues(findings_.settings) || lists_queues(findings_.reported_settings)) return;
  if (!has_usable_shares())
    return findings_.notes.skipped("queue tree", "in the log, whose capacities are not plain shares");
  for (const std::string& path : unpreemptable_) {
    if (preempts_) queues_.set(queue_key(path, "disable_preemption"), "true");
  }
  findings_.logged_settings.override_with(queues_);
  findings_.notes.assumed(
      "the queues that the log shows at start-up, in FIFO order: add capacity-scheduler.xml for the rest");
}

}  // namespace fairway
