#pragma once

#include <functional>
#include <map>
#include <string>

#include "sim/io/documents/yaml_node.h"

namespace fairway {

/// For each of our columns, the title that it has in a table.
using ColumnMapping = std::map<std::string, std::string>;

/// Reads a CSV or JSON Lines file with a row for each stage, and gives each app as the map that a scenario would have.
/// Dates become times since 1970. Throws `InputError`.
void read_app_table(const std::string& path, const std::function<void(const YamlNode&)>& visit, const Warn& warn,
                    const ColumnMapping& mapping = {});

}  // namespace fairway
