#include "scheduler/config/properties/property_reader.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/properties/variables.h"

namespace fairway {
namespace {

constexpr std::size_t kLongestQuotedValue = 120;
constexpr std::string_view kTree = "root.";
constexpr std::string_view kAfterTree = "root/";  ///< The first name that sorts after all those.

std::optional<std::int64_t> parse_decimal_or_hex(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  std::string_view digits = text.substr(is_negative ? 1 : 0);
  if (!digits.starts_with("0x") && !digits.starts_with("0X")) return java::parse_long(text);
  digits.remove_prefix(2);
  std::int64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, value, 16);
  if (result.ec != std::errc{} || result.ptr != end || value < 0) return {};
  return is_negative ? -value : value;
}

std::string fix_for_number(std::string_view text) {
  if (text.find("${") != std::string_view::npos) return "define the property that ${…} names, or write the number";
  if (text.ends_with('%')) return "leave out the % sign";
  if (text.find(',') != std::string_view::npos) return "use a point for decimals, and nothing between thousands";
  return "write a plain number, without a unit";
}

}  // namespace

PropertyReader PropertyReader::of_queue(const Properties& properties, std::string_view path,
                                        const Properties* overrides) {
  PropertyReader reader{properties, {}, overrides};
  reader.prefix_.reserve(kCapacityPrefix.size() + path.size() + 1);
  reader.prefix_.append(kCapacityPrefix).append(path) += '.';
  reader.list_few_entries();
  return reader;
}

PropertyReader PropertyReader::for_defaults(const Properties& properties, std::string_view prefix) {
  PropertyReader reader{properties, prefix};
  reader.list_few_entries();
  return reader;
}

void PropertyReader::list_few_entries() {
  constexpr int kFewEntries = 12;
  const Properties::Entries& entries = properties_->entries();
  int count = 0;
  const auto run_from = [&](Properties::Entries::const_iterator first) {
    auto last = first;
    while (last != entries.end() && last->first.starts_with(prefix_) &&
           !std::string_view{last->first}.substr(prefix_.size()).starts_with(kTree) && ++count <= kFewEntries) {
      ++last;
    }
    return Entries{first, last};
  };
  const Entries before = run_from(entries.lower_bound(prefix_));
  const bool goes_on = before.second != entries.end() && before.second->first.starts_with(prefix_);
  const Entries after = goes_on ? run_from(entries.lower_bound(key(kAfterTree))) : Entries{};
  if (count <= kFewEntries) few_entries_ = {before, after};
}

const Property* PropertyReader::find(std::string_view name) const {
  const Property* property = overrides_ != nullptr ? overrides_->find(name) : nullptr;
  if (property != nullptr) return property;
  if (!few_entries_ || name.starts_with(kTree)) return properties_->find(key(name));
  for (const auto& [first, last] : *few_entries_) {
    for (auto entry = first; entry != last; ++entry) {
      if (entry->first.size() == prefix_.size() + name.size() && entry->first.ends_with(name)) return &entry->second;
    }
  }
  return nullptr;
}

std::optional<std::string> PropertyReader::text(std::string_view name) const {
  const Property* property = find(name);
  if (property == nullptr) return {};
  if (first_variable(property->value).empty()) return property->value;
  VariableExpander expander{[this](std::string_view variable) {
    const Property* other = properties_->find(variable);
    return other != nullptr ? std::optional<std::string_view>{other->value} : site_default(variable);
  }};
  return expander.expand(key(name), *property);
}

std::string PropertyReader::trimmed(std::string_view name, std::string_view otherwise) const {
  const std::optional<std::string> value = text(name);
  return std::string{value ? java::trim(*value) : otherwise};
}

std::vector<std::string> PropertyReader::list(std::string_view name) const {
  return java::trimmed_parts(trimmed(name), ',');
}

bool PropertyReader::boolean(std::string_view name, bool otherwise) const {
  if (!has(name)) return otherwise;
  const std::string value = java::to_lower(trimmed(name));
  return value == "true" || (value != "false" && otherwise);
}

std::int64_t PropertyReader::integer(std::string_view name, std::int64_t largest) const {
  const std::string value = trimmed(name);
  const std::optional<std::int64_t> number = parse_decimal_or_hex(value);
  if (!number) {
    refuse(name, "Hadoop needs a whole number", java::parse_double(value) ? "round it" : fix_for_number(value));
  }
  if (*number > largest || *number < -largest - 1) refuse(name, fmt::format("Hadoop takes at most {}", largest));
  return *number;
}

std::int32_t PropertyReader::int32(std::string_view name, std::int32_t otherwise) const {
  return has(name) ? static_cast<std::int32_t>(integer(name, INT32_MAX)) : otherwise;
}

std::int64_t PropertyReader::int64(std::string_view name, std::int64_t otherwise) const {
  return has(name) ? integer(name, INT64_MAX) : otherwise;
}

float PropertyReader::float32(std::string_view name, float otherwise) const {
  if (!has(name)) return otherwise;
  if (const std::optional<float> number = java::parse_float(trimmed(name))) return *number;
  refuse(name, "Hadoop needs a number", fix_for_number(trimmed(name)));
}

double PropertyReader::float64(std::string_view name, double otherwise) const {
  if (!has(name)) return otherwise;
  if (const std::optional<double> number = java::parse_double(trimmed(name))) return *number;
  refuse(name, "Hadoop needs a number", fix_for_number(trimmed(name)));
}

std::vector<std::string> PropertyReader::names_after(std::string_view start) const {
  const std::string prefix = key(start);
  std::vector<std::string> names;
  const Properties::Entries& entries = properties_->entries();
  for (auto entry = entries.lower_bound(prefix); entry != entries.end() && entry->first.starts_with(prefix); ++entry) {
    names.push_back(entry->first.substr(prefix.size()));
  }
  return names;
}

Origin PropertyReader::origin(std::string_view name) const {
  const Property* property = find(name);
  return property != nullptr ? property->origin : Origin{};
}

void PropertyReader::refuse(std::string_view name, std::string_view objection, std::string fix) const {
  const Property* property = find(name);
  std::string state = "not set";
  if (property != nullptr) {
    state = property->value.size() <= kLongestQuotedValue ? fmt::format("'{}'", property->value) : "set";
  }
  throw InputError{origin(name), fmt::format("{} is {}, but {}", key(name), state, objection), std::move(fix)};
}

}  // namespace fairway
