#pragma once

#include <string>
#include <vector>

#include "scheduler/config/diagnostic.h"
#include "scheduler/config/properties.h"

namespace fairway {

/// Merges config files as Hadoop does, later over earlier, and keeps the keys that bear on scheduling, with their
/// `${…}` expanded. Throws `InputError`.
Properties read_config_files(const std::vector<std::string>& paths, const Warn& warn);

}  // namespace fairway
