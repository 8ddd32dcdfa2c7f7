#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/properties/properties.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/settings/keys.h"

namespace fairway {

bool lists_queues(const Properties& properties);
/// Adds `path` to its parent's list of queues, and each of its ancestors to theirs.
void list_queue(Properties& properties, std::string_view path);

/// A config as a scenario's `queues:` and `properties:` show it.
struct QueueOutline {
  std::string name = "root";
  /// The root has every property that belongs to no other queue, under its full key.
  std::map<std::string, std::string> settings;
  std::vector<QueueOutline> children;

  static QueueOutline of(const Properties& properties);
  /// Of the queues below this one.
  [[nodiscard]] std::size_t count() const;
};

}  // namespace fairway
