#include "sim/import/formats/kubernetes/manifest_queues.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scheduler/base/quantities.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr std::size_t kDeepestTree = 32;

/// Hadoop's paths and lists keep these characters for themselves.
std::string path_step(std::string name) {
  std::ranges::replace_if(
      name, [](char letter) { return letter == '.' || letter == ',' || letter == ' '; }, '_');
  return name;
}

std::string maximum_of(const Amounts& capability, bool has_gpus) {
  const Resources size = to_resources(capability);
  const auto amount = [&](std::size_t type) {
    if (!capability.at(type)) return std::string{"100%"};
    return std::to_string(type == kMemory ? size[type] : size[type] / ResourceTypes::kFractionScale);
  };
  return fmt::format("[memory={},vcores={}{}]", amount(kMemory), amount(kVcores),
                     has_gpus ? fmt::format(",{}={}", ResourceTypes::kGpuName, amount(kGpus)) : "");
}

}  // namespace

void ManifestQueues::read(const YamlNode& document) {
  const std::string name = text_at(document, {"metadata", "name"});
  if (name.empty()) document.fail("this queue has no metadata.name");
  if (name == "root") return;
  Queue queue{.parent = text_at(document, {"spec", "parent"}, "root"),
              .deserved = read_amounts(find_path(document, {"spec", "deserved"}), findings_.notes),
              .capability = read_amounts(find_path(document, {"spec", "capability"}), findings_.notes),
              .is_open = text_at(document, {"status", "state"}, "Open") == "Open",
              .origin = document.origin()};
  if (const auto* weight = find_path(document, {"spec", "weight"}))
    queue.weight = static_cast<int>(weight->whole(1, UINT16_MAX));

  if (const auto* hierarchy = find_path(document, {"metadata", "annotations", "volcano.sh/hierarchy"})) {
    const std::vector<std::string> steps = split_list(hierarchy->text(), "/");
    const std::vector<std::string> weights =
        split_list(text_at(document, {"metadata", "annotations", "volcano.sh/hierarchy-weights"}), "/");
    if (steps.size() != weights.size())
      hierarchy->fail("Volcano would refuse this queue: its hierarchy needs one weight for each level");
    for (std::size_t level = 0; level < steps.size(); ++level) {
      const double weight = static_cast<double>(parse_scaled(weights[level], 1000).value_or(0)) / 1000;
      if (weight <= 0)
        hierarchy->fail("Volcano would refuse this queue: a weight must be a positive number, not " +
                        quote(weights[level]));
      if (level == 0 && steps[level] == "root") continue;
      queue.hierarchy.push_back(steps[level]);
      queue.hierarchy_weights.push_back(weight);
    }
  }
  for (const char* key : {"guarantee", "priority", "affinity"}) {
    const YamlField* field = find_path(document, {"spec", key});
    if (field != nullptr && (field->value->is_scalar() ? field->text() != "0" : !field->value->fields.empty())) {
      unmodelled_.insert(key);
    }
  }
  queue.is_reclaimable = text_at(document, {"spec", "reclaimable"}) != "false";
  const bool has_odd_limit =
      std::ranges::count(queue.capability, Nanos{0}) > 0 || queue.capability[kVcores].value_or(0) % kNanosPerUnit != 0;
  needs_volcano_ =
      needs_volcano_ || has_odd_limit || unmodelled_.contains("guarantee") || unmodelled_.contains("priority");
  if (unmodelled_.erase("affinity") > 0) findings_.notes.skipped("queue setting", "'affinity', which is not modelled");
  // As with `kubectl apply`, a later document of the same name wins.
  queues_[name] = std::move(queue);
  any_declared_ = true;
  findings_.notes.read("queue", "");
}

void ManifestQueues::read_cluster_queue(const YamlNode& document) {
  const std::string cohort = text_at(document, {"spec", "cohort"}, text_at(document, {"spec", "cohortName"}));
  Queue queue{.parent = cohort.empty() ? "root" : cohort, .origin = document.origin()};
  const auto add = [](std::optional<Nanos>& sum, Nanos amount) { sum = sum.value_or(0) + amount; };
  for (const YamlNode* group : items_at(document, {"spec", "resourceGroups"})) {
    for (const YamlNode* flavor : items_at(*group, {"flavors"})) {
      for (const YamlNode* resource : items_at(*flavor, {"resources"})) {
        const std::optional<std::size_t> type = type_named(text_at(*resource, {"name"}));
        const std::optional<Nanos> quota = parse_quantity(text_at(*resource, {"nominalQuota"}, "0"));
        if (!quota || *quota < 0) resource->fail("'nominalQuota' must be a Kubernetes quantity, such as 8 or 64Gi");
        if (!type) continue;
        add(queue.deserved.at(*type), *quota);
        const std::optional<Nanos> borrowing =
            cohort.empty() ? 0 : parse_quantity(text_at(*resource, {"borrowingLimit"}));
        if (borrowing) add(queue.capability.at(*type), *quota + *borrowing);
        if (cohort.empty()) continue;
        Queue& parent = queues_.try_emplace(cohort, Queue{.parent = "root", .origin = queue.origin}).first->second;
        add(parent.deserved.at(*type), *quota);
        add(parent.capability.at(*type), *quota);
      }
    }
  }
  if (!cohort.empty()) queues_.try_emplace(cohort, Queue{.parent = "root", .origin = queue.origin});
  reclaims_ = reclaims_ || text_at(document, {"spec", "preemption", "reclaimWithinCohort"}, "Never") != "Never";
  queues_[text_at(document, {"metadata", "name"}, "queue")] = std::move(queue);
  findings_.notes.read("queue", "");
  findings_.notes.assumed(
      "Kueue's quotas as weighted queues with limits, and its flavors as one: this is an estimate of Kueue");
}

