// The ResourceManager's `/scheduler`: the queues as they stand.

#include <fmt/format.h>

#include <set>

#include "sim/import/assemble/cluster_choice.h"
#include "sim/import/assemble/queue_outline.h"
#include "sim/import/formats/capacity_text.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"

namespace fairway {
namespace {

struct Copied {
  std::string_view field;
  std::string_view key;
  double usual;
};

constexpr Copied kNumbers[] = {{"userLimit", "minimum-user-limit-percent", 100},
                               {"userLimitFactor", "user-limit-factor", 1},
                               {"configuredMaxAMResourceLimit", "maximum-am-resource-percent", 0.1},
                               {"maxParallelApps", "max-parallel-apps", INT32_MAX},
                               {"queuePriority", "priority", 0},
                               {"defaultPriority", "default-application-priority", 0},
                               {"maxApplications", "maximum-applications", 0},
                               {"maxApplicationLifetime", "maximum-application-lifetime", -1},
                               {"defaultApplicationLifetime", "default-application-lifetime", -1}};
constexpr std::string_view kStates[] = {"RUNNING", "STOPPED", "DRAINING"};
constexpr std::pair<std::string_view, std::string_view> kTemplates[] = {
    {"autoQueueTemplateProperties", "auto-queue-creation-v2.template."},
    {"autoQueueParentTemplateProperties", "auto-queue-creation-v2.parent-template."},
    {"autoQueueLeafTemplateProperties", "auto-queue-creation-v2.leaf-template."},
    {"leafQueueTemplate", "leaf-queue-template."}};

double number_at(const YamlNode& map, std::string_view key, double otherwise) {
  const YamlField* field = map.find(key);
  return field == nullptr || field->text() == "NaN" ? otherwise : field->number();
}

/// Empty unless the amounts are configured.
std::string absolute_text(const YamlNode& amounts) {
  const std::int64_t memory = whole_at(amounts, "memory").value_or(0);
  if (memory == 0) return "";
  std::string text = fmt::format("[memory={},vcores={}", memory, whole_at(amounts, "vCores").value_or(0));
  for (const YamlNode* other : items_at(child_at(amounts, "resourceInformations"), "resourceInformation")) {
    const std::string_view name = text_at(*other, "name");
    if (name != "memory-mb" && name != "vcores") text += fmt::format(",{}={}", name, text_at(*other, "value"));
  }
  return text + "]";
}

std::string capacity_text(const YamlNode& share) {
  if (const double weight = number_at(share, "weight", -1); weight >= 0) return tidy_number(weight) + "w";
  std::string text =
      capacity_of_vector(text_at(child_at(share, "queueCapacityVectorInfo"), "configuredCapacityVector"));
  if (text.empty()) text = absolute_text(child_at(share, "configuredMinResource"));
  return text.empty() ? tidy_number(number_at(share, "capacity", 0)) : text;
}

class SchedulerImporter final : public Importer {
 public:
  explicit SchedulerImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    JsonReader{[&](const YamlNode& reply) { read_reply(reply); }}.read(file);
  }

 private:
  void read_reply(const YamlNode& reply) {
    const YamlNode& root = *reply.require("scheduler", "the reply").value->require("schedulerInfo", "the reply").value;
    lists_labels_ = any_queue(root, [](const YamlNode& queue) { return queue.find("nodeLabels") != nullptr; });
    preempts_within_ = any_queue(
        root, [](const YamlNode& queue) { return text_at(queue, "intraQueuePreemptionDisabled") == "false"; });
    is_flexible_ = any_queue(root, needs_flexible_mode);
    if (root.find("queueName") == nullptr) root.fail("this is not the reply of a CapacityScheduler");
    findings_.reported_settings = {};
    findings_.guessed_nodes.clear();
    preempts_ = any_queue(root, [](const YamlNode& queue) { return text_at(queue, "preemptionDisabled") == "false"; });
    origin_ = root.origin();
    if (preempts_) set("yarn.resourcemanager.scheduler.monitor.enable", "true");
    if (preempts_within_)
      set("yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled", "true");
    if (is_flexible_) set(scheduler_key("legacy-queue-mode.enabled"), "false");
    read_queue(root, root, "root");
    guess_nodes(root);
    findings_.notes.assumed(
        "defaults for what /scheduler leaves out, such as mappings and ACLs: /scheduler-conf has them");
  }

