#include "scheduler/config/queues/queue_refresh.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "scheduler/config/admission/queue_mapping.h"
#include "scheduler/config/auto_queues/managed_queues.h"
#include "scheduler/config/auto_queues/queue_templates.h"
#include "scheduler/config/properties/scheduler_settings.h"
#include "scheduler/config/queues/sibling_rules.h"

namespace fairway {
namespace {

QueueTree parse_beside(const QueueTree& running, const Properties& properties) {
  QueueContext context = running.context();
  context.scheduler = reread_scheduler_settings(properties, context.types, context.scheduler);
  context.read(std::make_shared<const Properties>(properties));
  return {std::move(context), [&](std::string_view path) {
            const std::optional<QueueId> old = running.find(path);
            return old && running.queues()[*old].kind == QueueKind::kDynamic && !running.queues()[*old].is_leaf;
          }};
}

/// Brings the running tree in line with a newly parsed one, from the top down. A refusal leaves it half done.
class Refresh {
 public:
  Refresh(QueueTree& tree, const Properties& properties, const QueueLoad& load)
      : tree_{tree}, parsed_{parse_beside(tree, properties)}, load_{load} {}

  void run(const std::function<void()>& reloaded) {
    for (QueueId id = 0; id < tree_.queues().size(); ++id) {
      QueueConfig& queue = tree_.edit(id);
      if (queue.state == QueueState::kDraining && load_.app_count(id) == 0) queue.state = QueueState::kStopped;
      if (queue.live && queue.kind != QueueKind::kManagedLeaf && queue.kind != QueueKind::kPlanLeaf)
        check_change(queue);
    }
    tree_.set_context(parsed_.context());
    update(kRootQueue, &parsed_.queues()[kRootQueue]);
    if (tree_.context().has(Difference::kAdmitsDuringRefresh)) {
      for (QueueId id = 0; id < tree_.queues().size(); ++id) tree_.publish(id);
      reloaded();
    }
    tree_.update_shares(kRootQueue);
    check_mapping_rules(tree_);
  }

 private:
  void check_change(const QueueConfig& old) const {
    const PropertyReader own = parsed_.context().queue(old.path);
    const std::string stop_first = fmt::format("set {} to STOPPED", own.key("state"));
    const std::optional<QueueId> id = parsed_.find(old.path);
    if (!id) {
      if (old.state == QueueState::kStopped || old.kind == QueueKind::kDynamic || own.text("state") == "STOPPED")
        return;
      throw InputError{parsed_.context().queue(tree_.queues()[old.parent].path).origin("queues"),
                       fmt::format("{} cannot be removed while it is {}", old.path,
                                   old.state == QueueState::kRunning ? "running" : "draining"),
                       stop_first};
    }
    const QueueConfig& next = parsed_.queues()[*id];
    if (!old.is_leaf && (old.kind == QueueKind::kManagedParent) != (next.kind == QueueKind::kManagedParent)) {
      own.refuse("auto-create-child-queue.enabled", "a refresh cannot switch that for an existing parent");
    }
    if (old.kind == QueueKind::kPlan && next.kind != QueueKind::kPlan && !next.is_leaf) {
      own.refuse("reservable", "a refresh cannot give children to a reservable queue");
    }
    if (old.is_leaf && !next.is_leaf && old.state != QueueState::kStopped && next.state != QueueState::kStopped) {
      throw InputError{own.origin("queues"),
                       fmt::format("the leaf {} cannot become a parent until it is stopped", old.path), stop_first};
    }
  }

  /// `next` is null for an auto-created queue that the config does not list.
  void update(QueueId id, const QueueConfig* next) {
    QueueConfig& queue = tree_.edit(id);
    if (next != nullptr) queue.kind = next->kind;
    if (queue.kind == QueueKind::kManagedParent) {
      update_managed_parent(id);
      return;
    }
    if (queue.is_leaf && next != nullptr && !queue.maximum_allocation.fits_in(next->maximum_allocation)) {
      refuse_smaller_allocation(queue, *next);
    }
    reread(id);
    if (!queue.is_leaf) update_children(id, next != nullptr ? next->children : std::vector<QueueId>{});
  }

  [[noreturn]] void refuse_smaller_allocation(const QueueConfig& old, const QueueConfig& next) const {
    std::size_t type = 0;
    while (old.maximum_allocation[type] <= next.maximum_allocation[type]) ++type;
    const ResourceTypes& types = tree_.context().types;
    throw InputError{{},
                     fmt::format("a refresh cannot lower the maximum allocation of {} to {}", old.path,
                                 types.describe(type, next.maximum_allocation[type])),
                     "restart the ResourceManager instead"};
  }

