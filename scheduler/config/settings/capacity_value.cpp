#include "scheduler/config/settings/capacity_value.h"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/resource_text.h"
#include "scheduler/config/settings/keys.h"

namespace fairway {
namespace {

bool add_amount(AmountKind unit, std::string_view text, CapacityValue& value) {
  if (text.ends_with('w') || (text.ends_with('%') && !unit.resource.empty())) {
    unit.unit = text.back();
    text.remove_suffix(1);
  }
  if (unit.resource == "memory-mb") unit.resource = "memory";
  std::optional<double> number = java::parse_double(text);
  if (!number && unit.resource == "memory") number = memory_mib_in(text);
  if (number) value[std::move(unit)] = *number;
  return number.has_value();
}

}  // namespace

std::optional<CapacityValue> parse_capacity(std::string_view text) {
  text = java::trim(text);
  CapacityValue value;
  if (!text.starts_with('[') || !text.ends_with(']')) {
    return text.empty() || add_amount({}, text, value) ? std::optional{value} : std::nullopt;
  }
  for (const std::string& part : java::trimmed_parts(text.substr(1, text.size() - 2), ',')) {
    const std::vector<std::string> sides = java::trimmed_parts(part, '=');
    if (sides.size() != 2 || !add_amount({sides[0]}, sides[1], value)) return {};
  }
  return value;
}

std::string spell_capacity(const CapacityValue& value) {
  std::string text;
  for (const auto& [unit, amount] : value) {
    if (unit.resource.empty()) return spell_number(amount) + unit.unit;
    text += fmt::format("{}{}={}{}", text.empty() ? "" : ",", unit.resource, spell_number(amount), unit.unit);
  }
  return "[" + text + "]";
}

}  // namespace fairway