  static std::span<const YamlNode* const> children_of(const YamlNode& queue) {
    const YamlNode& queues = child_at(queue, "queues");
    return queues.is_list() ? queues.items : items_at(queues, "queue");
  }
  static std::span<const YamlNode* const> shares_of(const YamlNode& queue) {
    return items_at(child_at(queue, "capacities"), "queueCapacitiesByPartition");
  }
  static bool any_queue(const YamlNode& queue, bool (*holds)(const YamlNode&)) {
    return holds(queue) ||
           std::ranges::any_of(children_of(queue), [&](const YamlNode* child) { return any_queue(*child, holds); });
  }

  static const YamlNode& share_in(const YamlNode& queue, std::string_view label) {
    for (const YamlNode* share : shares_of(queue)) {
      if (text_at(*share, "partitionName") == label) return *share;
    }
    return queue;
  }

  /// The last character of a weight or a vector, or '%'.
  static char mode_of(const YamlNode& queue) {
    const char last = capacity_text(share_in(queue, "")).back();
    return last == 'w' || last == ']' ? last : '%';
  }

  /// Whether the legacy queue mode would have refused this queue or its children.
  static bool needs_flexible_mode(const YamlNode& queue) {
    std::set<char> modes;
    double percent = 0;
    for (const YamlNode* child : children_of(queue)) {
      if (text_at(*child, "creationMethod") == "dynamicLegacy" ||
          text_at(queue, "autoCreateChildQueueEnabled") == "true")
        continue;
      modes.insert(mode_of(*child));
      percent += java::parse_double(capacity_text(share_in(*child, ""))).value_or(0);
    }
    if (modes.size() > 1 || text_at(queue, "mode") == "mixed") return true;
    const bool is_root = text_at(queue, "queueName") == "root";
    if (!is_root && !modes.empty() && modes.contains(']') != (mode_of(queue) == ']')) return true;
    return percent > 0 && std::abs(percent - 100) > 0.05;
  }

  void set(const std::string& key, std::string value) {
    findings_.reported_settings.set(key, std::move(value), origin_);
  }

  void read_queue(const YamlNode& queue, const YamlNode& parent, const std::string& path) {
    origin_ = queue.origin();
    findings_.notes.read("queue", "", path == "root" ? 0 : 1);
    if (shares_of(queue).empty()) read_share(queue, parent, path, "");
    for (const YamlNode* share : shares_of(queue)) {
      const std::string label = name_at(*share, "partitionName");
      read_share(*share, share_in(parent, label), path,
                 label.empty() ? "" : fmt::format("accessible-node-labels.{}.", label));
    }
    read_limits(queue, path);
    const bool makes_own_leaves = read_auto_creation(queue, path);

    for (const YamlNode* child : children_of(queue)) {
      if (makes_own_leaves) break;
      if (text_at(*child, "creationMethod").starts_with("dynamic"))
        findings_.notes.assumed("queue", "that Hadoop created: kept as if configured");
      const std::string name = child->require("queueName", "a queue").name();
      const std::string child_path = fmt::format("{}.{}", path, name.substr(name.rfind('.') + 1));
      list_queue(findings_.reported_settings, child_path);
      read_queue(*child, queue, child_path);
    }
  }

  void read_share(const YamlNode& share, const YamlNode& parents, const std::string& path, const std::string& prefix) {
    if (path == "root" && prefix.empty()) return;
    const std::string capacity = capacity_text(share);
    set(queue_key(path, prefix + "capacity"), capacity);
    std::string maximum = absolute_text(child_at(share, "configuredMaxResource"));
    // In the flexible mode, the percentage is not the one that was configured.
    const std::string effective = absolute_text(child_at(share, "effectiveMaxResource"));
    if (maximum.empty() && is_flexible_ && !effective.empty()) {
      maximum = effective == absolute_text(child_at(parents, "effectiveMaxResource")) ? "100" : effective;
    }
    if (maximum.empty() && !capacity.ends_with(']')) maximum = tidy_number(number_at(share, "maxCapacity", 100));
    if (!maximum.empty() && maximum != "100" && maximum != "0")
      set(queue_key(path, prefix + "maximum-capacity"), maximum);
    const double masters = number_at(share, "maxAMLimitPercentage", 0);
    if (masters > 0 && masters != 10)
      set(queue_key(path, prefix + "maximum-am-resource-percent"), tidy_number(masters / 100));
  }