std::vector<std::string> ManifestQueues::steps_to(const std::string& name) const {
  std::vector<std::string> steps;
  const Origin& origin = queues_.at(name).origin;
  for (std::string step = name; step != "root" && steps.size() <= kDeepestTree;) {
    const auto queue = queues_.find(step);
    if (queue == queues_.end()) {
      throw InputError{origin,
                       fmt::format("Volcano would refuse this queue: its parent {} does not exist", quote(step)),
                       "Import the parent's manifest too."};
    }
    if (!queue->second.hierarchy.empty()) {
      steps.insert(steps.begin(), queue->second.hierarchy.begin(), queue->second.hierarchy.end());
      break;
    }
    steps.insert(steps.begin(), step);
    step = queue->second.parent;
  }
  if (steps.size() > kDeepestTree) {
    throw InputError{origin,
                     fmt::format("the parents of this queue form a cycle, or more than {} levels", kDeepestTree)};
  }
  return steps;
}

std::string ManifestQueues::plant(const std::string& name) {
  const Queue& queue = queues_.at(name);
  const std::vector<std::string> steps = steps_to(name);
  std::string path = "root";
  for (std::size_t level = 0; level < steps.size(); ++level) {
    Branch& parent = tree_[path];
    path += '.' + path_step(steps[level]);
    const auto [branch, is_new] = tree_.try_emplace(path);
    if (is_new) parent.children.push_back(path_step(steps[level]));
    if (!queue.hierarchy.empty()) branch->second.weight = queue.hierarchy_weights[level];
  }
  Branch& branch = tree_[path];
  if (!branch.weight) branch.weight = queue.weight;
  branch.deserved = queue.deserved;
  branch.is_reclaimable = queue.is_reclaimable;
  branch.capability = queue.capability;
  return path;
}

void ManifestQueues::plant_all() {
  if (!tree_.empty()) return;
  for (const auto& entry : queues_) plant(entry.first);
}

std::string ManifestQueues::admit(const std::string& name, const Origin& origin) {
  const auto refusal = [&](std::string_view why, std::string fix = {}) {
    return InputError{origin, fmt::format("Volcano would refuse this job: its queue {} {}", quote(name), why),
                      std::move(fix)};
  };
  plant_all();
  if (name == "root") throw refusal("is the root");
  if (!queues_.contains(name) && name != "default") {
    if (any_declared_) throw refusal("does not exist", "Import its manifest too.");
    findings_.notes.assumed(
        fmt::format("queue {} has weight 1 and no limits; import its manifest too to change that", quote(name)));
  }
  if (!queues_.try_emplace(name, Queue{.parent = "root"}).first->second.is_open) throw refusal("is not open");
  std::string path = plant(name);
  if (!tree_[path].children.empty()) throw refusal("is not a leaf");
  return path;
}

/// Volcano sets a weight of 1 on every queue, so `deserved` says more where all siblings have it.
void ManifestQueues::weigh_children(const std::string& path) {
  std::vector<Branch*> children;
  for (const std::string& child : tree_[path].children) children.push_back(&tree_[fmt::format("{}.{}", path, child)]);
  for (const std::size_t type : {kGpus, kVcores, kMemory}) {
    const auto deserved = [&](const Branch* child) { return to_resources(child->deserved)[type]; };
    if (!std::ranges::all_of(children, deserved)) continue;
    const auto least = static_cast<double>(deserved(std::ranges::min(children, {}, deserved)));
    for (Branch* child : children) child->weight = static_cast<double>(deserved(child)) / least;
    findings_.notes.assumed("sibling queues share in proportion to what they deserve");
    return;
  }
  if (std::ranges::any_of(children, [](const Branch* child) { return child->deserved != Amounts{}; })) {
    findings_.notes.skipped("queue setting", "'deserved', where a sibling lacks it; their weights count");
  }
}

void ManifestQueues::write_settings() {
  plant_all();
  const auto set = [&](const std::string& path, std::string_view key, std::string value) {
    findings_.settings.set(fmt::format("yarn.scheduler.capacity.{}.{}", path, key), std::move(value));
  };
  // The map's order has each parent before its children.
  for (const auto& [path, branch] : tree_) {
    if (!branch.children.empty()) {
      set(path, "queues", fmt::format("{}", fmt::join(branch.children, ",")));
      weigh_children(path);
    } else if (findings_.options.policy == "capacity") {
      set(path, "user-limit-factor", "-1");
    }
    if (path == "root") continue;
    set(path, "capacity", fmt::format("{}w", branch.weight.value_or(1)));
    if (!branch.is_reclaimable) set(path, "disable_preemption", "true");
    if (branch.capability == Amounts{}) continue;
    set(path, "maximum-capacity",
        maximum_of(branch.capability, branch.capability[kGpus] || findings_.types.is_declared(kGpus)));
    set("legacy-queue-mode", "enabled", "false");
    if (branch.capability[kGpus]) findings_.types.declare(ResourceTypes::kGpuName);
  }
  for (const std::string& key : unmodelled_)
    findings_.notes.skipped("queue setting", fmt::format("'{}', which only --policy volcano models", key));
  if (reclaims_) findings_.settings.set("yarn.resourcemanager.scheduler.monitor.enable", "true");
  if (any_declared_) findings_.notes.assumed("no queue reclaims from another, as in Volcano's default actions");
}

}  // namespace fairway
