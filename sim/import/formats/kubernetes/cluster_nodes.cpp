#include "sim/import/formats/kubernetes/cluster_nodes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "sim/import/formats/kubernetes/manifest_pod.h"

namespace fairway {
namespace {

std::string last_word_of(const std::string& key) { return key.substr(key.rfind('/') + 1); }

/// Of the first label whose name ends so.
std::string label_ending(const NodeTraits& node, std::initializer_list<std::string_view> endings) {
  for (const std::string_view ending : endings) {
    for (const auto& [key, value] : node.labels) {
      if (key.ends_with(ending)) return value;
    }
  }
  return {};
}

}  // namespace

void ClusterNodes::read(const YamlNode& object) {
  ImportNotes& notes = findings_.notes;
  const bool is_unready =
      std::ranges::any_of(items_at(object, {"status", "conditions"}), [](const YamlNode* condition) {
        return text_at(*condition, {"type"}) == "Ready" && text_at(*condition, {"status"}) != "True";
      });
  if (is_unready || text_at(object, {"spec", "unschedulable"}) == "true")
    return notes.skipped("node", "cordoned or not ready");
  const YamlField* amounts = find_path(object, {"status", "allocatable"});
  if (amounts == nullptr) amounts = find_path(object, {"status", "capacity"});
  if (amounts == nullptr) object.fail("this node has no status.allocatable");

  ImportNotes unheard;  // Every node lists pods, storage and huge pages.
  Node node{
      {.name = text_at(object, {"metadata", "name"}, "node"), .size = to_resources(read_amounts(amounts, unheard))}};
  if (const YamlField* labels = find_path(object, {"metadata", "labels"})) {
    for (const YamlField& label : labels->fields()) node.traits.labels[std::string{label.key}] = label.value->text;
  }
  for (const YamlNode* taint : items_at(object, {"spec", "taints"})) {
    if (text_at(*taint, {"effect"}) != "PreferNoSchedule")
      node.traits.taints.push_back({text_at(*taint, {"key"}), text_at(*taint, {"value"})});
  }
  for (const YamlField& amount : amounts->fields()) {
    if (!gpu_model_in(amount.key).empty() && amount.text() != "0")
      node.traits.gpu_resource_model = gpu_model_in(amount.key);
  }
  if (const std::string rack = label_ending(node.traits, {"rack", "topology-subblock"}); !rack.empty()) {
    node.spec.rack = rack;
    node.spec.block = label_ending(node.traits, {"/block", "topology-block"});
  }
  if (node.spec.size.gpus() > 0) {
    findings_.types.declare(ResourceTypes::kGpuName);
    node.spec.gpu_model = node.traits.gpu_resource_model.empty() ? label_ending(node.traits, {"/gpu.product"})
                                                                 : node.traits.gpu_resource_model;
  }
  notes.read("node", "");
  nodes_.push_back(std::move(node));
}

void ClusterNodes::name_pools(const std::vector<ManifestJob>& jobs) {
  std::set<std::string> keys;
  for (const ManifestJob& job : jobs) {
    for (const NodeFilter& filter : job.filters) {
      // A selector that every node meets tells none apart.
      if (std::ranges::all_of(nodes_, [&](const Node& node) { return filter.selects(node.traits); })) continue;
      for (const auto& wanted : filter.required) keys.insert(wanted.key);
      for (const auto& all : filter.alternatives) {
        for (const auto& wanted : all) keys.insert(wanted.key);
      }
    }
  }
  std::set<std::string> models;
  for (const Node& node : nodes_) models.insert(node.traits.gpu_resource_model);
  models.erase("");
  for (Node& node : nodes_) {
    std::set<std::string> words;
    for (const auto& taint : node.traits.taints)
      words.insert(taint.value.empty() || taint.value == "true" || taint.value == "present" ? last_word_of(taint.key)
                                                                                            : taint.value);
    for (const auto& [key, value] : node.traits.labels) {
      if (keys.contains(key)) words.insert(value.empty() || value == "true" ? last_word_of(key) : value);
    }
    if (models.size() > 1 && !node.traits.gpu_resource_model.empty()) words.insert(node.traits.gpu_resource_model);
    node.spec.label = fmt::format("{}", fmt::join(words, "-"));
    std::ranges::replace_if(
        node.spec.label, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
    if (!words.empty() && node.traits.taints.empty()) findings_.shared_labels.insert(node.spec.label);
  }
  for (const Node& node : nodes_) {
    if (!node.traits.taints.empty()) findings_.shared_labels.erase(node.spec.label);
  }
}

std::string ClusterNodes::pool_for(const NodeFilter& filter, const Resources& size) {
  std::map<std::string, int> pools;
  bool needs_no_label = true;  // Without one, it would reach the same nodes.
  for (const Node& node : nodes_) {
    if (!size.fits_in(node.spec.size)) continue;
    const bool may_use = filter.selects(node.traits) && filter.tolerates(node.traits);
    if (may_use) ++pools[node.spec.label];
    needs_no_label = needs_no_label && may_use == node.traits.taints.empty();
  }
  if (needs_no_label) return "";
  if (pools.empty()) {
    findings_.notes.assumed("stage", "that no node admits: it asks for a label that none has");
    return "no-node";
  }
  if (pools.size() > 1) findings_.notes.assumed("stage", "that may run in several pools of nodes: the largest of them");
  return std::ranges::max_element(pools, {}, [](const auto& pool) { return pool.second; })->first;
}

void ClusterNodes::finish(std::vector<ManifestJob>& jobs) {
  name_pools(jobs);
  std::map<std::pair<NodeFilter, std::array<std::int64_t, kMaxResourceTypes>>, std::string> known;
  for (ManifestJob& job : jobs) {
    for (std::size_t stage = 0; stage < job.filters.size(); ++stage) {
      const NodeFilter& filter = job.filters[stage];
      Request& request = job.app.stages[stage].request;
      if (nodes_.empty()) {
        if (!filter.gpu_model.empty()) request.gpu_models = {filter.gpu_model};
        if (filter.has_selector()) findings_.notes.skipped("pod setting", "that selects nodes: import the Nodes too");
        continue;
      }
      const auto [pool, is_new] = known.try_emplace({filter, request.size.amounts});
      if (is_new) pool->second = pool_for(filter, request.size);
      if (!pool->second.empty()) request.label = pool->second;
    }
  }
  for (Node& node : nodes_) {
    node.spec.size = each_max(node.spec.size - aside_[node.spec.name], size_of(1, 0));
    findings_.nodes.push_back(node.spec);
  }
}

}  // namespace fairway
