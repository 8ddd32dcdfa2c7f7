#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scheduler/base/diagnostic.h"

namespace fairway {

struct Property {
  std::string value;  ///< Untrimmed, as Hadoop keeps it.
  Origin origin;
};

/// Hadoop properties, merged from every source.
class Properties {
 public:
  using Entries = std::map<std::string, Property, std::less<>>;

  void set(const std::string& key, std::string value, Origin origin = {}) {
    entries_[key] = {std::move(value), std::move(origin)};
  }
  void unset(const std::string& key) { entries_.erase(key); }

  void override_with(const Properties& changes) {
    for (const auto& [key, property] : changes.entries_) entries_[key] = property;
  }
  [[nodiscard]] const Property* find(std::string_view key) const {
    const auto entry = entries_.find(key);
    return entry == entries_.end() ? nullptr : &entry->second;
  }
  [[nodiscard]] const Entries& entries() const { return entries_; }

 private:
  Entries entries_;
};

/// Each user's groups. A user who is not listed is in one group, of the user's own name.
using UserGroups = std::map<std::string, std::vector<std::string>, std::less<>>;

}  // namespace fairway
