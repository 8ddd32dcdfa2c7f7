#include <cmath>
#include <set>

#include <fmt/format.h>

#include "sim/analysis/check/rules.h"

namespace fairway {
namespace {

/// The extent's memory, as a part of `base`'s. Empty if one is known only as an amount, and the other as a fraction.
std::optional<double> memory_ratio(const Extent& extent, const Extent& base) {
  if (extent.fraction && base.fraction)
    return *base.fraction > 0 ? std::optional{*extent.fraction / *base.fraction} : std::nullopt;
  if (!extent.amount || !base.amount) return {};
  return static_cast<double>(extent.amount->memory_mib()) / static_cast<double>(base.amount->memory_mib());
}

class LimitChecker {
 public:
  LimitChecker(const CheckedConfig& checked, Findings& findings)
      : checked_{checked}, config_{checked.config}, types_{checked.report.types}, findings_{findings} {}

  void check(const PartitionLimits& partition, const QueueLimits& queue) {
    if (queue.is_stopped) return;
    check_truncation(partition, queue, queue.guaranteed, "capacity", "guarantee");
    check_truncation(partition, queue, queue.maximum, "maximum-capacity", "maximum");
    const std::optional<QueueId> id = checked_.tree.find(queue.path);
    if (!queue.leaf || !id) return;
    const QueueConfig& settings = checked_.tree.queues()[*id];
    if (leaves_seen_.insert(queue.path).second) {
      check_app_limits(queue, *queue.leaf);
      check_master_fraction(settings);
    }
    check_reach(partition, queue, *queue.leaf, settings);
  }

  void report_default_reach() {
    if (held_by_defaults_.empty()) return;
    const std::size_t others = held_by_defaults_.size() - 1;
    const std::string key = queue_key(*held_by_defaults_.begin(), "user-limit-factor");
    add(FindingKind::kUnreachableMaximum, key,
        fmt::format("with the default user-limit-factor of 1, one user stops at the guarantee of {}{}, however idle "
                    "the cluster is",
                    *held_by_defaults_.begin(), others == 0 ? "" : fmt::format(" (and likewise in {} more)", others)),
        fmt::format("to let one user borrow, raise {}, or {}user-limit-factor for all queues; -1 lifts the limit", key,
                    kCapacityPrefix));
  }

 private:
  void add(FindingKind kind, const std::string& key, std::string cause, std::string fix) {
    findings_.push_back({kind, key, {config_.origin(key), std::move(cause), std::move(fix)}});
  }

  void check_truncation(const PartitionLimits& partition, const QueueLimits& queue, const Extent& extent,
                        std::string_view property, std::string_view noun) {
    const std::string key = queue_key(queue.path, property, partition.label);
    // Amounts are as their author wrote them; only parts of a whole are rounded.
    if (!partition.total || !extent.amount || !config_.has(key) || !(config_.number(key) > 0)) return;
    if (!checked_.report.counts_every_resource || extent.amount->memory_mib() == 0) return;
    for (std::size_t type = kVcores; type < types_.size(); ++type) {
      const std::int64_t total = (*partition.total)[type];
      if (total == 0 || (*extent.amount)[type] > 0) continue;
      add(FindingKind::kZeroLimit, key,
          fmt::format("the {} of {} is {:.3g}% of {}, which truncates to {}", noun, describe_queue(queue, partition),
                      extent.fraction.value_or(0) * 100, types_.describe(type, total), types_.describe(type, 0)),
          fmt::format("raise {} until the queue has {:.3g}% of the whole, or give it as amounts", key,
                      std::ceil(1000.0 * static_cast<double>(types_.scale(type)) / static_cast<double>(total)) / 10));
    }
  }

