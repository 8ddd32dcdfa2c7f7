#pragma once

#include <set>
#include <string>
#include <vector>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/queues/queue_path.h"
#include "sim/report/export/xml_changes.h"
#include "sim/scenario/change/scenario_change.h"
#include "sim/scenario/config_files/config_files.h"

namespace fairway {

struct TunedConfig {
  std::string source;  ///< The operator's file that `text` is a copy of. Empty if it was made anew.
  std::string text;
  std::string diff;  ///< Unified; empty if there is no source, or no change.
};

/// Which of Hadoop's two files a setting belongs in.
enum class ConfigPart : std::uint8_t { kScheduler, kSite };
inline ConfigPart part_of(std::string_view key) {
  return key.starts_with(kCapacityPrefix) ? ConfigPart::kScheduler : ConfigPart::kSite;
}

/// A Hadoop XML file of these properties.
std::string new_config(const Properties& properties);

/// Writes a tuned config as the operator's own XML file, or as a new one where the scenario has no such file.
class ConfigRewriter {
 public:
  /// Throws `InputError`.
  /// Without a `part`, the scheduler's file is written, and takes changes of any other setting too.
  explicit ConfigRewriter(const Scenario& scenario, std::optional<ConfigPart> part = {});

  /// Those that another file has the last word on.
  [[nodiscard]] const std::set<std::string>& fixed_keys() const { return fixed_keys_; }
  /// The file holds what was simulated, so also what the scenario and `--set` lay over it. Throws `InputError`.
  [[nodiscard]] TunedConfig rewrite(const Assignments& changes, const Warn& warn) const;

 private:
  [[nodiscard]] Properties read_with(const std::string& text) const;
  [[nodiscard]] XmlChange::Place place_for(const std::string& key) const;

  const Scenario& scenario_;
  std::optional<ConfigPart> part_;
  std::vector<ConfigText> files_;  ///< Empty if none can be edited.
  std::size_t edited_ = 0;
  Properties stated_;
  std::set<std::string> fixed_keys_;
};

}  // namespace fairway
