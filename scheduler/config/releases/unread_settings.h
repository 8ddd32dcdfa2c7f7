#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scheduler/config/releases/release.h"

namespace fairway {

/// Why a setting that works in 3.5 does not work in an older release.
struct ReleaseObjection {
  bool is_refusal = false;  ///< The release will not start with it. Otherwise it goes unread, or does harm.
  std::string effect;       ///< Follows "Hadoop 3.3 ", as in "does not read it".
  std::string fix;
};

std::optional<ReleaseObjection> objection_of(const Release& release, std::string_view key, std::string_view value);

}  // namespace fairway