  void update_children(QueueId id, const std::vector<QueueId>& listed) {
    std::map<std::string, QueueId> unlisted;
    for (const QueueId child : std::vector{tree_.queues()[id].children}) {
      const auto [entry, is_new] = unlisted.try_emplace(tree_.queues()[child].path, child);
      if (!is_new) replace(std::exchange(entry->second, child), child);
    }
    for (const QueueId child : listed) {
      const QueueConfig& next = parsed_.queues()[child];
      if (parsed_.find(next.path) != child) continue;  // Listed twice.
      const auto old = unlisted.extract(next.path);
      if (old.empty()) {
        adopt(next, id);
      } else if (tree_.queues()[old.mapped()].is_leaf != next.is_leaf) {
        replace(old.mapped(), adopt(next, id));
      } else {
        update(old.mapped(), &next);
      }
    }
    for (const auto& [path, child] : unlisted) {
      if (tree_.queues()[child].kind == QueueKind::kDynamic) {
        update(child, nullptr);
      } else {
        tree_.detach(child);
      }
    }
    if (tree_.queues()[id].kind != QueueKind::kPlan) check_children(tree_.context(), tree_.queues(), id);
  }

  /// The newer of two siblings takes the older one's place in the order.
  void replace(QueueId older, QueueId newer) {
    std::vector<QueueId>& siblings = tree_.edit(tree_.queues()[older].parent).children;
    std::iter_swap(std::ranges::find(siblings, older), std::ranges::find(siblings, newer));
    tree_.detach(older);
  }

  QueueId adopt(const QueueConfig& parsed, QueueId parent) {
    QueueConfig queue = parsed;
    queue.parent = parent;
    queue.children.clear();
    const QueueId id = tree_.attach(std::move(queue));
    for (const QueueId child : parsed.children) adopt(parsed_.queues()[child], id);
    return id;
  }

  void update_managed_parent(QueueId id) {
    QueueConfig& parent = tree_.edit(id);
    const PropertyReader own = tree_.context().queue(parent.path);
    float held = 0;
    for (const QueueId leaf : parent.children) {
      if (tree_.queues()[leaf].kind != QueueKind::kManagedLeaf) {
        own.refuse("queues",
                   "Hadoop cannot refresh a parent that both lists children and has auto-create-child-queue.enabled");
      }
      held += tree_.queues()[leaf].capacities.of(kNoLabel).capacity;
    }
    // Hadoop compares fractions of this parent with a fraction of the one above.
    if (refuses_excess_leaves(tree_, id) && parent.capacities.of(kNoLabel).capacity < held) {
      own.refuse("auto-create-child-queue.fail-on-exceeding-parent-capacity",
                 fmt::format("the capacities of its leaves sum to {:.5g}, more than its own", held * 100));
    }
    read_managed_template(tree_.context(), parent);
    reread(id);
    for (const QueueId leaf : parent.children) {
      reread(leaf);
      reset_managed_leaf(parent, tree_.edit(leaf));
    }
    rebalance_managed_leaves(tree_, id, load_, [](QueueId) {});
  }

  /// Removing the `state` property leaves a queue as it is.
  void reread(QueueId id) {
    QueueConfig& queue = tree_.edit(id);
    tree_.configure(queue);
    queue.acls_apply = true;
    if (queue.state == QueueState::kRunning) {
      if (queue.configured_state == QueueState::kStopped) stop(id);
    } else if (queue.configured_state == QueueState::kRunning) {
      if (id != kRootQueue && tree_.queues()[queue.parent].state != QueueState::kRunning) {
        tree_.context()
            .queue(queue.path)
            .refuse("state", "its parent is not running", "set the parent's state to RUNNING too");
      }
      queue.state = QueueState::kRunning;
    }
  }

  void stop(QueueId id) {
    tree_.edit(id).state = load_.app_count(id) > 0 ? QueueState::kDraining : QueueState::kStopped;
    for (const QueueId child : tree_.queues()[id].children) stop(child);
  }

  QueueTree& tree_;
  const QueueTree parsed_;
  const QueueLoad& load_;
};

std::optional<Diagnostic> try_refresh(
    QueueTree& tree, const Properties& properties, const QueueLoad& load,
    const std::function<void()>& reloaded = [] {}) {
  try {
    Refresh{tree, properties, load}.run(reloaded);
  } catch (const InputError& error) {
    return error.diagnostic();
  }
  return {};
}

}  // namespace

std::optional<Diagnostic> refresh_queues(QueueTree& tree, const Properties& properties, const QueueLoad& load,
                                         const std::function<void()>& reloaded) {
  QueueTree before = tree;
  std::optional<Diagnostic> refusal = try_refresh(tree, properties, load);
  if (!refusal && tree.context().has(Difference::kAdmitsDuringRefresh)) {
    // Once more, now that it is known to succeed: what the scheduler does on the way cannot be undone.
    tree = std::move(before);
    return try_refresh(tree, properties, load, reloaded);
  }
  if (refusal && tree.context().has(Difference::kRefusedRefresh)) {
    tree = std::move(before);
    return refusal;
  }
  // Hadoop undoes a refresh by another, so a queue that it got as far as stopping stays stopped, and one that it
  // removed comes back empty.
  if (refusal && try_refresh(tree, *before.context().properties, load)) {
    tree = std::move(before);
    refusal->cause +=
        ". Hadoop would fail to undo this refresh and stay between the two configs, where a queue may reject every "
        "app; that is not modelled";
  }
  return refusal;
}

}  // namespace fairway
