#pragma once

// The forms that a Hadoop config comes in. Each reader lists a file's entries in order, and throws `InputError`.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/diagnostic.h"

namespace fairway {

class InputFile;

/// One property as a file states it.
struct ConfigEntry {
  std::string key;
  std::optional<std::string> value;  ///< Hadoop takes an empty `<value>` for none.
  bool is_final = false;
  Origin origin;
  std::string section;  ///< The Hadoop file that a bundle puts it in, such as "yarn-site"; empty if it names none.
};

/// Reads the files of one config, and bounds their sum, so that includes cannot multiply the work.
class ConfigBytes {
 public:
  static constexpr std::size_t kMaxMib = 64;
  static constexpr int kMaxFiles = 1000;

  /// `named_at` is blamed if the file cannot be read.
  std::string read(const std::string& path, const Origin& named_at);

 private:
  std::size_t bytes_left_ = kMaxMib << 20U;
  int files_left_ = kMaxFiles;
};

inline constexpr int kMaxConfigIncludeDepth = 16;

std::vector<ConfigEntry> parse_config_xml(std::string_view bytes, const std::string& path, ConfigBytes& files);
/// The documents of Ambari, EMR, Dataproc and Cloudera Manager, and the replies of `/scheduler-conf` and `/conf`.
std::vector<ConfigEntry> parse_config_json(InputFile& file);
/// EMR's classifications and Dataproc's description of a cluster, as YAML.
std::vector<ConfigEntry> parse_config_yaml(std::string_view text, const std::string& path);
/// Whether text that starts so is one of those.
bool is_config_yaml(std::string_view head);
/// Takes Dataproc's name of the file, as in "yarn:KEY", off the entry's key and makes it the section.
void take_file_prefix(ConfigEntry& entry);
/// What a setting of Cloudera Manager stands for: a property, or all those of an XML snippet. Nothing for other names.
std::vector<ConfigEntry> cloudera_entries(const ConfigEntry& setting);
/// `key=value` lines, and the environment files of Hadoop's Docker images.
std::vector<ConfigEntry> parse_config_text(std::string_view text, const std::string& path);

}  // namespace fairway
