#include "scheduler/config/access_control.h"

#include <algorithm>

#include "scheduler/config/java_text.h"

namespace fairway {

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

}  // namespace fairway
