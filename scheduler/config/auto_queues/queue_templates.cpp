#include "scheduler/config/auto_queues/queue_templates.h"

#include <fmt/format.h>

#include "scheduler/config/properties/resource_text.h"
#include "scheduler/config/queues/capacity_settings.h"

namespace fairway {
namespace {

/// Adds the properties under `path` that `into` lacks, by their names within it.
void add_missing(const QueueContext& context, const std::string& path, Properties& into) {
  const PropertyReader reader = context.queue(path);
  for (const std::string& name : reader.names_after("")) {
    const Property& property = *context.properties->find(reader.key(name));
    if (into.find(name) == nullptr) into.set(name, property.value, property.origin);
  }
}

/// "root.a.b", then "root.a.*", then "root.*.*".
std::vector<std::string> matching_paths(std::string_view path, int wildcards) {
  std::vector<std::string> paths{std::string{path}};
  std::string tail;
  for (; wildcards > 0 && path.find('.') != std::string_view::npos; --wildcards) {
    path = path.substr(0, path.rfind('.'));
    tail += ".*";
    paths.push_back(std::string{path} + tail);
  }
  return paths;
}

void check_management_policy(const PropertyReader& own) {
  constexpr std::string_view kName = "auto-create-child-queue.management-policy";
  constexpr std::string_view kOnlyPolicy =
      "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.queuemanagement."
      "GuaranteedOrZeroCapacityOverTimePolicy";
  if (own.has(kName) && own.text(kName) != kOnlyPolicy) {
    own.refuse(kName, "Hadoop has no such class", "remove the property, as the default is the only policy");
  }
}

}  // namespace

int max_dynamic_depth(const QueueContext& context, std::string_view path) {
  constexpr std::string_view kName = "auto-queue-creation-v2.maximum-queue-depth";
  return context.queue(path).int32(kName, context.global().int32(kName, 2));
}

Properties dynamic_template(const QueueContext& context, std::string_view parent, bool for_leaf) {
  Properties properties;
  const std::vector<std::string> paths = matching_paths(parent, max_dynamic_depth(context, parent));
  for (const char* kind : {for_leaf ? "leaf-template" : "parent-template", "template"}) {
    for (const std::string& path : paths)
      add_missing(context, fmt::format("{}.auto-queue-creation-v2.{}", path, kind), properties);
  }
  return properties;
}

Properties template_overrides(const QueueContext& context, std::string_view parent, const QueueConfig& queue) {
  Properties overrides;
  if (queue.kind == QueueKind::kManagedLeaf) {
    if (context.has(Difference::kTemplateHidesGlobals)) {
      // Hadoop's defaults, in place of what is set for all queues.
      overrides.set("maximum-am-resource-percent", "0.1");
      overrides.set("max-parallel-apps", std::to_string(INT32_MAX));
    }
    Properties from_template;
    add_missing(context, managed_template_path(parent), from_template);
    overrides.override_with(from_template);
  }
  if (queue.kind == QueueKind::kPlanLeaf) {
    overrides.set("capacity", "100");
    overrides.set("maximum-capacity", "100");
    for (const char* name : {"minimum-user-limit-percent", "user-limit-factor"}) {
      if (const Property* own = context.properties->find(context.queue(parent).key(name)))
        overrides.set(name, own->value, own->origin);
    }
  }
  if (queue.kind != QueueKind::kDynamic) return overrides;

  if (queue.is_leaf) {
    // These win even over properties that name the queue itself.
    overrides.set("user-limit-factor", "-1");
    overrides.set("maximum-am-resource-percent", "1");
  }
  const PropertyReader own = context.queue(queue.path);
  const Properties from_template = dynamic_template(context, parent, queue.is_leaf);
  for (const auto& [name, property] : from_template.entries()) {
    if (!own.has(name)) overrides.set(name, property.value, property.origin);
  }
  for (const char* name : {"acl_submit_applications", "acl_administer_queue"}) {
    const Property* acl = from_template.find(name);
    overrides.set(name, acl != nullptr ? acl->value : " ");
  }
  return overrides;
}

const std::vector<LabelId>& configured_labels(const QueueContext& context, std::string_view parent,
                                              const QueueConfig& queue) {
  if (queue.kind == QueueKind::kManagedLeaf || queue.kind == QueueKind::kDynamic) {
    // Hadoop looks for labels in this one template: not in wildcards, nor in those for leaves or parents alone.
    const std::vector<LabelId>& labels = context.labels.configured_for(
        queue.kind == QueueKind::kDynamic ? fmt::format("{}.auto-queue-creation-v2.template", parent)
                                          : managed_template_path(parent));
    if (labels.size() > 1) return labels;
  }
  return context.labels.configured_for(queue.path);
}

void read_managed_template(const QueueContext& context, QueueConfig& parent) {
  check_management_policy(context.queue(parent.path));
  const std::string path = managed_template_path(parent.path);
  const PropertyReader reader = context.queue(path);
  parent.leaf_template = {};
  read_capacity_fractions(context, reader, context.labels.configured_for(path), false, parent.leaf_template);
  for (LabelCapacity& entry : parent.leaf_template) {
    const std::string name = context.labels.property(entry.label, "capacity");
    entry.configured_minimum = read_absolute_resources(reader, name, context.types);
    if (parent.uses_absolute_resources) {
      entry.configured_maximum =
          read_absolute_resources(reader, context.labels.property(entry.label, "maximum-capacity"), context.types);
    } else if (!entry.configured_minimum.is_zero()) {
      reader.refuse(name, fmt::format("{} itself does not give absolute resources", parent.path),
                    "use the same form for both");
    }
    const std::string& label = context.labels.name(entry.label);
    if (parent.may_use_any_label ? parent.capacities.find(entry.label) == nullptr : !parent.may_use(label)) {
      reader.refuse(name, fmt::format("{} itself does not have label {}", parent.path, label),
                    "add the label to the parent's accessible-node-labels, and give it a capacity there");
    }
  }
  derive_template_fractions(context, parent);
}

void derive_template_fractions(const QueueContext& context, QueueConfig& parent) {
  if (!parent.uses_absolute_resources) return;
  const Calculator& calculator = context.scheduler.calculator;
  const Resources& cluster = context.labels.cluster();
  for (LabelCapacity& entry : parent.leaf_template) {
    const LabelCapacity& own = parent.capacities.of(entry.label);
    const Resources maximum = entry.configured_maximum.is_zero()
                                  ? own.configured_maximum
                                  : calculator.min(cluster, entry.configured_maximum, own.configured_maximum);
    entry.capacity = calculator.divide(cluster, entry.configured_minimum, own.configured_minimum);
    entry.maximum_capacity = calculator.divide(cluster, maximum, own.configured_maximum);
    entry.absolute_capacity = entry.capacity * own.absolute_capacity;
    entry.absolute_maximum_capacity = entry.maximum_capacity * own.absolute_maximum_capacity;
  }
}

}  // namespace fairway
