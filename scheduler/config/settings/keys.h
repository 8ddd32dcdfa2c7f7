#pragma once

// How the keys of settings, and their numbers, are spelt.

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace fairway {

/// Properties to set together.
using Setting = std::map<std::string, std::string>;

inline constexpr std::string_view kMonitorsEnabledKey = "yarn.resourcemanager.scheduler.monitor.enable";
inline constexpr std::string_view kMonitorPoliciesKey = "yarn.resourcemanager.scheduler.monitor.policies";

/// The key of a queue's setting, on `label` if there is one. The path starts at root.
std::string queue_key(std::string_view path, std::string_view name, std::string_view label = {});
/// `yarn.scheduler.capacity.<name>`.
std::string scheduler_key(std::string_view name);
std::string preemption_key(std::string_view name);
/// `accessible-node-labels.<label>.<name>`, or `name` for no label.
std::string under_label(std::string_view label, std::string_view name);
/// A queue's key without the prefix that all of them share. Any other key stays whole.
std::string short_key(std::string_view key);

/// A finite decimal number, with nothing but blanks around it.
std::optional<double> parse_number(std::string_view text);
/// As a config would have it, without the noise of binary fractions: 0.1 + 0.2 is "0.3".
std::string spell_number(double number);

}  // namespace fairway
