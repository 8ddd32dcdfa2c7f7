#pragma once

#include <string>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/properties/properties.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {

/// Merges config files as Hadoop does, later over earlier, and keeps the keys that bear on scheduling, with their
/// `${…}` expanded. Each file's form is told from its content. Throws `InputError`.
Properties read_config_files(const std::vector<std::string>& paths, const Warn& warn);

/// The same for files that are already in memory. `path` names one in messages, and its includes are relative to it.
struct ConfigText {
  std::string path;
  std::string bytes;
};
Properties read_config_texts(const std::vector<ConfigText>& texts, const Warn& warn);

struct ConfigFiles {
  Properties properties;             ///< As `read_config_files` gives them.
  std::vector<ConfigEntry> entries;  ///< Everything that the files state, in order, whether it takes effect or not.
};
ConfigFiles load_config_files(const std::vector<std::string>& paths, const Warn& warn);

/// Expands the `${…}` that remain, from `properties` themselves and then from Hadoop's defaults, and puts the text of
/// `mapping-rule-json-file` in `mapping-rule-json`, since the scheduler opens no files. Throws `InputError`.
void expand_variables(Properties& properties);

}  // namespace fairway
