#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/settings/keys.h"

namespace fairway {

/// The settings as they are written, with the defaults of the property table. Every command reads a config through it.
/// Unlike `QueueTree` it refuses nothing, so it serves broken configs too. The properties must outlive it.
class ConfigView {
 public:
  /// `own_settings` are those of the policy's description.
  explicit ConfigView(const Properties& properties, std::span<const PropertyInfo> own_settings = {});

  [[nodiscard]] const Properties& properties() const { return properties_; }
  [[nodiscard]] std::span<const PropertyInfo> own_settings() const { return own_settings_; }
  [[nodiscard]] std::optional<KnownKey> look_up(std::string_view key) const { return look_up_key(key, own_settings_); }

  [[nodiscard]] bool has(std::string_view key) const { return properties_.find(key) != nullptr; }
  /// Trimmed; empty if it is not set.
  [[nodiscard]] std::string stated(std::string_view key) const;
  /// Empty unless it is set to a plain number.
  [[nodiscard]] std::optional<double> stated_number(std::string_view key) const { return parse_number(stated(key)); }

  /// The value in force. For a key that is not set, these three give the scheduler's value of that name, where a queue
  /// falls back on one, and otherwise the default.
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  /// The number that the value starts with; 0 if there is none.
  [[nodiscard]] double number(std::string_view key) const;
  /// The key that gives `key` its value: the scheduler's if only that is set.
  [[nodiscard]] std::string key_in_force(std::string_view key) const;
  /// From the nearest of the queue and its ancestors that sets it; empty if none does.
  [[nodiscard]] std::string inherited(std::string_view queue, std::string_view name) const;

  /// Where to set something for a queue: its own key or, for a queue that is made on demand, its template's.
  [[nodiscard]] std::string key(std::string_view queue, std::string_view name) const;
  /// Where `key` is set, or else where it would belong: at the queue, or at the top of the tree.
  [[nodiscard]] Origin origin(std::string_view key) const;
  /// Without the entries that would change nothing.
  [[nodiscard]] Setting changes_in(Setting setting) const;

  /// The paths of the listed queues, in alphabetical order.
  [[nodiscard]] std::vector<std::string> queues() const;
  [[nodiscard]] bool has_queue(std::string_view path) const { return children_.contains(path); }
  /// Templates may name queues by `*`, and a queue that is made on demand may have settings of its own.
  [[nodiscard]] bool may_have_queue(std::string_view path) const;
  /// The names that a queue lists.
  [[nodiscard]] const std::vector<std::string>& children(std::string_view path) const;
  [[nodiscard]] std::vector<std::string> child_paths(std::string_view path) const;
  /// The paths of the other queues that the queue's parent lists.
  [[nodiscard]] std::vector<std::string> siblings(std::string_view path) const;
  /// The longest leading part of a dotted text that is a queue's path; empty if there is none.
  [[nodiscard]] std::string_view deepest_queue(std::string_view dotted) const;
  [[nodiscard]] bool creates_queues(std::string_view path) const;

 private:
  [[nodiscard]] std::optional<std::string> fallback_of(std::string_view key) const;
  [[nodiscard]] std::string_view default_of(std::string_view key) const;

  const Properties& properties_;
  std::span<const PropertyInfo> own_settings_;
  std::map<std::string, std::vector<std::string>, std::less<>> children_;
};

}  // namespace fairway
