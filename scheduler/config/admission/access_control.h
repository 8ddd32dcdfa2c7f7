#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/properties/property_reader.h"

namespace fairway {

/// Hadoop's "user,user group,group", where "*" is everyone and a lone space is no one.
class AccessList {
 public:
  AccessList() = default;
  explicit AccessList(std::string_view text);

  [[nodiscard]] bool allows(std::string_view user, std::span<const std::string> groups) const;

  [[nodiscard]] const std::vector<std::string>& users() const { return users_; }
  [[nodiscard]] const std::vector<std::string>& groups() const { return groups_; }

 private:
  bool everyone_ = false;
  std::vector<std::string> users_;
  std::vector<std::string> groups_;
};

/// One entry of `acl_application_max_priority`.
struct PriorityGrant {
  AccessList holders;
  int max_priority = 0;
  int default_priority = 0;
};

/// The queue's grants, highest first, none above `cluster_maximum`. Throws `InputError`.
std::vector<PriorityGrant> read_priority_grants(const PropertyReader& queue, int cluster_maximum);

}  // namespace fairway
