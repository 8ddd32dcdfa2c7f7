#pragma once

// Every scheduler property of Hadoop 3.5.0, and what Fairway does with it.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/properties/properties.h"

namespace fairway {

enum class Modelling { kModelled, kNoEffect, kNotModelled };

/// Whose property it is, which decides the prefix of its key.
enum class PropertyScope { kWholeKey, kSite, kPreemption, kScheduler, kAnyQueue, kLeafQueue, kParentQueue };

/// The default of a queue's setting that falls back on the scheduler's setting of the same name.
inline constexpr std::string_view kSchedulersDefault = "(the scheduler's)";

struct PropertyInfo {
  PropertyScope scope;
  /// After the scope's prefix. A `<placeholder>` stands for any text, and a final `<key>` for any queue's property.
  std::string_view name;
  std::string_view default_value;  ///< In parentheses where it is no literal value.
  Modelling modelling;
  std::string_view meaning;
  /// The round values that a search may give it, separated by spaces; numbers rise, and their ends are its useful
  /// range. Empty for a setting that is not tuned, or whose values follow from the cluster's size.
  std::string_view values = {};
  /// It only sets a limit of queues on users, masters or apps, so it changes nothing until that limit is met.
  bool is_limit = false;

  [[nodiscard]] bool is_of_queue() const { return scope >= PropertyScope::kAnyQueue; }
  [[nodiscard]] bool is_flag() const {
    return default_value == "true" || default_value == "false" || values == "false true";
  }
};

std::span<const PropertyInfo> property_table();
/// For the scopes of queues, what comes before the queue's path.
std::string_view prefix_of(PropertyScope scope);

/// A key taken apart. The views point into the key.
struct KnownKey {
  const PropertyInfo* info = nullptr;
  std::string_view queue;        ///< A path from "root", which need not exist; empty unless it is a queue's property.
  std::string_view placeholder;  ///< The label, user or resource that it names.
  bool in_template = false;      ///< It is for the queues that `queue` creates.
};
/// Nothing for a key that is neither among a policy's `own_settings` nor read by Hadoop.
std::optional<KnownKey> look_up_key(std::string_view key, std::span<const PropertyInfo> own_settings = {});

/// The keys in which two configs differ, if each of them `is_limit`. They point into the configs.
std::optional<std::vector<KnownKey>> differing_limits(const Properties& left, const Properties& right);

/// Whether a key is taken from config files, which also name hosts, stores and much else.
bool bears_on_scheduling(std::string_view key);

/// The default that yarn-default.xml gives a key, which a `${…}` may refer to.
std::optional<std::string_view> site_default(std::string_view key);

/// Names each setting that would change Hadoop's decisions and does not change Fairway's.
void warn_of_unmodelled(const Properties& properties, const Warn& warn);

}  // namespace fairway
