#pragma once

// Volcano's own files, and the same keys in a scenario, as the properties that its policy reads.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/properties/properties.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {

/// The content of volcano-scheduler.conf, which may also have a `period`.
Properties read_volcano_conf(const YamlNode& map, const Warn& warn);

/// Collects Queue objects, which may name their parents in any order.
class VolcanoQueues {
 public:
  void add(const YamlNode& object);
  [[nodiscard]] bool empty() const { return queues_.empty(); }
  /// Throws `InputError` for a parent that is missing.
  [[nodiscard]] Properties properties() const;

 private:
  struct Queue {
    std::string name;
    std::string parent;
    Properties fields;
    Origin origin;
  };

  std::vector<Queue> queues_;
};

/// The conf that a ConfigMap holds, if it is Volcano's.
std::optional<Properties> read_volcano_config_map(const YamlNode& object, const Warn& warn);

/// Whether a config file that starts so is the conf, its ConfigMap, or Queue objects.
bool is_volcano_config(std::string_view head);
std::vector<ConfigEntry> parse_volcano_config(const std::string& text, const std::string& path, const Warn& warn);

}  // namespace fairway
