#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scheduler/config/properties/property_table.h"

namespace fairway {

class Policy;
class ConfigView;
class ResourceTypes;
struct BlockedApp;
struct Pitfall;
struct PolicySetup;
struct Remedy;

/// All that the rest of Fairway may know of a policy. The defaults describe any `EventPolicy`.
struct PolicyDescription {
  std::string name;
  std::unique_ptr<Policy> (*make)(const PolicySetup&) = nullptr;

  bool has_heartbeats = false;  ///< Nodes call in, and the one that calls gets the container.
  bool has_fractions = true;    ///< Of vcores and of GPUs.
  bool has_gangs = true;
  bool has_placements = true;  ///< A placement chooses the node of every container, and not only those of gangs.
  bool places_gangs = true;    ///< By a placement.
  bool has_masters = true;
  bool has_user_limits = false;  ///< Hadoop's limits on users, masters and apps, as `QueueTree` resolves them.

  /// The settings that it reads and Hadoop does not.
  std::span<const PropertyInfo> own_settings;
  /// Whether it reads this one of Hadoop's properties. Null if it reads all that are modelled.
  bool (*reads)(const PropertyInfo&) = nullptr;
  /// Which of its settings might lift a cause, likeliest first. Null if none would. See remedy.h.
  std::vector<Remedy> (*remedies)(const BlockedApp&) = nullptr;
  /// What in its own settings likely surprises their author. Null if it knows of nothing.
  std::vector<Pitfall> (*pitfalls)(const ConfigView&, const ResourceTypes&) = nullptr;

  /// Whether it reads the setting, which is one of Hadoop's or one of its own.
  [[nodiscard]] bool heeds(const PropertyInfo& info) const {
    for (const PropertyInfo& own : own_settings) {
      if (&own == &info) return true;
    }
    return reads == nullptr || reads(info);
  }
};

}  // namespace fairway
