#include "sim/import/formats/capacity_text.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "scheduler/config/properties/java_text.h"
#include "sim/io/text/text.h"

namespace fairway {

std::string tidy_number(double number) { return fmt::format("{}", std::round(number * 1e4) / 1e4); }

std::string capacity_of_vector(std::string_view vector) {
  std::string entries;
  std::set<std::string> amounts;
  for (const std::string& entry : split_list(vector, "[],")) {
    const std::size_t equals = entry.find('=');
    if (equals == std::string::npos) return "";
    const std::string name = entry.substr(0, equals);
    const std::size_t unit = std::min(entry.find_first_of("%w", equals), entry.size());
    const auto number = java::parse_double(entry.substr(equals + 1, unit - equals - 1));
    if (!number) return "";
    const std::string amount = tidy_number(*number) + entry.substr(unit);
    amounts.insert(amount);
    entries += fmt::format("{}{}={}", entries.empty() ? "" : ",", name == "memory-mb" ? "memory" : name, amount);
  }
  if (amounts.empty()) return "";
  const std::string& first = *amounts.begin();
  if (amounts.size() == 1 && first.ends_with('%')) return first.substr(0, first.size() - 1);
  return amounts.size() == 1 && first.ends_with('w') ? first : "[" + entries + "]";
}

}  // namespace fairway
