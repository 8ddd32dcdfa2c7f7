#pragma once

#include <memory>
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

  /// Takes a new config, but for the scheduler's settings. Throws `InputError`.
  void read(std::shared_ptr<const Properties> config) {
    properties = std::move(config);
    labels.read(*properties);
    mappings = read_mapping_rules(*properties, scheduler.release);
  }

  [[nodiscard]] bool has(Difference difference) const { return scheduler.release.has(difference); }

  /// `yarn.scheduler.capacity.*`
  [[nodiscard]] PropertyReader global() const { return PropertyReader{*properties, kCapacityPrefix}; }
  [[nodiscard]] PropertyReader queue(std::string_view path) const {
    return PropertyReader::of_queue(*properties, path);
  }
};

}  // namespace fairway
