#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/config/properties/properties.h"
#include "scheduler/config/queues/queue_config.h"
#include "scheduler/config/queues/queue_context.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// Hadoop properties resolved into queues, and what each is due of a cluster.
class QueueTree {
 public:
  static constexpr std::size_t kMaxQueues = 200'000;
  static constexpr int kMaxDepth = 100;

  /// Throws `InputError` for a config that Hadoop would refuse to start with.
  QueueTree(const Properties& properties, const ResourceTypes& types, const std::vector<Partition>& partitions,
            const Release& release = {});

  [[nodiscard]] const SchedulerConfig& scheduler() const { return context_.scheduler; }
  [[nodiscard]] const QueueContext& context() const { return context_; }
  /// Indexed by `QueueId`; a parent comes before its children. Adding a queue invalidates references.
  [[nodiscard]] const std::vector<QueueConfig>& queues() const { return queues_; }
  /// By full path, or by short name where that is unambiguous.
  [[nodiscard]] std::optional<QueueId> find(std::string_view name) const;
  /// Whether several queues have this short name.
  [[nodiscard]] bool is_ambiguous(std::string_view name) const;

  /// Works out every share and application limit for the partitions' present totals.
  void resize(const std::vector<Partition>& partitions);

  // The steps that refreshes and auto-created queues are made of. Those that read properties throw `InputError`.

  /// Only the root's subtree as `context` configures it, not yet sized. `stays_parent` names queues that are parents
  /// even without children.
  QueueTree(QueueContext context, const std::function<bool(std::string_view path)>& stays_parent);
  void set_context(QueueContext context) { context_ = std::move(context); }
  [[nodiscard]] QueueConfig& edit(QueueId id) { return queues_[id]; }
  /// Makes `queue` the last child of its parent.
  QueueId attach(QueueConfig queue);
  /// Takes the queue and all below it out of the tree. Their records stay, no longer live.
  void detach(QueueId id);
  /// A child for `parent` that is configured but not attached.
  [[nodiscard]] QueueConfig make_queue(QueueId parent, const std::string& name, QueueKind kind, bool is_leaf) const;
  /// Reads the queue's properties again, except for its state.
  void configure(QueueConfig& queue) const;
  /// Works out the shares below `top`, and in the legacy mode its own too.
  void update_shares(QueueId top);
  /// Does for leaves of one parent what `update_shares` did for their siblings while they were dormant.
  void catch_up(std::span<const QueueId> leaves);
  void update_app_limits(QueueConfig& leaf) const;
  /// Copies the queue's `capacities` into its `shares`.
  void publish(QueueId id);

 private:
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  template <class Value>
  using ByName = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

  void add_configured(QueueId parent, const std::string& name, int depth,
                      const std::function<bool(std::string_view)>& stays_parent);
  void check_name_is_free(QueueId parent, const std::string& name) const;
  [[nodiscard]] float share_for_app_limit(const QueueConfig& leaf) const;

  QueueContext context_;
  std::vector<QueueConfig> queues_;
  ByName<QueueId> by_path_;
  ByName<std::set<std::string>> paths_by_name_;
};

}  // namespace fairway
