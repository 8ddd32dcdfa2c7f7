#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scheduler/config/settings/config_view.h"

namespace fairway {

/// The key that a scheduler key which Hadoop does not read was likely meant to be.
std::optional<std::string> suggest_key(std::string_view key, const ConfigView& config);

/// The same for a key outside the scheduler's families. Most of those are sound, so only a very near miss counts.
std::optional<std::string> suggest_for_foreign_key(std::string_view key);

}  // namespace fairway
