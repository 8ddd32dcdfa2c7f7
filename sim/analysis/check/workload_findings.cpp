#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "sim/analysis/check/rules.h"
#include "sim/analysis/measures/queue_names.h"

namespace fairway {
namespace {

/// The tasks of one stage that ask for no label, as they would run if nothing waited.
struct TaskBatch {
  std::int64_t memory_mib = 0;
  std::int64_t count = 0;
  Millis from = 0;
  Millis to = 0;
};

/// One pass over the apps.
struct WorkloadSurvey {
  explicit WorkloadSurvey(const Workload& workload) {
    for (std::uint32_t index = 0; index < workload.size(); ++index) add(workload.app(index));
  }

  struct Demand {
    std::int64_t masters_mib = 0;
    std::int64_t all_mib = 0;
  };

  std::set<std::string> labels;
  std::set<std::string> users;
  std::vector<TaskBatch> batches;
  std::map<std::int64_t, std::int64_t> tasks_by_mib;
  std::map<std::string, std::map<Millis, Demand>> changes_by_queue;
  Resources all_tasks;

 private:
  void add(const AppSpec& app) {
    users.insert(app.submission.user);
    labels.insert(app.submission.label.value_or(""));
    Millis end = std::min(kForever, app.submit + app.master_duration);
    std::int64_t widest_mib = 0;
    for (const StageSpec& stage : app.stages) {
      const std::int64_t mib = stage.request.size.memory_mib();
      labels.insert(stage.request.label.value_or(""));
      end = std::max(end, std::min(kForever, app.submit + stage.duration));
      widest_mib = std::max(widest_mib, mib * stage.count);
      tasks_by_mib[mib] += stage.count;
      all_tasks += stage.request.size;
      if (stage.after.empty() && !stage.request.label && !app.submission.label) {
        batches.push_back({mib, stage.count, app.submit, std::min(kForever, app.submit + stage.duration)});
      }
    }
    if (!app.submission.master) return;
    labels.insert(app.submission.master->label.value_or(""));
    const std::int64_t master_mib = app.submission.master->size.memory_mib();
    for (const auto& [time, sign] : {std::pair{app.submit, 1}, {end, -1}}) {
      Demand& change = changes_by_queue[app.submission.queue][time];
      change = {change.masters_mib + sign * master_mib, change.all_mib + sign * (master_mib + widest_mib)};
    }
  }
};

class WorkloadChecker {
 public:
  WorkloadChecker(const Scenario& scenario, const CheckedConfig& checked, Findings& findings)
      : scenario_{scenario},
        checked_{checked},
        config_{checked.config},
        survey_{*scenario.workload},
        findings_{findings} {
    std::map<std::int64_t, std::int64_t> nodes_by_mib;
    for (const NodeSpec& node : scenario.nodes) nodes_by_mib[node.size.memory_mib()] += node.label.empty() ? 1 : 0;
    std::tie(node_mib_, node_count_) =
        *std::ranges::max_element(nodes_by_mib, {}, [](const auto& kind) { return kind.second; });
  }

  void check() {
    find_idle_labels();
    find_master_limits();
    find_blocking_reservations();
    find_rounding_up();
    find_spare_resource();
  }

 private:
  void add(FindingKind kind, const std::string& key, std::string cause, std::string fix) {
    findings_.push_back({kind, key, {config_.origin(key), std::move(cause), std::move(fix)}});
  }

  [[nodiscard]] std::string memory(std::int64_t mib) const { return scenario_.types.describe(kMemory, mib); }

  void find_idle_labels() {
    for (const Partition& partition : checked_.report.starting.partitions) {
      const std::string& label = partition.label;
      const auto is_default = [&](const QueueConfig& queue) { return queue.default_label == label; };
      if (label.empty() || partition.shared || partition.total.is_zero() || survey_.labels.contains(label)) continue;
      if (std::ranges::any_of(checked_.tree.queues(), is_default) ||
          checked_.tree.scheduler().default_master_label == label)
        continue;
      add(FindingKind::kIdleLabel, queue_key("root", "capacity", label),
          fmt::format("the nodes labelled {} ({}) stand idle: the label is exclusive, and no app asks for it", label,
                      memory(partition.total.memory_mib())),
          "have apps ask for the label, make it a queue's default-node-label-expression, or make it non-exclusive");
    }
  }

