#include "scheduler/config/queues/queue_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "scheduler/config/admission/queue_mapping.h"
#include "scheduler/config/auto_queues/queue_templates.h"
#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/scheduler_settings.h"
#include "scheduler/config/queues/capacity_settings.h"
#include "scheduler/config/queues/queue_settings.h"
#include "scheduler/config/queues/queue_shares.h"
#include "scheduler/config/queues/sibling_rules.h"
#include "scheduler/resource/java_numbers.h"

namespace fairway {
namespace {

/// Hadoop checks its config before any node has joined, when amounts can be compared only type by type.
QueueContext context_without_nodes(const Properties& properties, const ResourceTypes& types, const Release& release) {
  QueueContext context{.types = types, .scheduler = read_scheduler_settings(properties, types, release)};
  context.read(std::make_shared<const Properties>(properties));
  return context;
}

std::vector<std::string> child_names(const PropertyReader& own) {
  std::vector<std::string> names;
  for (const std::string& name : java::split(own.text("queues").value_or(""), ',')) {
    if (name.empty()) continue;
    if (java::trim(name).empty())
      own.refuse("queues", "one of its names is only white space", "remove the comma before it");
    names.emplace_back(java::trim(name));
  }
  return names;
}

QueueState initial_state(const QueueContext& context, const QueueConfig* parent, const QueueConfig& queue) {
  const bool parent_runs = parent == nullptr || parent->state == QueueState::kRunning;
  const std::optional<QueueState> state = queue.configured_state;
  if (state == QueueState::kRunning && !parent_runs) {
    context.queue(queue.path)
        .refuse("state", fmt::format("its parent {} is stopped", parent->path),
                "stop this queue too, or start the parent");
  }
  return state.value_or(parent_runs ? QueueState::kRunning : QueueState::kStopped);
}

}  // namespace

QueueTree::QueueTree(const Properties& properties, const ResourceTypes& types, const std::vector<Partition>& partitions,
                     const Release& release)
    : QueueTree{context_without_nodes(properties, types, release), [](std::string_view) { return false; }} {
  update_shares(kRootQueue);
  check_mapping_rules(*this);
  resize(partitions);
}

QueueTree::QueueTree(QueueContext context, const std::function<bool(std::string_view)>& stays_parent)
    : context_{std::move(context)} {
  add_configured(kNoId, "root", 0, stays_parent);
}

void QueueTree::add_configured(QueueId parent, const std::string& name, int depth,
                               const std::function<bool(std::string_view)>& stays_parent) {
  const std::string path = parent == kNoId ? name : queues_[parent].path + '.' + name;
  const PropertyReader own = context_.queue(path);
  const std::vector<std::string> children = child_names(own);
  const bool is_managed = own.boolean("auto-create-child-queue.enabled", false);
  const bool is_leaf = children.empty() && !is_managed && !enables_dynamic_queues(context_, own) && !stays_parent(path);
  if (is_leaf && parent == kNoId) {
    own.refuse("queues", "the root needs at least one queue",
               "list the top-level queues there, or add capacity-scheduler.xml");
  }
  if (is_leaf && context_.has(Difference::kNoQueuePaths)) check_name_is_free(parent, name);
  if (own.boolean("reservable", false)) {
    if (!is_leaf) own.refuse("reservable", "only a leaf queue can be reservable");
    const QueueId plan = attach(make_queue(parent, name, QueueKind::kPlan, false));
    attach(make_queue(plan, name + "-default", QueueKind::kPlanLeaf, true));
    return;
  }
  if (!children.empty() && (depth >= kMaxDepth || queues_.size() + children.size() >= kMaxQueues)) {
    own.refuse("queues", fmt::format("Fairway takes at most {} queues, in at most {} levels", kMaxQueues, kMaxDepth));
  }

  const QueueId id =
      attach(make_queue(parent, name, is_managed ? QueueKind::kManagedParent : QueueKind::kStatic, is_leaf));
  if (!is_managed && !children.empty() && parent != kNoId) check_vector_types(context_, queues_[id]);
  if (is_managed) read_managed_template(context_, queues_[id]);
  for (const std::string& child : children) add_configured(id, child, depth + 1, stays_parent);
  if (!children.empty()) check_children(context_, queues_, id);
}

void QueueTree::check_name_is_free(QueueId parent, const std::string& name) const {
  const auto paths = paths_by_name_.find(name);
  if (paths == paths_by_name_.end()) return;
  for (const std::string& path : paths->second) {
    if (!queues_[by_path_.at(path)].is_leaf) continue;
    context_.queue(queues_[parent].path)
        .refuse("queues",
                fmt::format("Hadoop {} knows a leaf by its last name alone, and {} has the name {} too",
                            context_.scheduler.release.name(), path, name),
                "rename one of the two");
  }
}

QueueConfig QueueTree::make_queue(QueueId parent, const std::string& name, QueueKind kind, bool is_leaf) const {
  const QueueConfig* above = parent == kNoId ? nullptr : &queues_[parent];
  QueueConfig queue;
  queue.path = above == nullptr ? name : above->path + '.' + name;
  queue.name = name;
  queue.kind = kind;
  queue.parent = parent;
  queue.is_leaf = is_leaf;
  queue.acls_apply = kind != QueueKind::kDynamic && kind != QueueKind::kManagedLeaf;
  configure(queue);
  queue.state = initial_state(context_, above, queue);
  return queue;
}

void QueueTree::configure(QueueConfig& queue) const {
  const QueueConfig* parent = queue.parent == kNoId ? nullptr : &queues_[queue.parent];
  const std::string_view parent_path = parent == nullptr ? std::string_view{} : parent->path;
  const Properties overrides = template_overrides(context_, parent_path, queue);
  const Properties none;
  const bool has_template_alone =
      queue.kind == QueueKind::kManagedLeaf && context_.has(Difference::kTemplateHidesGlobals);
  const PropertyReader own =
      PropertyReader::of_queue(has_template_alone ? none : *context_.properties, queue.path, &overrides);
  read_capacities(context_, own, configured_labels(context_, parent_path, queue), parent, queue);
  read_queue_settings(context_, own, parent, queue);
  // Hadoop never reads such a leaf's limit on masters, so it runs one app at a time.
  if (queue.kind == QueueKind::kPlanLeaf) queue.capacities.find_or_add(kNoLabel).max_master_fraction = 0;
}

QueueId QueueTree::attach(QueueConfig queue) {
  const auto id = static_cast<QueueId>(queues_.size());
  if (queue.parent != kNoId) {
    QueueConfig& parent = queues_[queue.parent];
    parent.children.push_back(id);
    if (!parent.children_with_dormant.empty()) parent.children_with_dormant.push_back(id);
    queue.sibling_rank = id;
  }
  by_path_[queue.path] = id;
  paths_by_name_[queue.name].insert(queue.path);
  queues_.push_back(std::move(queue));
  return id;
}

void QueueTree::detach(QueueId id) {
  QueueConfig& queue = queues_[id];
  while (!queue.children.empty()) detach(queue.children.back());
  std::vector<QueueId>& siblings = queues_[queue.parent].children;
  siblings.erase(std::ranges::find(siblings.rbegin(), siblings.rend(), id).base() - 1);
  std::erase(queues_[queue.parent].children_with_dormant, id);
  queues_[queue.parent].children_weighed = 0;
  queue.live = false;
  // A newer queue may have taken over the path.
  if (const auto entry = by_path_.find(queue.path); entry != by_path_.end() && entry->second == id) {
    by_path_.erase(entry);
    paths_by_name_[queue.name].erase(queue.path);
  }
}

std::optional<QueueId> QueueTree::find(std::string_view name) const {
  if (const auto entry = by_path_.find(name); entry != by_path_.end()) return entry->second;
  const auto paths = paths_by_name_.find(name);
  if (paths == paths_by_name_.end() || paths->second.size() != 1) return {};
  return by_path_.at(*paths->second.begin());
}

bool QueueTree::is_ambiguous(std::string_view name) const {
  const auto paths = paths_by_name_.find(name);
  return name != "root" && paths != paths_by_name_.end() && paths->second.size() > 1;
}

void QueueTree::resize(const std::vector<Partition>& partitions) {
  context_.labels.resize(partitions);
  update_shares(kRootQueue);
}

void QueueTree::update_shares(QueueId top) {
  QueueConfig& queue = queues_[top];
  if (context_.scheduler.legacy_queue_mode) {
    update_legacy_shares(context_, queues_, top);
  } else if (!queue.is_leaf) {
    deal_out_vector_shares(context_, queues_, top);
  }
  if (queue.is_leaf) update_app_limits(queue);
  publish(top);
  ++queue.times_sized;
  for (const QueueId child : queue.children) update_shares(child);
}

void QueueTree::catch_up(std::span<const QueueId> leaves) {
  if (leaves.empty()) return;
  normalize_child_weights(queues_, queues_[queues_[leaves.front()].parent], leaves);
  for (const QueueId leaf : leaves) update_shares(leaf);
}

void QueueTree::publish(QueueId id) {
  QueueConfig& queue = queues_[id];
  const std::vector<LabelId>& labels = context_.labels.of_partitions();
  queue.shares.resize(labels.size());
  for (PartitionId partition = 0; partition < labels.size(); ++partition) {
    queue.shares[partition] = static_cast<const QueueShare&>(queue.capacities.of(labels[partition]));
    queue.shares[partition].accessible = queue.may_use(context_.labels.name(labels[partition]));
  }
}

/// The share of the cluster from which a leaf's limit on apps is worked out.
float QueueTree::share_for_app_limit(const QueueConfig& leaf) const {
  if (leaf.kind == QueueKind::kManagedLeaf && context_.has(Difference::kTemplateMaxApps)) {
    const QueueConfig& parent = queues_[leaf.parent];
    return parent.leaf_template.of(kNoLabel).capacity * parent.capacities.of(kNoLabel).absolute_capacity;
  }
  if (context_.has(Difference::kMaxAppsIgnoreLabels)) return leaf.capacities.of(kNoLabel).absolute_capacity;
  float share = 0;
  for (const LabelCapacity& entry : leaf.capacities) {
    if (entry.configured) share = std::max(share, entry.absolute_capacity);
  }
  return share;
}

/// AbstractLeafQueue.updateMaximumApplications
void QueueTree::update_app_limits(QueueConfig& leaf) const {
  const SchedulerConfig& scheduler = context_.scheduler;
  const bool has_default = scheduler.max_applications_per_queue > 0;
  int base = has_default ? scheduler.max_applications_per_queue : scheduler.max_applications;
  if (!context_.has(Difference::kGlobalMaxApps)) base = std::min(base, scheduler.max_applications);
  const bool shares_are_known = scheduler.legacy_queue_mode || !context_.labels.cluster().is_zero();
  leaf.max_apps = leaf.configured_max_apps;
  if (leaf.max_apps < 0) {
    const bool takes_base = !shares_are_known || (has_default && !leaf.uses_absolute_resources);
    leaf.max_apps =
        takes_base ? base : std::max(leaf.max_apps, java_int(static_cast<float>(base) * share_for_app_limit(leaf)));
  }
  const float per_user =
      static_cast<float>(leaf.max_apps) * (leaf.minimum_user_limit_percent / 100.0F) * leaf.user_limit_factor;
  leaf.max_apps_per_user = leaf.has_no_user_ceiling ? leaf.max_apps : std::min(leaf.max_apps, java_int(per_user));
}

}  // namespace fairway
