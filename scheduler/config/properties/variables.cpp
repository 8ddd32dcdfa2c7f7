#include "scheduler/config/properties/variables.h"

#include <cstdlib>

namespace fairway {
namespace {

std::optional<std::string_view> from_environment(std::string_view reference) {
  const auto hyphen = reference.find('-');
  std::string name{reference.substr(0, hyphen)};
  const bool has_default = hyphen != std::string_view::npos;
  const bool empty_is_unset = has_default && name.ends_with(':');
  if (empty_is_unset) name.pop_back();
  const char* value = std::getenv(name.c_str());
  if (value != nullptr && !(empty_is_unset && *value == '\0')) return value;
  if (has_default) return reference.substr(hyphen + 1);
  return {};
}

}  // namespace

std::string_view first_variable(std::string_view text) {
  for (auto start = text.find("${"); start != std::string_view::npos; start = text.find("${", start + 2)) {
    const auto end = text.find_first_of("}$ ", start + 2);
    if (end == std::string_view::npos) break;
    if (text[end] == '}' && end > start + 2) return text.substr(start, end - start + 1);
  }
  return {};
}

std::string VariableExpander::expand(const std::string& key, const Property& property) {
  constexpr std::string_view kEnvironment = "env.";
  std::string text = property.value;
  for (int substitutions = 0; substitutions <= kMaxSubstitutions; ++substitutions) {
    const std::string_view variable = first_variable(text);
    if (variable.empty()) return text;
    const std::string_view name = variable.substr(2, variable.size() - 3);
    std::optional<std::string_view> value;
    if (name.starts_with(kEnvironment)) value = from_environment(name.substr(kEnvironment.size()));
    if (!value) value = lookup_(name);
    if (!value) return text;
    if (value->find(variable) != std::string_view::npos) return property.value;

    bytes_copied_ += value->size();
    if (bytes_copied_ > kMaxMib << 20U) {
      throw InputError{property.origin, "${…} variables expand to more than " + std::to_string(kMaxMib) + " MiB"};
    }
    text.replace(static_cast<std::size_t>(variable.data() - text.data()), variable.size(), std::string{*value});
  }
  throw InputError{property.origin,
                   key + " needs more than " + std::to_string(kMaxSubstitutions) +
                       " substitutions of ${…}, so Hadoop would refuse it",
                   "look for variables that refer to each other"};
}

}  // namespace fairway