  void find_master_limits() {
    for (const auto& [name, changes] : survey_.changes_by_queue) {
      const std::vector<QueueSummary>& queues = checked_.report.starting.queues;
      const auto leaf = std::ranges::find_if(
          queues, [&name = name](const QueueSummary& queue) { return queue.is_leaf && names_queue(name, queue.path); });
      if (leaf == queues.end()) continue;
      const QueueSummary::Share& share = leaf->shares[kDefaultPartition];
      WorkloadSurvey::Demand demand;
      std::int64_t most_mib = 0;
      for (const auto& [time, change] : changes) {
        const bool has_company =
            demand.masters_mib > 0 || change.masters_mib > checked_.report.master_size.memory_mib();
        demand = {demand.masters_mib + change.masters_mib, demand.all_mib + change.all_mib};
        if (has_company && demand.all_mib <= share.guaranteed.memory_mib())
          most_mib = std::max(most_mib, demand.masters_mib);
      }
      if (most_mib <= std::max(share.master_limit.memory_mib(), checked_.report.master_size.memory_mib())) continue;
      const std::string key = queue_key(leaf->path, "maximum-am-resource-percent");
      add(FindingKind::kMasterLimit, config_.key_in_force(key),
          fmt::format("the apps of {} would fit its guarantee together, but their masters need {} against a limit of "
                      "{}, so some wait beside idle room",
                      leaf->path, memory(most_mib), memory(share.master_limit.memory_mib())),
          fmt::format(
              "set {} to {:g}", key,
              std::ceil(20.0 * static_cast<double>(most_mib) / static_cast<double>(share.guaranteed.memory_mib())) /
                  20));
    }
  }

  /// Tasks that take over half of most nodes leave scraps, which a larger task then reserves.
  void find_blocking_reservations() {
    constexpr int kMostResidentsTried = 20;
    int tried = 0;
    for (const TaskBatch& resident : survey_.batches) {
      const std::int64_t scrap = node_mib_ - resident.memory_mib;
      if (scrap <= 0 || 2 * scrap >= node_mib_ || resident.count < node_count_ || ++tried > kMostResidentsTried)
        continue;
      const TaskBatch* large = nullptr;
      const TaskBatch* small = nullptr;
      for (const TaskBatch& other : survey_.batches) {
        if (&other == &resident || other.from < resident.from || other.from >= resident.to) continue;
        if (other.memory_mib <= scrap) small = &other;
        if (other.memory_mib > scrap && other.memory_mib <= node_mib_ && 2 * other.count >= node_count_) large = &other;
      }
      if (large == nullptr || small == nullptr) continue;
      add(FindingKind::kBlockingReservations, scheduler_key("reservations-continue-look-all-nodes"),
          fmt::format("tasks of {} leave {} free on each node; tasks of {} reserve those nodes, and so keep out the "
                      "tasks of {} that would fit",
                      memory(resident.memory_mib), memory(scrap), memory(large->memory_mib), memory(small->memory_mib)),
          "give the small tasks a queue with a guarantee and cap the other's maximum-capacity, or choose sizes that "
          "fill a node");
      return;
    }
  }

  void find_rounding_up() {
    const std::int64_t step = checked_.tree.scheduler().minimum_allocation.memory_mib();
    const std::int64_t all = std::accumulate(survey_.tasks_by_mib.begin(), survey_.tasks_by_mib.end(), std::int64_t{0},
                                             [](std::int64_t sum, const auto& size) { return sum + size.second; });
    for (const auto& [asked, count] : survey_.tasks_by_mib) {
      const std::int64_t granted = (asked + step - 1) / step * step;
      if (asked == 0 || 4 * count < all) continue;
      for (const std::int64_t room : {node_mib_, node_mib_ - checked_.report.master_size.memory_mib()}) {
        if (room / granted >= room / asked || count <= room / granted) continue;
        add(FindingKind::kRoundingUp, "yarn.scheduler.minimum-allocation-mb",
            fmt::format("tasks ask for {} MiB and are given {}, so a node of {} holds {} of them{} where {} would fit",
                        asked, granted, memory(node_mib_), room / granted, room == node_mib_ ? "" : " beside a master,",
                        room / asked),
            fmt::format("set yarn.scheduler.minimum-allocation-mb to {}, or ask for a multiple of {}",
                        std::gcd(asked, step), step));
        break;
      }
    }
  }

  void find_spare_resource() {
    const std::string key = preemption_key("intra-queue-preemption.conservative-drf");
    const bool acts = preemption_is_on(config_) && config_.flag(preemption_key("intra-queue-preemption.enabled"));
    if (!acts || !checked_.report.counts_every_resource || !config_.flag(key) || survey_.users.size() < 2) return;
    Resources total;
    for (const NodeSpec& node : scenario_.nodes) total += node.size;
    const auto share = [&](std::size_t type) {
      return static_cast<double>(survey_.all_tasks[type]) / static_cast<double>(total[type]);
    };
    const bool are_vcores_spare = 2 * share(kVcores) < share(kMemory);
    if (!are_vcores_spare && 2 * share(kMemory) >= share(kVcores)) return;
    add(FindingKind::kTimidPreemption, key,
        fmt::format("these tasks never use up the {}, and preemption between users spares whoever is under the user "
                    "limit in any one resource",
                    are_vcores_spare ? "vcores" : "memory"),
        "set " + key + " to false");
  }

  const Scenario& scenario_;
  const CheckedConfig& checked_;
  const ConfigView& config_;
  WorkloadSurvey survey_;
  Findings& findings_;
  // Of the commonest kind of unlabelled node.
  std::int64_t node_mib_ = 0;
  std::int64_t node_count_ = 0;
};

}  // namespace

void find_in_workload(const Scenario& scenario, const CheckedConfig& checked, Findings& findings) {
  WorkloadChecker{scenario, checked, findings}.check();
}

}  // namespace fairway
