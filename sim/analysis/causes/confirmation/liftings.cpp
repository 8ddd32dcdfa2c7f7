#include "sim/analysis/causes/confirmation/liftings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "scheduler/advice/remedies.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/config_view.h"
#include "scheduler/policies.h"
#include "sim/scenario/change/scenario_change.h"
#include "sim/scenario/change/workload_rewrite.h"

namespace fairway {
namespace {

constexpr int kTopPriority = 1'000'000;
constexpr Millis kHeartbeatSpeedUp = 10;

/// Pooling would leave an event or a strict ask without its node.
bool depends_on_single_nodes(const Scenario& scenario) {
  const auto is_about_nodes = [](const ScenarioEvent& event) {
    return !event.remove_nodes.empty() || !event.add_nodes.empty() || !event.devices.empty();
  };
  for (std::uint32_t index = 0; index < scenario.workload->size(); ++index) {
    const auto is_strict = [](const StageSpec& stage) { return !stage.request.relax; };
    if (std::ranges::any_of(scenario.workload->app(index).stages, is_strict)) return true;
  }
  return std::ranges::any_of(scenario.events, is_about_nodes);
}

}  // namespace

std::optional<Scenario> Liftings::without(Cause cause) const {
  switch (cause) {
    case Cause::kBorrowed:
      return with_setting(others_held_to_guarantee());
    case Cause::kOrder:
      return with_app_first();
    case Cause::kFragmentation:
      return with_pooled_nodes();
    case Cause::kClusterFull:
      return with_twice_the_nodes();
    case Cause::kHeartbeat: {
      if (!policy_named(scenario_.policy).has_heartbeats) return {};
      Scenario quicker = scenario_;
      quicker.heartbeat_ms = std::max<Millis>(1, scenario_.heartbeat_ms / kHeartbeatSpeedUp);
      return quicker;
    }
    default:
      return with_setting(raised_limit(cause));
  }
}

std::optional<Scenario> Liftings::without_any_limit() const {
  Setting setting;
  for (const Cause limit : {Cause::kAmLimit, Cause::kMaxParallelApps, Cause::kUserLimit, Cause::kQueueMaximum}) {
    setting.merge(raised_limit(limit));
  }
  return with_setting(setting);
}

Setting Liftings::heeded(const Setting& setting) const {
  const PolicyDescription& policy = policy_named(scenario_.policy);
  return heeded_changes(policy, ConfigView{scenario_.properties, policy.own_settings}, setting);
}

std::optional<Scenario> Liftings::with_setting(const Setting& setting) const {
  const Setting changes = heeded(setting);
  if (changes.empty()) return {};
  return changed(scenario_, ScenarioChange::of(changes));
}

Setting Liftings::raised_limit(Cause cause) const {
  const ConfigView config{scenario_.properties};
  const std::string& leaf = waits_.queue;
  if (cause == Cause::kAmLimit) return {{config.key(leaf, "maximum-am-resource-percent"), "1"}};
  if (cause == Cause::kUserLimit) {
    return {{config.key(leaf, "user-limit-factor"), "1000"}, {config.key(leaf, "minimum-user-limit-percent"), "100"}};
  }
  Setting setting;
  const auto raise = [&](const std::string& key, const std::string& value) {
    if (config.has(config.key_in_force(key))) setting[key] = value;
  };
  for (std::string_view queue = leaf; !queue.empty(); queue = parent_of(queue)) {
    if (cause == Cause::kMaxParallelApps) raise(config.key(queue, "max-parallel-apps"), std::to_string(INT32_MAX));
    if (cause == Cause::kQueueMaximum) raise(config.key(queue, "maximum-capacity"), "100");
  }
  return setting;
}

Setting Liftings::others_held_to_guarantee() const {
  const ConfigView config{scenario_.properties};
  Setting setting;
  for (const QueueSummary& queue : waits_.queues) {
    if (queue.parent == kNoId || !queue.live || is_within(waits_.queue, queue.path)) continue;
    const QueueSummary& parent = waits_.queues[queue.parent];
    if (!is_within(waits_.queue, parent.path) || !config.has_queue(queue.path)) continue;
    for (PartitionId partition = 0; partition < queue.shares.size(); ++partition) {
      const auto of_parent = static_cast<double>(parent.shares[partition].guaranteed.memory_mib());
      if (of_parent <= 0) continue;
      const std::string& label = waits_.partitions[partition].label;
      const double percent = 100 * static_cast<double>(queue.shares[partition].guaranteed.memory_mib()) / of_parent;
      // Hadoop refuses a maximum that rounding has put just below the capacity.
      setting[queue_key(queue.path, "maximum-capacity", label)] =
          spell_number(config.stated_number(queue_key(queue.path, "capacity", label)).value_or(percent));
    }
  }
  return setting;
}

Scenario Liftings::with_app_first() const {
  const ConfigView config{scenario_.properties};
  const std::string top = std::to_string(kTopPriority);
  Setting setting{{config.key(waits_.queue, "ordering-policy"), "fifo"},
                  {"yarn.cluster.max-application-priority", top}};
  for (std::string_view queue = waits_.queue; queue != "root"; queue = parent_of(queue)) {
    setting[config.key(queue, "priority")] = top;
    setting[config.key(parent_of(queue), "ordering-policy")] = "priority-utilization";
  }
  Scenario first = with_setting(setting).value_or(scenario_);
  // The priorities of the other apps stay within the cluster's limit, which is raised for this one alone.
  const auto limit = static_cast<int>(config.number("yarn.cluster.max-application-priority"));
  const bool is_limited = policy_named(scenario_.policy).has_user_limits;
  WorkloadRewrite rewrite{first};
  for (std::uint32_t index = 0; index < scenario_.workload->size(); ++index) {
    AppSpec app = scenario_.workload->app(index);
    std::optional<int>& priority = app.submission.priority;
    if (priority && is_limited) priority = std::min(*priority, limit);
    if (index == app_) priority = kTopPriority;
    rewrite.add(index, std::move(app));
  }
  rewrite.finish();
  return first;
}

std::optional<Scenario> Liftings::with_pooled_nodes() const {
  if (depends_on_single_nodes(scenario_)) return {};
  std::map<std::pair<std::string, std::string>, NodeSpec> pools;
  for (const NodeSpec& node : scenario_.nodes) {
    const NodeSpec pool{.name = node.name, .label = node.label, .gpu_model = node.gpu_model};
    pools.try_emplace({node.label, node.gpu_model}, pool).first->second.size += node.size;
  }
  if (pools.size() == scenario_.nodes.size()) return {};
  Scenario pooled = scenario_;
  pooled.nodes.clear();
  for (auto& entry : pools) pooled.nodes.push_back(std::move(entry.second));
  // The scheduler is offered a node as often as before.
  pooled.heartbeat_ms = std::max<Millis>(1, scenario_.heartbeat_ms * std::ssize(pools) / std::ssize(scenario_.nodes));
  return pooled;
}

Scenario Liftings::with_twice_the_nodes() const {
  Scenario doubled = scenario_;
  for (NodeSpec twin : scenario_.nodes) {
    twin.name += " twin";
    doubled.nodes.push_back(std::move(twin));
  }
  return doubled;
}

std::string_view describe_lifting(Cause cause) {
  switch (cause) {
    case Cause::kAmLimit:
      return "with no limit on masters";
    case Cause::kMaxParallelApps:
      return "with no limit on parallel apps";
    case Cause::kUserLimit:
      return "with no user limit";
    case Cause::kQueueMaximum:
      return "with no maximum on its queue";
    case Cause::kBorrowed:
      return "with the other queues held to their guarantees";
    case Cause::kOrder:
      return "with this app served first";
    case Cause::kFragmentation:
      return "with the nodes pooled into one";
    case Cause::kHeartbeat:
      return "with ten times the heartbeats";
    default:
      return "with twice the nodes";
  }
}

}  // namespace fairway