  void read_limits(const YamlNode& queue, const std::string& path) {
    for (const Copied& number : kNumbers) {
      const std::string value = tidy_number(number_at(queue, number.field, number.usual));
      if (value != tidy_number(number.usual)) set(queue_key(path, number.key), value);
    }
    if (const auto* state = queue.find("state"); state != nullptr && state->one_of(kStates) != "RUNNING")
      set(queue_key(path, "state"), "STOPPED");
    const std::string order{text_at(queue, "orderingPolicyInfo")};
    if (order.starts_with("Fair") || order == "fair") set(queue_key(path, "ordering-policy"), "fair");
    if (order == "priority-utilization") set(queue_key(path, "ordering-policy"), order);
    if (preempts_ && text_at(queue, "preemptionDisabled") == "true") set(queue_key(path, "disable_preemption"), "true");
    if (preempts_within_ && text_at(queue, "intraQueuePreemptionDisabled") == "true") {
      set(queue_key(path, "intra-queue-preemption.disable_preemption"), "true");
    }
    for (const YamlNode* user : items_at(child_at(queue, "users"), "user")) {
      const std::string weight = tidy_number(number_at(*user, "userWeight", 1));
      if (weight != "1")
        set(queue_key(path, fmt::format("user-settings.{}.weight", name_at(*user, "username"))), weight);
    }
    // The reply leaves an empty list out.
    if (lists_labels_ && path != "root" && queue.find("nodeLabels") == nullptr)
      set(queue_key(path, "accessible-node-labels"), " ");
    if (const auto* labels = queue.find("nodeLabels")) {
      std::string list;
      for (const std::string& label : labels->names()) list += (list.empty() ? "" : ",") + label;
      if (list != "*") set(queue_key(path, "accessible-node-labels"), list.empty() ? " " : list);
    }
    const std::string label = name_at(queue, "defaultNodeLabelExpression");
    if (!label.empty() && !label.starts_with('<')) set(queue_key(path, "default-node-label-expression"), label);

    const YamlNode& largest = child_at(queue, "maximumAllocation");
    for (const auto& [field, unit] : {std::pair{"memory", "mb"}, std::pair{"vCores", "vcores"}}) {
      const std::string global = fmt::format("yarn.scheduler.maximum-allocation-{}", unit);
      const Property* of_cluster = findings_.reported_settings.find(global);
      const std::string amount{text_at(largest, field)};
      if (amount.empty() || amount == "0" || (of_cluster != nullptr && of_cluster->value == amount)) continue;
      set(path == "root" ? global : queue_key(path, fmt::format("maximum-allocation-{}", unit)), amount);
    }
  }

  /// True for a parent of the older kind, which may have no configured children.
  bool read_auto_creation(const YamlNode& queue, const std::string& path) {
    const std::string_view kind = text_at(queue, "autoCreationEligibility");
    const bool is_legacy = kind == "legacy" || text_at(queue, "autoCreateChildQueueEnabled") == "true";
    if (is_legacy) set(queue_key(path, "auto-create-child-queue.enabled"), "true");
    if (kind == "flexible") set(queue_key(path, "auto-queue-creation-v2.enabled"), "true");
    for (const auto& [field, prefix] : kTemplates) {
      for (const YamlNode* property : items_at(child_at(queue, field), "property")) {
        std::string_view name = text_at(*property, "name");
        if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
        set(queue_key(path, fmt::format("{}{}", prefix, name)), std::string{text_at(*property, "value")});
      }
    }
    return is_legacy;
  }

  /// The root's share is the whole partition.
  void guess_nodes(const YamlNode& root) {
    constexpr std::int64_t kNodeMib = 64 << 10;
    for (const YamlNode* share : shares_of(root)) {
      const YamlNode& total = child_at(*share, "effectiveMaxResource");
      const std::int64_t memory = whole_at(total, "memory").value_or(0);
      const std::int64_t count = (memory + kNodeMib - 1) / kNodeMib;
      if (count == 0) continue;
      const std::string label = name_at(*share, "partitionName");
      const std::int64_t vcores =
          std::clamp<std::int64_t>(whole_at(total, "vCores").value_or(0) / count, 1, kMostCores);
      add_node_group(
          {.group = label.empty() ? "node" : "label-" + label, .size = size_of(memory / count, vcores), .label = label},
          count, findings_.guessed_nodes);
    }
  }

  Findings& findings_;
  Origin origin_;
  bool preempts_ = false;
  bool preempts_within_ = false;
  bool lists_labels_ = false;
  bool is_flexible_ = false;
};

}  // namespace

Format rest_scheduler_format() {
  return {"rest-scheduler", "the ResourceManager's /scheduler",
          [](std::string_view head) { return has_json_key(head, "schedulerInfo"); }, make_importer<SchedulerImporter>};
}

}  // namespace fairway
