#include "scheduler/config/admission/queue_access.h"

#include <algorithm>
#include <array>

#include "scheduler/config/auto_queues/auto_queues.h"
#include "scheduler/config/auto_queues/queue_templates.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {
namespace {

const QueueConfig* find_by_path(const QueueTree& tree, std::string_view path) {
  const std::optional<QueueId> id = tree.find(path);
  return id && tree.queues()[*id].path == path ? &tree.queues()[*id] : nullptr;
}

bool path_admits(const QueueTree& tree, const Submitter& submitter, std::string_view path) {
  for (; !path.empty(); path = parent_of(path)) {
    const QueueConfig* queue = find_by_path(tree, path);
    if (queue == nullptr || !queue->acls_apply) continue;
    if (queue->submitters.allows(submitter.user, submitter.groups) ||
        queue->administrators.allows(submitter.user, submitter.groups)) {
      return true;
    }
  }
  return false;
}

bool template_admits(const QueueTree& tree, const Submitter& submitter, std::string_view path, bool is_leaf) {
  const QueueConfig* parent = find_by_path(tree, parent_of(path));
  const bool is_managed = parent != nullptr && parent->kind == QueueKind::kManagedParent;
  const QueueConfig planned{.path = std::string{path},
                            .kind = is_managed ? QueueKind::kManagedLeaf : QueueKind::kDynamic,
                            .is_leaf = is_leaf};
  const Properties overrides = template_overrides(tree.context(), parent_of(path), planned);
  return std::ranges::any_of(std::array{"acl_submit_applications", "acl_administer_queue"}, [&](const char* name) {
    const Property* acl = overrides.find(name);
    return acl != nullptr && AccessList{acl->value}.allows(submitter.user, submitter.groups);
  });
}

bool grants_apply(const QueueTree& tree, const QueueConfig* queue) {
  return tree.scheduler().acls_enabled && queue != nullptr && queue->acls_apply && !queue->priority_grants.empty();
}

}  // namespace

bool may_submit(const QueueTree& tree, const Submitter& submitter, std::string_view name) {
  if (!tree.scheduler().acls_enabled) return true;
  if (const std::optional<QueueId> id = tree.find(name)) return path_admits(tree, submitter, tree.queues()[*id].path);

  std::vector<std::string_view> missing;
  try {
    if (find_by_path(tree, parent_of(name)) == nullptr) missing = missing_parents(tree, name);
  } catch (const InputError&) {
    return true;  // Hadoop leaves this case to the creation of the queue.
  }
  return path_admits(tree, submitter, name) || template_admits(tree, submitter, name, true) ||
         std::ranges::any_of(missing,
                             [&](std::string_view path) { return template_admits(tree, submitter, path, false); });
}

int default_priority(const QueueTree& tree, const Submitter& submitter, const QueueConfig* queue) {
  int priority = queue != nullptr ? queue->default_app_priority : 0;
  if (!grants_apply(tree, queue)) return priority;
  for (const PriorityGrant& grant : queue->priority_grants) {
    if (grant.holders.allows(submitter.user, submitter.groups)) priority = grant.default_priority;
  }
  return priority;
}

bool may_use_priority(const QueueTree& tree, const Submitter& submitter, const QueueConfig* queue, int priority) {
  return !grants_apply(tree, queue) || std::ranges::any_of(queue->priority_grants, [&](const PriorityGrant& grant) {
    return priority <= grant.max_priority && grant.holders.allows(submitter.user, submitter.groups);
  });
}

}  // namespace fairway
