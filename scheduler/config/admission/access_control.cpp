#include "scheduler/config/admission/access_control.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "scheduler/config/properties/java_text.h"

namespace fairway {
namespace {

constexpr std::string_view kPriorityAcl = "acl_application_max_priority";

PriorityGrant parse_grant(const PropertyReader& queue, std::string_view text) {
  constexpr const char* kExample = "write each entry as [user=alice group=eng max_priority=5 default_priority=1]";
  std::vector<std::string> holders;
  std::optional<int> max_priority;
  int default_priority = 0;
  for (const std::string& pair : java::trimmed_parts(text, ' ')) {
    const std::vector<std::string> sides = java::split(pair, '=');
    if (sides.size() < 2) continue;
    const std::string key = java::to_lower(sides[0]);
    const std::optional<std::int64_t> number = java::parse_long(sides[1]);
    const bool is_number = number && *number == static_cast<int>(*number);
    if (key == "user" || key == "group") {
      holders.push_back(sides[1]);
    } else if (key == "max_priority" && is_number) {
      max_priority = static_cast<int>(*number);
    } else if (key == "default_priority" && is_number) {
      default_priority = std::max(0, static_cast<int>(*number));
    } else {
      queue.refuse(kPriorityAcl, fmt::format("Hadoop cannot read '{}'", pair), kExample);
    }
  }
  if (holders.empty() || !max_priority)
    queue.refuse(kPriorityAcl, "each entry needs a user and a max_priority", kExample);
  // Hadoop goes by position: the first list is of users even when it is called a group.
  return {AccessList{holders.size() > 1 ? holders[0] + " " + holders[1] : holders[0]}, *max_priority, default_priority};
}

}  // namespace

AccessList::AccessList(std::string_view text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  const std::string_view users = text.substr(0, space);
  const std::string_view groups = text.substr(space);
  everyone_ = java::trim(users) == "*" || java::trim(groups) == "*";
  users_ = java::trimmed_parts(users, ',');
  groups_ = java::trimmed_parts(groups, ',');
}

bool AccessList::allows(std::string_view user, std::span<const std::string> groups) const {
  return everyone_ || std::ranges::find(users_, user) != users_.end() ||
         std::ranges::find_first_of(groups_, groups) != groups_.end();
}

std::vector<PriorityGrant> read_priority_grants(const PropertyReader& queue, int cluster_maximum) {
  std::vector<PriorityGrant> grants;
  for (const std::string& part : java::split(queue.trimmed(kPriorityAcl), ']')) {
    const std::size_t bracket = part.find('[');
    if (bracket == std::string::npos || java::trim(part.substr(bracket + 1)).empty()) continue;
    grants.push_back(parse_grant(queue, part.substr(bracket + 1)));
    grants.back().max_priority = std::min(grants.back().max_priority, cluster_maximum);
  }
  std::ranges::stable_sort(grants, std::greater{}, &PriorityGrant::max_priority);
  return grants;
}

}  // namespace fairway
