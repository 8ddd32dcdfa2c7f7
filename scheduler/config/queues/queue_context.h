#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "scheduler/config/admission/mapping_rules.h"
#include "scheduler/config/properties/properties.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/queues/label_table.h"
#include "scheduler/config/queues/queue_config.h"
#include "scheduler/config/releases/differences.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// What every queue of a tree is read and sized against.
struct QueueContext {
  std::shared_ptr<const Properties> properties;
  ResourceTypes types;
  SchedulerConfig scheduler;
  LabelTable labels;
  MappingRules mappings;
  std::optional<PropertyReader> capacity_defaults;
  std::optional<PropertyReader> manager_defaults;

  /// Takes a new config, but for the scheduler's settings. Throws `InputError`.
  void read(std::shared_ptr<const Properties> config) {
    properties = std::move(config);
    capacity_defaults = PropertyReader::for_defaults(*properties, kCapacityPrefix);
    manager_defaults = PropertyReader::for_defaults(*properties, "yarn.resourcemanager.");
    labels.read(*properties);
    mappings = read_mapping_rules(*properties, scheduler.release);
  }

  [[nodiscard]] bool has(Difference difference) const { return scheduler.release.has(difference); }

  /// `yarn.scheduler.capacity.*`
  [[nodiscard]] const PropertyReader& global() const { return capacity_defaults.value(); }
  /// `yarn.resourcemanager.*`
  [[nodiscard]] const PropertyReader& manager() const { return manager_defaults.value(); }
  [[nodiscard]] PropertyReader queue(std::string_view path) const {
    return PropertyReader::of_queue(*properties, path);
  }
};

}  // namespace fairway
