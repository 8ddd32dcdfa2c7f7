#include "sim/import/assemble/admission.h"

#include <algorithm>

#include "scheduler/config/admission/queue_access.h"
#include "scheduler/config/queues/queue_path.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

/// From the nearest list, on the way to the root, that names any.
std::vector<std::string> nearest_named(const QueueTree& tree, const QueueConfig& leaf,
                                       const std::vector<std::string>& (AccessList::*names)() const) {
  for (std::string_view path = leaf.path; !path.empty(); path = parent_of(path)) {
    const std::optional<QueueId> queue = tree.find(path);
    if (queue && !(tree.queues()[*queue].submitters.*names)().empty())
      return (tree.queues()[*queue].submitters.*names)();
  }
  return {};
}

}  // namespace

std::vector<std::string> named_submitters(const QueueTree& tree, const QueueConfig& queue) {
  if (may_submit(tree, {"", {}}, queue.path)) return {};
  return nearest_named(tree, queue, &AccessList::users);
}

void admit_users(const QueueTree& tree, const Demand& demand, Findings& findings, Properties& properties) {
  for (const auto& [name, of_queue] : demand.queues) {
    const std::optional<QueueId> queue = tree.find(name);
    if (!queue) continue;
    for (const std::string& user : of_queue.users) {
      const auto known = findings.groups.find(user);
      std::vector<std::string> groups = known == findings.groups.end() ? std::vector{user} : known->second;
      if (may_submit(tree, {user, groups}, name)) continue;
      const std::vector<std::string> allowed = nearest_named(tree, tree.queues()[*queue], &AccessList::groups);
      if (allowed.empty()) {
        properties.set("yarn.acl.enable", "false");
        findings.notes.assumed("the ACLs are off, since they would refuse users whose apps are in the workload");
        return;
      }
      groups.push_back(allowed.front());
      findings.groups[user] = groups;
      findings.notes.assumed("users are in the groups that let them into their queues: no file gives the groups");
    }
  }
}

void share_labels(const Demand& demand, const Properties& properties, Findings& findings, Scenario& scenario) {
  std::set<std::string> labels;
  for_each_node(scenario, [&](const NodeSpec& node) { labels.insert(node.label); });
  const bool has_defaults = std::ranges::any_of(properties.entries(), [](const auto& entry) {
    return entry.first.starts_with(kCapacityPrefix) && entry.first.ends_with(".default-node-label-expression");
  });
  std::set<std::string>& shared = findings.shared_labels;
  const std::size_t known = shared.size();
  // EMR makes the label of its masters so.
  const Property* of_masters = properties.find("yarn.node-labels.am.default-node-label-expression");
  if (of_masters != nullptr && labels.contains(of_masters->value)) shared.insert(of_masters->value);
  if (demand.has_unlabelled && !has_defaults && !labels.contains("") && shared.empty()) shared = labels;
  shared.erase("");
  if (shared.size() > known)
    findings.notes.assumed("label", "that apps without a label may use too",
                           std::ssize(shared) - static_cast<std::int64_t>(known));
  scenario.shared_labels.assign(shared.begin(), shared.end());
}

}  // namespace fairway