  void check_app_limits(const QueueLimits& queue, const LeafLimits& leaf) {
    const std::string own = queue_key(queue.path, "maximum-applications");
    if (leaf.max_apps == 0) {
      if (config_.has(own) && config_.number(own) == 0) return;
      add(FindingKind::kZeroLimit, own,
          queue.path + " rejects every app: its part of maximum-applications follows its guarantee, and comes to 0",
          "set " + own);
    } else if (leaf.max_apps_per_user == 0) {
      add(FindingKind::kZeroLimit, config_.key_in_force(queue_key(queue.path, "user-limit-factor")),
          fmt::format("{} rejects every app: one user's part of its {} applications truncates to 0", queue.path,
                      leaf.max_apps.value_or(0)),
          fmt::format("raise {}, or the queue's user-limit-factor or minimum-user-limit-percent", own));
    }
  }

  void check_master_fraction(const QueueConfig& queue) {
    const std::string key = config_.key_in_force(queue_key(queue.path, "maximum-am-resource-percent"));
    const float fraction = queue.max_master_fraction;
    if ((fraction > 0 && fraction < 1) || !master_keys_seen_.insert(key).second) return;
    if (fraction <= 0) {
      add(FindingKind::kZeroLimit, key,
          fmt::format("{} is {}, which leaves masters no room, so apps run one at a time", key, fraction),
          "set it to a fraction between 0 and 1, such as 0.2");
    } else {
      add(FindingKind::kMastersUnlimited, key,
          fmt::format("{} is {}, which means {:g}%: masters can fill the queue, and then no task starts", key, fraction,
                      fraction * 100),
          fmt::format("set it to a fraction below 1, such as {:g}",
                      fraction > 1 && fraction < 100 ? fraction / 100 : 0.5F));
    }
  }

  void check_reach(const PartitionLimits& partition, const QueueLimits& queue, const LeafLimits& leaf,
                   const QueueConfig& settings) {
    constexpr double kNearEnough = 0.95;
    const std::optional<double> reach = memory_ratio(leaf.one_user, queue.maximum);
    const std::optional<double> guaranteed = memory_ratio(queue.guaranteed, queue.maximum);
    if (!reach || !guaranteed || *reach >= kNearEnough || *guaranteed <= 0) return;
    const std::string factor_key = queue_key(queue.path, "user-limit-factor");
    const std::string maximum_key = queue_key(queue.path, "maximum-capacity", partition.label);
    if (!config_.has(maximum_key)) {
      // A factor beside no maximum is a choice, and contradicts nothing.
      if (!config_.has(config_.key_in_force(queue_key(queue.path, "user-limit-factor"))))
        held_by_defaults_.insert(queue.path);
      return;
    }
    // Ambari and its like write out both defaults for every queue.
    if (config_.stated_number(maximum_key) == 100.0 && settings.user_limit_factor == 1) {
      held_by_defaults_.insert(queue.path);
      return;
    }
    const std::string cause = fmt::format("{} may grow to {}, but with a user-limit-factor of {} one user stops at {}",
                                          describe_queue(queue, partition), describe_memory(queue.maximum, types_),
                                          settings.user_limit_factor, describe_memory(leaf.one_user, types_));
    const double needed = std::ceil(10 / *guaranteed - 0.01) / 10;
    findings_.push_back({FindingKind::kUnreachableMaximum,
                         factor_key,
                         {config_.origin(config_.has(factor_key) ? factor_key : maximum_key), cause,
                          fmt::format("to let one user reach it, set {} to {:g}", factor_key, needed)}});
  }

  const CheckedConfig& checked_;
  const ConfigView& config_;
  const ResourceTypes& types_;
  Findings& findings_;
  std::set<std::string> leaves_seen_;
  std::set<std::string> master_keys_seen_;
  std::set<std::string> held_by_defaults_;
};

}  // namespace

void find_in_limits(const CheckedConfig& checked, Findings& findings) {
  LimitChecker checker{checked, findings};
  for (const PartitionLimits& partition : checked.report.partitions) {
    for (const QueueLimits& queue : partition.queues) checker.check(partition, queue);
  }
  checker.report_default_reach();
}

}  // namespace fairway
