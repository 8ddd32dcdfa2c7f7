#pragma once

#include <map>
#include <optional>
#include <string>

#include "scheduler/cluster/request.h"
#include "sim/io/documents/yaml_node.h"

namespace fairway {

/// What one executor asks of YARN, and how many tasks it runs at once.
struct ExecutorShape {
  Request request;
  std::int64_t slots = 1;
};

/// An app's Spark properties, and the containers that Spark's YARN allocator makes of them. Throws `InputError`.
class SparkSettings {
 public:
  void read(const YamlNode& environment);
  /// These settings under a resource profile, from the event that adds it.
  [[nodiscard]] SparkSettings with_profile(const YamlNode& event) const;

  [[nodiscard]] std::string text(const std::string& key, const std::string& otherwise = {}) const;
  [[nodiscard]] std::int64_t count(const std::string& key, std::int64_t otherwise) const;
  [[nodiscard]] Millis time(const std::string& key, Millis otherwise) const;

  [[nodiscard]] Request master() const;
  /// `seen_cores` serves where the settings name none.
  [[nodiscard]] ExecutorShape executor(std::int64_t seen_cores) const;

 private:
  /// The heap and the overhead of the "executor", the "driver" or the "yarn.am".
  [[nodiscard]] std::int64_t container_mib(const std::string& process, std::int64_t usual_heap) const;
  [[nodiscard]] std::int64_t off_heap_mib() const;
  template <class Value>
  Value parsed(const std::string& key, Value otherwise, std::optional<Value> (*parse)(std::string_view)) const;

  std::map<std::string, std::string> values_;
  Origin origin_;
};

}  // namespace fairway
