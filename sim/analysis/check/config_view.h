#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/properties/property_reader.h"

namespace fairway {

inline constexpr std::string_view kMonitorsEnabledKey = "yarn.resourcemanager.scheduler.monitor.enable";
inline constexpr std::string_view kMonitorPoliciesKey = "yarn.resourcemanager.scheduler.monitor.policies";

/// The key of a queue's property, on `label` if there is one.
std::string key_of_queue(std::string_view path, std::string_view name, std::string_view label = {});
std::string_view parent_path(std::string_view path);

/// The properties as they are written. Unlike `QueueTree` it refuses nothing, so it serves broken configs too.
class ConfigView {
 public:
  explicit ConfigView(const Properties& properties);

  [[nodiscard]] const Properties& properties() const { return properties_; }
  [[nodiscard]] bool has(std::string_view key) const { return properties_.find(key) != nullptr; }
  /// Trimmed. These three give the default of the property table for a key that is not set.
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key) const;

  /// Where `key` is set, or else where it would belong: at the queue, or at the top of the tree.
  [[nodiscard]] Origin origin(std::string_view key) const;

  [[nodiscard]] bool has_queue(std::string_view path) const { return children_.contains(path); }
  /// The names that an existing queue lists.
  [[nodiscard]] const std::vector<std::string>& children(std::string_view path) const;
  /// The longest leading part of a dotted text that is a queue's path; empty if there is none.
  [[nodiscard]] std::string_view deepest_queue(std::string_view dotted) const;
  [[nodiscard]] bool creates_queues(std::string_view path) const;

 private:
  const Properties& properties_;
  std::map<std::string, std::vector<std::string>, std::less<>> children_;
};

}  // namespace fairway
