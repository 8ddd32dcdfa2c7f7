#include <fmt/format.h>

#include <array>

#include "scheduler/volcano/config/conf.h"

namespace fairway::volcano {
namespace {

constexpr PropertyInfo conf_row(std::string_view key, std::string_view default_value, std::string_view meaning,
                                std::string_view values = {}) {
  return {PropertyScope::kWholeKey, key, default_value, Modelling::kModelled, meaning, values};
}

constexpr PropertyInfo queue_row(std::string_view name, std::string_view default_value, std::string_view meaning,
                                 std::string_view values = {}) {
  return {PropertyScope::kAnyQueue, name, default_value, Modelling::kModelled, meaning, values};
}

// The first row that matches a key is its row.
constexpr auto kSettingRows = std::to_array<PropertyInfo>({
    conf_row(kPeriodKey, "1s", "The time from one session to the next."),
    conf_row(kActionsKey, "enqueue, allocate, backfill", "What a session does, in order.",
             "enqueue+allocate+backfill enqueue+allocate+reclaim+backfill enqueue+allocate+preempt+backfill "
             "allocate+backfill allocate+reclaim+backfill allocate+preempt+backfill "
             "allocate+reclaim+preempt+backfill"),
    conf_row(kTiersKey, "priority, gang, conformance; overcommit, drf, predicates, proportion, nodeorder, binpack",
             "The plugins in order, with a semicolon between tiers."),
    conf_row("volcano.gang.enablePreemptable", "false", "Whether preempt spares the pods that a gang needs.",
             "false true"),
    conf_row("volcano.gang.enableReclaimable", "true", "Whether reclaim spares the pods that a gang needs.",
             "false true"),
    conf_row("volcano.drf.enablePreemptable", "false", "Whether preempt may take from a job with a larger share.",
             "false true"),
    conf_row("volcano.capacity.enableHierarchy", "false", "Whether a queue's parents limit it."),
    conf_row("volcano.overcommit.overcommit-factor", "1.2", "How many times the cluster the admitted jobs may claim.",
             "1 1.2 1.5 2 3 5 10"),
    conf_row("volcano.binpack.weight", "1", "How much a full node is preferred.", "0 1 2 5 10 20"),
    conf_row("volcano.binpack.cpu", "1", "The weight of CPU in binpack's score."),
    conf_row("volcano.binpack.memory", "1", "The weight of memory in binpack's score."),
    conf_row("volcano.binpack.resources", "", "The other resources that binpack packs, such as nvidia.com/gpu."),
    conf_row("volcano.binpack.resources.<resource>", "1", "The weight of that resource in binpack's score."),
    conf_row("volcano.nodeorder.leastrequested.weight", "1", "How much an empty node is preferred.", "0 1 2"),
    conf_row("volcano.nodeorder.mostrequested.weight", "0", "How much a node with little free CPU and memory is.",
             "0 1 2"),
    conf_row("volcano.nodeorder.balancedresource.weight", "1", "How much an evenly used node is preferred."),
    conf_row("volcano.nodeorder.<scorer>.weight", "(Volcano's)", "The weight of a score that is equal on all nodes."),
    conf_row("volcano.predicates.predicate.<check>", "true", "Whether that check of a node is made."),
    conf_row("volcano.<plugin>.enableJobOrder", "true", "Whether the plugin orders jobs."),
    conf_row("volcano.<plugin>.enableTaskOrder", "true", "Whether the plugin orders a job's pods."),
    conf_row("volcano.<plugin>.enableQueueOrder", "true", "Whether the plugin orders queues."),
    conf_row("volcano.<plugin>.enableNodeOrder", "true", "Whether the plugin scores nodes."),
    conf_row("volcano.<plugin>.enablePredicate", "true", "Whether the plugin rules nodes out."),
    conf_row("volcano.<plugin>.enableJobEnqueued", "true", "Whether the plugin has a say in admission."),
    conf_row("volcano.<plugin>.enableJobReady", "true", "Whether the plugin says when a job's pods are bound."),
    conf_row("volcano.<plugin>.enableJobPipelined", "true", "Whether the plugin says when evictions are worth it."),
    conf_row("volcano.<plugin>.enableJobStarving", "true", "Whether the plugin says which jobs may evict."),
    conf_row("volcano.<plugin>.enablePreemptable", "true", "Whether the plugin has a say in preempt's victims."),
    conf_row("volcano.<plugin>.enableReclaimable", "true", "Whether the plugin has a say in reclaim's victims."),
    conf_row("volcano.<plugin>.enablePreemptive", "true", "Whether the plugin says which queues may reclaim."),
    conf_row("volcano.<plugin>.enabledOverused", "true", "Whether the plugin passes over a queue that has its share."),
    conf_row("volcano.<plugin>.enabledAllocatable", "true", "Whether the plugin limits what a queue holds."),
    conf_row("volcano.<plugin>.enableHierarchy", "false", "Whether the plugin follows the tree of queues."),
    queue_row("weight", "1", "The queue's share under the proportion plugin.", "1 2 3 4 6 8 12 16"),
    queue_row("priority", "0", "Queues of higher priority are served first.", "0 1 2"),
    queue_row("reclaimable", "true", "Whether reclaim may evict the queue's pods.", "false true"),
    queue_row("deserved.<resource>", "(absent)", "What the queue may reclaim under the capacity plugin."),
    queue_row("guarantee.<resource>", "(absent)", "What no other queue may use."),
    queue_row("capability.<resource>", "(absent)", "The most that the queue may hold."),
});

}  // namespace

std::span<const PropertyInfo> settings_table() { return kSettingRows; }

std::string option_key(std::string_view plugin, std::string_view option) {
  if (option.starts_with(fmt::format("{}.", plugin))) option.remove_prefix(plugin.size() + 1);
  return fmt::format("{}{}.{}", kPrefix, plugin, option);
}

}  // namespace fairway::volcano
