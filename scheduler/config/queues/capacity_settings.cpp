#include "scheduler/config/queues/capacity_settings.h"

#include <fmt/format.h>

#include <cmath>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/resource_text.h"

namespace fairway {
namespace {

constexpr float kLargestWeight = 10'000;
constexpr std::string_view kMasterFraction = "maximum-am-resource-percent";

/// `otherwise` too where the property gives resources or a weight.
float read_percentage(const PropertyReader& own, const std::string& name, float otherwise) {
  const std::string text = own.text(name).value_or("");
  if (is_absolute_resources(text) || is_capacity_vector(text) || text.ends_with('w')) return otherwise;
  const float percentage = own.float32(name, otherwise);
  if (percentage < 0 || percentage > 100) own.refuse(name, "a percentage must be from 0 to 100");
  return percentage;
}

/// An older release takes a form that it does not know for a malformed number.
void check_form(const QueueContext& context, const PropertyReader& own, const std::string& name) {
  const std::string text = own.text(name).value_or("");
  const std::string_view release = context.scheduler.release.name();
  if (context.has(Difference::kNoWeights) && text.ends_with('w')) {
    own.refuse(name, fmt::format("Hadoop {} has no weights", release), "give the capacities as percentages");
  }
  if (context.has(Difference::kNoCapacityVectors) && is_capacity_vector(text) && !is_absolute_resources(text)) {
    own.refuse(name, fmt::format("Hadoop {} takes only amounts between brackets", release),
               "give one percentage, or amounts such as [memory=4096,vcores=4]");
  }
}

/// CSQueueUtils.capacitiesSanityCheck, which later releases lack.
void check_within_maximum(const QueueContext& context, const PropertyReader& own, const LabelCapacity& entry) {
  if (entry.capacity <= 0 || entry.absolute_capacity <= entry.absolute_maximum_capacity) return;
  own.refuse(context.labels.property(entry.label, "capacity"),
             fmt::format("Hadoop {} refuses a capacity above the queue's maximum", context.scheduler.release.name()),
             fmt::format("raise {}", own.key(context.labels.property(entry.label, "maximum-capacity"))));
}

/// Unlike a label's maximum, this one may be -1 or above 100, and holds for the root too.
float read_unlabelled_maximum(const PropertyReader& own) {
  const std::string text = own.text("maximum-capacity").value_or("");
  if (is_absolute_resources(text) || is_capacity_vector(text)) return 100;
  const float percentage = own.float32("maximum-capacity", 100);
  return percentage == -1 ? 100 : percentage;
}

float read_weight(const PropertyReader& own, const std::string& name) {
  const std::string text = own.text(name).value_or("");
  if (!text.ends_with('w')) return kNoWeight;
  const std::optional<float> weight = java::parse_float(text.substr(0, text.find('w')));
  if (!weight || (*weight < -1e-6 && std::abs(*weight + 1) > 1e-6) || *weight > kLargestWeight) {
    own.refuse(name, fmt::format("a weight must be a number from 0 to {}", kLargestWeight));
  }
  return *weight;
}

void read_absolute_limits(const QueueContext& context, const PropertyReader& own, const QueueConfig* parent,
                          LabelCapacity& entry) {
  const std::string minimum_name = context.labels.property(entry.label, "capacity");
  const std::string maximum_name = context.labels.property(entry.label, "maximum-capacity");
  const auto exceeds = [&](const Resources& amount, const Resources& limit) {
    return !limit.is_zero() && context.scheduler.calculator.compare(context.labels.cluster(), amount, limit) > 0;
  };
  entry.is_absolute = is_absolute_resources(own.text(minimum_name).value_or(""));
  entry.configured_minimum = read_absolute_resources(own, minimum_name, context.types);
  entry.configured_maximum = read_absolute_resources(own, maximum_name, context.types);
  if (context.has(Difference::kAbsoluteWithoutOtherTypes)) {
    for (Resources* amounts : {&entry.configured_minimum, &entry.configured_maximum})
      *amounts = Resources::of(amounts->memory_mib(), amounts->vcores());
  }
  if (parent != nullptr) {
    const Resources& parent_maximum = parent->capacities.of(entry.label).configured_maximum;
    if (exceeds(entry.configured_maximum, parent_maximum)) {
      own.refuse(maximum_name,
                 fmt::format("its parent {} may have at most {}", parent->path, context.types.describe(parent_maximum)),
                 "lower it, or raise the parent's maximum-capacity");
    }
    if (entry.configured_maximum.is_zero() && !entry.configured_minimum.is_zero()) {
      entry.configured_maximum = parent_maximum;
    }
  }
  if (exceeds(entry.configured_minimum, entry.configured_maximum)) {
    own.refuse(minimum_name,
               fmt::format("the queue may have at most {}", context.types.describe(entry.configured_maximum)),
               fmt::format("lower it, or raise {}", own.key(maximum_name)));
  }
}

template <class Predicate>
bool holds_for_all_types(const ResourceTypes& types, const CapacityVector& vector, Predicate holds) {
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (types.is_declared(type) && !holds(vector[type])) return false;
  }
  return true;
}

void read_vectors(const QueueContext& context, const PropertyReader& own, const QueueConfig& queue,
                  LabelCapacity& entry) {
  const CapacityVector everything = uniform_capacity(100, CapacityUnit::kPercentage);
  if (queue.parent == kNoId) {
    entry.minimum_vector = entry.maximum_vector = everything;
    return;
  }
  const std::string maximum_name = context.labels.property(entry.label, "maximum-capacity");
  entry.minimum_vector = read_capacity_vector(own, context.labels.property(entry.label, "capacity"), context.types);
  entry.maximum_vector = read_capacity_vector(own, maximum_name, context.types).value_or(CapacityVector{});
  if (!entry.minimum_vector && queue.kind == QueueKind::kDynamic) {
    entry.minimum_vector = uniform_capacity(1, CapacityUnit::kWeight);
    entry.maximum_vector = everything;
  }
  if (!entry.minimum_vector) return;

  const double first = (*entry.minimum_vector)[kMemory].value;
  if (holds_for_all_types(context.types, *entry.minimum_vector, [&](CapacityAmount each) {
        return each.unit == CapacityUnit::kWeight && each.value == first;
      })) {
    entry.weight = static_cast<float>(first);
  }
  if (!context.scheduler.legacy_queue_mode &&
      !holds_for_all_types(context.types, entry.maximum_vector,
                           [](CapacityAmount each) { return each.unit != CapacityUnit::kWeight; })) {
    own.refuse(maximum_name, "a maximum cannot be a weight", "give a percentage or an amount");
  }
}

bool counts_as_absolute(const QueueContext& context, const LabelCapacity& entry) {
  if (context.scheduler.legacy_queue_mode) return entry.is_absolute;
  return entry.minimum_vector && holds_for_all_types(context.types, *entry.minimum_vector, [](CapacityAmount each) {
           return each.unit == CapacityUnit::kAbsolute;
         });
}

void check_label_modes(const QueueContext& context, const PropertyReader& own, const QueueConfig& parent,
                       const QueueConfig& queue, const LabelCapacity& entry) {
  const std::string name = context.labels.property(entry.label, "capacity");
  if (entry.is_absolute != queue.uses_absolute_resources) {
    own.refuse(own.has(name) ? name : "capacity",
               fmt::format("{} must give absolute resources for all of its labels or for none, and differs{}",
                           queue.path, context.labels.phrase(entry.label)),
               fmt::format("give {} and {} the same form", own.key("capacity"), name));
  }
  if (entry.is_absolute && !parent.capacities.of(entry.label).configured) {
    own.refuse(name, fmt::format("its parent {} has no capacity{}", parent.path, context.labels.phrase(entry.label)),
               fmt::format("set {}", context.queue(parent.path).key(name)));
  }
}

}  // namespace

