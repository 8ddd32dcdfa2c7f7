#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/properties/properties.h"

namespace fairway {

/// Properties to set together.
using Setting = std::map<std::string, std::string>;

/// Finds where a config sets something for a queue, be that queue listed or made from a template.
class QueueKeys {
 public:
  explicit QueueKeys(const Properties& properties) : properties_{properties} {}

  [[nodiscard]] bool is_listed(std::string_view queue) const;
  /// The paths of the other queues that the queue's parent lists.
  [[nodiscard]] std::vector<std::string> siblings(std::string_view queue) const;
  [[nodiscard]] std::string key(std::string_view queue, std::string_view name) const;

  [[nodiscard]] bool is_set(std::string_view key) const { return properties_.find(key) != nullptr; }
  /// Trimmed; empty if it is not set.
  [[nodiscard]] std::string text(std::string_view key) const;
  /// Empty unless it is set to a plain number.
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  /// From the nearest of the queue and its ancestors that sets it.
  [[nodiscard]] std::string inherited(std::string_view queue, std::string_view name) const;
  /// Without the entries that would change nothing.
  [[nodiscard]] Setting changes_in(Setting setting) const;

 private:
  const Properties& properties_;
};

/// `yarn.scheduler.capacity.<name>`.
std::string scheduler_key(std::string_view name);
/// `accessible-node-labels.<label>.<name>`, or `name` for no label.
std::string under_label(std::string_view label, std::string_view name);
/// As a config would have it: "0.25", "100".
std::string spell_number(double number);

}  // namespace fairway
