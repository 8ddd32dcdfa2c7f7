#include "scheduler/config/properties/resource_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/resource/java_numbers.h"

namespace fairway {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kDecimal = "0123456789.";
/// Keeps sums over many queues within 64 bits. It is a zebibyte of memory.
constexpr std::int64_t kLargestAmount = std::int64_t{1} << 50;

struct Unit {
  std::string_view name;
  long double size;
};
constexpr long double kMebi = 0x1p20L;
constexpr std::array<Unit, 15> kUnits{{{"p", 1e-12L},
                                       {"n", 1e-9L},
                                       {"u", 1e-6L},
                                       {"m", 1e-3L},
                                       {"", 1},
                                       {"k", 1e3L},
                                       {"M", 1e6L},
                                       {"G", 1e9L},
                                       {"T", 1e12L},
                                       {"P", 1e15L},
                                       {"Ki", 0x1p10L},
                                       {"Mi", kMebi},
                                       {"Gi", 0x1p30L},
                                       {"Ti", 0x1p40L},
                                       {"Pi", 0x1p50L}}};

/// Empty for a unit that Hadoop does not know.
std::optional<std::int64_t> in_mebi(std::int64_t amount, std::string_view unit) {
  const auto* known = std::ranges::find(kUnits, unit, &Unit::name);
  if (known == kUnits.end()) return {};
  const long double mebi = static_cast<long double>(amount) * known->size / kMebi;
  return static_cast<std::int64_t>(std::clamp<long double>(mebi, -kLargestAmount, kLargestAmount));
}

/// What is between the brackets, if it has only letters, digits and `punctuation`. One final line break may follow.
std::optional<std::string_view> bracketed(std::string_view text, std::string_view punctuation) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  if (text.size() < 3 || text.front() != '[' || text.back() != ']') return {};
  text = text.substr(1, text.size() - 2);
  if (text.find_first_not_of(fmt::format("{}{}{}", kLetters, kDigits, punctuation)) != std::string_view::npos)
    return {};
  return text;
}

std::string without_spaces(std::string_view text) {
  std::string result{text};
  std::erase(result, ' ');
  return result;
}

std::optional<std::string_view> vector_entries(std::string_view text) {
  const std::optional<std::string_view> entries = bracketed(text, "_.,-%/=");
  if (!entries || entries->find('=') == std::string_view::npos || entries->starts_with('=') ||
      entries->ends_with('=') || entries->find("==") != std::string_view::npos) {
    return {};
  }
  return entries;
}

std::optional<std::size_t> type_named(const ResourceTypes& types, std::string_view name) {
  const std::optional<std::size_t> type = name == "memory" ? kMemory : types.find(name);
  return type && types.is_declared(*type) ? type : std::nullopt;
}

float number_in(const PropertyReader& reader, std::string_view name, std::string_view digits) {
  if (const std::optional<float> number = java::parse_float(digits)) return *number;
  reader.refuse(name, fmt::format("'{}' is not a number", digits));
}

std::optional<CapacityAmount> parse_vector_amount(const PropertyReader& reader, std::string_view name,
                                                  std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of(kDecimal), text.size());
  const std::string_view suffix = text.substr(digits);
  if (suffix.find_first_of(kDecimal) != std::string_view::npos) return {};
  const float value = number_in(reader, name, text.substr(0, digits));
  if (suffix == "%") return CapacityAmount{value, CapacityUnit::kPercentage};
  if (suffix == "w") return CapacityAmount{value, CapacityUnit::kWeight};
  const std::optional<std::int64_t> mebi = suffix.empty() ? std::nullopt : in_mebi(java_long(value), suffix);
  return CapacityAmount{mebi ? static_cast<float>(*mebi) : value, CapacityUnit::kAbsolute};
}

}  // namespace

std::int64_t scaled_amount(const ResourceTypes& types, std::size_t type, std::int64_t amount) {
  const std::int64_t scale = types.scale(type);
  return std::clamp(amount, INT64_MIN / scale, INT64_MAX / scale) * scale;
}

bool is_absolute_resources(std::string_view text) { return bracketed(text, "_.,-= /").has_value(); }

bool is_capacity_vector(std::string_view text) { return vector_entries(without_spaces(text)).has_value(); }

std::optional<std::string> unknown_type_in(std::string_view vector, const ResourceTypes& types) {
  const std::string text = without_spaces(vector);
  for (const std::string& entry : java::split(vector_entries(text).value_or(""), ',')) {
    const std::vector<std::string> sides = java::split(entry, '=');
    if (sides.size() > 1 && !type_named(types, sides[0])) return sides[0];
  }
  return {};
}