void read_capacity_fractions(const QueueContext& context, const PropertyReader& own, std::span<const LabelId> labels,
                             bool is_root, LabelCapacities& capacities) {
  for (LabelCapacity& entry : capacities) {
    entry.capacity = entry.absolute_capacity = entry.maximum_capacity = entry.absolute_maximum_capacity = 0;
    entry.weight = kNoWeight;
    entry.configured = entry.is_absolute = false;
  }
  const float master_fraction = own.float32(kMasterFraction, context.global().float32(kMasterFraction, 0.1F));
  for (const LabelId label : labels) {
    const std::string name = context.labels.property(label, "capacity");
    LabelCapacity& entry = capacities.find_or_add(label);
    entry.configured = true;
    if (!is_root) check_form(context, own, name);
    entry.capacity = is_root ? 1 : read_percentage(own, name, 0) / 100;
    if (label == kNoLabel) {
      entry.maximum_capacity = read_unlabelled_maximum(own) / 100;
    } else {
      entry.maximum_capacity =
          is_root ? 1 : read_percentage(own, context.labels.property(label, "maximum-capacity"), 100) / 100;
    }
    entry.max_master_fraction = own.float32(context.labels.property(label, kMasterFraction), master_fraction);
    entry.weight = read_weight(own, name);
  }
}

