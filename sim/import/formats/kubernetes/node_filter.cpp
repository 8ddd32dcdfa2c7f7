#include "sim/import/formats/kubernetes/node_filter.h"

#include <algorithm>

#include "scheduler/base/quantities.h"
#include "sim/import/formats/kubernetes/manifest_pod.h"

namespace fairway {
namespace {

bool holds_on(const NodeFilter::Requirement& wanted, const NodeTraits& node) {
  const auto label = node.labels.find(wanted.key);
  const bool has_key = label != node.labels.end();
  if (wanted.relation == "Exists" || wanted.relation == "DoesNotExist") return has_key == (wanted.relation == "Exists");
  if (wanted.relation == "Gt" || wanted.relation == "Lt") {
    if (!has_key || wanted.values.empty()) return false;
    const auto value = parse_whole(label->second);
    return wanted.relation == "Gt" ? value > parse_whole(wanted.values.front())
                                   : value && value < parse_whole(wanted.values.front());
  }
  return (has_key && std::ranges::count(wanted.values, label->second) > 0) == (wanted.relation == "In");
}

}  // namespace

NodeFilter NodeFilter::of_pod(const YamlNode& pod) {
  NodeFilter filter;
  if (const YamlField* selector = find_path(pod, {"spec", "nodeSelector"})) {
    for (const YamlField& label : selector->fields())
      filter.required.push_back({std::string{label.key}, "In", {std::string{label.value->text}}});
  }
  for (const YamlNode* term : items_at(pod, {"spec", "affinity", "nodeAffinity",
                                             "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"})) {
    std::vector<Requirement>& all = filter.alternatives.emplace_back();
    for (const YamlNode* each : items_at(*term, {"matchExpressions"})) {
      Requirement& wanted = all.emplace_back(Requirement{text_at(*each, {"key"}), text_at(*each, {"operator"}, "In")});
      for (const YamlNode* value : items_at(*each, {"values"})) wanted.values.emplace_back(value->text);
    }
  }
  for (const YamlNode* each : items_at(pod, {"spec", "tolerations"})) {
    filter.tolerations.push_back(
        {text_at(*each, {"key"}), text_at(*each, {"operator"}, "Equal"), {text_at(*each, {"value"})}});
  }
  for (const YamlNode* container : items_at(pod, {"spec", "containers"})) {
    const YamlField* limits = find_path(*container, {"resources", "limits"});
    if (limits == nullptr) continue;
    for (const YamlField& limit : limits->fields()) {
      if (!gpu_model_in(limit.key).empty()) filter.gpu_model = gpu_model_in(limit.key);
    }
  }
  return filter;
}

bool NodeFilter::selects(const NodeTraits& node) const {
  const auto all_hold = [&](const std::vector<Requirement>& all) {
    return std::ranges::all_of(all, [&](const Requirement& wanted) { return holds_on(wanted, node); });
  };
  return all_hold(required) && (alternatives.empty() || std::ranges::any_of(alternatives, all_hold)) &&
         (gpu_model.empty() || gpu_model == node.gpu_resource_model);
}

bool NodeFilter::tolerates(const NodeTraits& node) const {
  return std::ranges::all_of(node.taints, [&](const NodeTraits::Taint& taint) {
    return std::ranges::any_of(tolerations, [&](const Requirement& each) {
      return each.relation == "Exists" ? each.key.empty() || each.key == taint.key
                                       : each.key == taint.key && each.values.front() == taint.value;
    });
  });
}

}  // namespace fairway