std::optional<std::int64_t> memory_mib_in(std::string_view text) {
  const std::size_t unit = std::min(text.find_first_not_of(kDigits), text.size());
  const std::optional<std::int64_t> amount = java::parse_long(text.substr(0, unit));
  return amount && unit < text.size() ? in_mebi(*amount, java::trim(text.substr(unit))) : amount;
}

bool is_unit(std::string_view text) { return in_mebi(0, text).has_value(); }

Resources read_absolute_resources(const PropertyReader& reader, std::string_view name, const ResourceTypes& types) {
  const std::string text = reader.text(name).value_or("");
  Resources resources;
  for (const std::string& entry : java::split(java::trim(bracketed(text, "_.,-= /").value_or("")), ',')) {
    const std::vector<std::string> sides = java::split(entry, '=');
    const std::optional<std::size_t> type = sides.size() < 2 ? std::nullopt : type_named(types, java::trim(sides[0]));
    if (!type) continue;
    const std::size_t digits = sides[1].find_last_not_of(kLetters) + 1;
    const std::string unit = sides[1].substr(digits);
    if (!is_unit(unit)) continue;
    const std::optional<std::int64_t> amount = java::parse_long(sides[1].substr(0, digits));
    if (!amount) {
      reader.refuse(name, fmt::format("'{}' is not a whole number", sides[1]),
                    "write amounts without spaces or decimals, as in [memory=1536Mi,vcores=2]");
    }
    resources[*type] = scaled_amount(types, *type, in_mebi(*amount, unit.empty() ? "Mi" : unit).value_or(0));
  }
  return resources.memory_mib() == 0 ? Resources{} : resources;
}

std::optional<CapacityVector> read_capacity_vector(const PropertyReader& reader, std::string_view name,
                                                   const ResourceTypes& types) {
  const std::string text = without_spaces(reader.text(name).value_or(""));
  if (const std::optional<std::string_view> entries = vector_entries(text)) {
    CapacityVector vector;
    for (const std::string& entry : java::split(*entries, ',')) {
      const std::vector<std::string> sides = java::split(entry, '=');
      if (sides.size() < 2) continue;
      const std::optional<CapacityAmount> amount = parse_vector_amount(reader, name, sides[1]);
      const std::optional<std::size_t> type = type_named(types, sides[0]);
      if (!amount || !type) continue;
      vector[*type] = *amount;
      if (amount->unit == CapacityUnit::kAbsolute) vector[*type].value *= static_cast<double>(types.scale(*type));
    }
    return vector;
  }
  const std::string_view line = std::string_view{text}.substr(0, text.find_first_of("\r\n"));
  const std::size_t digits = std::min(line.find_first_not_of(kDecimal), line.size());
  const std::string_view suffix = line.substr(digits);
  if (digits == 0 || (!suffix.empty() && suffix != "w")) return {};
  return uniform_capacity(number_in(reader, name, line.substr(0, digits)),
                          suffix.empty() ? CapacityUnit::kPercentage : CapacityUnit::kWeight);
}

Resources read_allocation(const PropertyReader& reader, std::string_view name, const ResourceTypes& types) {
  constexpr const char* kExample = "write it as memory=8G,vcores=4";
  Resources resources;
  for (const std::string& entry : java::split(reader.trimmed(name), ',')) {
    const std::vector<std::string> sides = java::split(java::trim(entry), '=');
    if (sides.size() != 2) reader.refuse(name, fmt::format("'{}' is not a type and an amount", entry), kExample);
    const std::size_t digits = std::min(sides[1].find_first_not_of(kDigits), sides[1].size());
    const std::optional<std::int64_t> amount = java::parse_long(sides[1].substr(0, digits));
    const std::string unit = java::to_lower(java::trim(sides[1].substr(digits)));
    if (!amount || (!unit.empty() && unit != "m" && unit != "g")) {
      reader.refuse(name, fmt::format("'{}' is not a whole number with M, G or no unit", sides[1]), kExample);
    }
    const std::string type_name = sides[0] == "gpu" || sides[0] == "fpga" ? "yarn.io/" + sides[0] : sides[0];
    const std::optional<std::size_t> type = type_named(types, type_name);
    if (!type) {
      reader.refuse(name, fmt::format("'{}' is not a resource type", sides[0]), "add it to yarn.resource-types");
    }
    // A bare amount is MiB under the name "memory-mb", but bytes under the name "memory".
    const std::string_view bare_unit = type_name == "memory" ? "" : "Mi";
    const std::string_view given_unit = unit == "g" ? "Gi" : "Mi";
    resources[*type] = *type == kMemory ? in_mebi(*amount, unit.empty() ? bare_unit : given_unit).value_or(0)
                                        : scaled_amount(types, *type, *amount);
  }
  return resources;
}

}  // namespace fairway
