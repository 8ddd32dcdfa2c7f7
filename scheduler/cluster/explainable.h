#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scheduler/cluster/cause.h"
#include "scheduler/resource/resources.h"

namespace fairway {

class Policy;

/// How one app competes for room.
struct Contender {
  enum class Order : std::uint8_t { kUnknown, kFirstCome, kFair };

  StageIndex stage = kMasterStage;  ///< Its first unmet ask.
  Resources size;                   ///< Of one container of that ask, as it would be granted.
  PartitionId partition = kDefaultPartition;
  bool is_admitted = true;
  bool may_preempt = false;  ///< Room that its queue is owed is taken back for it.

  Order order = Order::kUnknown;   ///< Of the apps in its leaf.
  std::string_view order_setting;  ///< What chooses that order, if anything does.
  int priority = 0;
  /// Its user gets no further container while holding a larger share of the cluster than this.
  std::optional<Resources> user_limit;
};

/// Whether a `Reason` needs its words, which cost more than its cause.
enum class Detail : std::uint8_t { kCauseOnly, kWithWords };

/// What a policy may offer beside `Policy::explain` to an observer that follows waits through a whole run.
class Explainable {
 public:
  virtual ~Explainable() = default;

  /// As `explain` for each of these apps, which have unmet asks, but with the work shared.
  /// Empty if the policy has no such shortcut.
  [[nodiscard]] virtual std::vector<Reason> explain_all(std::span<const AppId> /*apps*/, Detail /*detail*/) const {
    return {};
  }

  /// Corrects and completes what the ledger tells of a live app, which may have no unmet ask.
  virtual void describe_contender(AppId /*app*/, Contender& /*contender*/) const {}
  [[nodiscard]] virtual bool counts_only_memory() const { return false; }
  /// Higher goes first among its siblings, unless only the lower one is under its guarantee.
  [[nodiscard]] virtual int queue_priority(QueueId /*queue*/) const { return 0; }
  /// What keeps preemption from giving the app the room that the leaf `holder` has. It may be the app's own leaf.
  [[nodiscard]] virtual std::string explain_preemption(AppId /*app*/, QueueId /*holder*/) const { return {}; }

  /// `watcher` is called after each step that may change a cause although no container starts or ends, such as a
  /// node being reserved. The engine does not hear of those.
  void watch_quiet_changes(std::function<void()> watcher) const { watchers_.push_back(std::move(watcher)); }

 protected:
  [[nodiscard]] bool is_watched() const { return !watchers_.empty(); }
  void tell_watchers() const {
    for (const auto& watcher : watchers_) watcher();
  }

 private:
  // Mutable, because observers get no policy that they could change.
  mutable std::vector<std::function<void()>> watchers_;
};

/// One answer for each of these apps, which have unmet asks. It is empty where the policy has none.
std::vector<std::optional<Reason>> explain_each(const Policy& policy, std::span<const AppId> apps, Detail detail);

}  // namespace fairway
