#include "scheduler/config/settings/keys.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway {

std::string queue_key(std::string_view path, std::string_view name, std::string_view label) {
  return fmt::format("{}{}.{}", kCapacityPrefix, path, under_label(label, name));
}

std::string scheduler_key(std::string_view name) { return fmt::format("{}{}", kCapacityPrefix, name); }

std::string preemption_key(std::string_view name) {
  return fmt::format("{}{}", prefix_of(PropertyScope::kPreemption), name);
}

std::string under_label(std::string_view label, std::string_view name) {
  return label.empty() ? std::string{name} : fmt::format("accessible-node-labels.{}.{}", label, name);
}

std::string short_key(std::string_view key) {
  return std::string{key.starts_with(scheduler_key("root.")) ? key.substr(kCapacityPrefix.size()) : key};
}

std::optional<double> parse_number(std::string_view text) {
  text = java::trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

std::string spell_number(double number) { return fmt::format("{:.12g}", std::round(number * 1e9) / 1e9 + 0.0); }

}  // namespace fairway