void read_capacities(const QueueContext& context, const PropertyReader& own, std::span<const LabelId> labels,
                     const QueueConfig* parent, QueueConfig& queue) {
  read_capacity_fractions(context, own, labels, parent == nullptr, queue.capacities);
  update_absolute_fractions(context, parent != nullptr ? &parent->capacities : nullptr, queue.capacities);
  for (const LabelId label : labels) {
    LabelCapacity& entry = queue.capacities.find_or_add(label);
    if (context.has(Difference::kCapacityWithinMaximum)) check_within_maximum(context, own, entry);
    read_absolute_limits(context, own, parent, entry);
    read_vectors(context, own, queue, entry);
    if (label == kNoLabel) queue.uses_absolute_resources = counts_as_absolute(context, entry);
    if (parent != nullptr && context.scheduler.legacy_queue_mode)
      check_label_modes(context, own, *parent, queue, entry);
  }
}

void check_vector_types(const QueueContext& context, const QueueConfig& parent) {
  if (context.scheduler.legacy_queue_mode) return;
  const PropertyReader own = context.queue(parent.path);
  for (const LabelCapacity& entry : parent.capacities) {
    const std::string name = context.labels.property(entry.label, "capacity");
    if (const std::optional<std::string> type = unknown_type_in(own.text(name).value_or(""), context.types)) {
      own.refuse(name, fmt::format("'{}' is not a resource type", *type),
                 "use memory, vcores or one of yarn.resource-types");
    }
  }
}

void update_absolute_fractions(const QueueContext& context, const LabelCapacities* parent,
                               LabelCapacities& capacities) {
  const bool is_legacy = context.scheduler.legacy_queue_mode;
  for (LabelCapacity& entry : capacities) {
    const float parent_capacity = parent != nullptr ? parent->of(entry.label).absolute_capacity : 1;
    const float parent_maximum = parent != nullptr ? parent->of(entry.label).absolute_maximum_capacity : 1;
    const float capacity = is_legacy ? std::max(entry.capacity, entry.normalized_weight) : entry.capacity;
    // A fraction of zero leaves the earlier result standing, as in Hadoop.
    if (capacity > 0 || !is_legacy) entry.absolute_capacity = capacity * parent_capacity;
    if (entry.maximum_capacity > 0) entry.absolute_maximum_capacity = entry.maximum_capacity * parent_maximum;
  }
}

}  // namespace fairway
