#pragma once

// Keys as people type them. Every flag that takes a setting reads its key here.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "scheduler/config/settings/config_view.h"

namespace fairway {

/// The key that `typed` means, if the policy or Hadoop reads one. It may leave out the prefix of its scope, "root.",
/// and the parents of a queue whose name no other has.
std::optional<std::string> find_key(std::string_view typed, const ConfigView& config);

/// Why `find_key` finds nothing, with the nearest right key.
Diagnostic explain_unknown_key(std::string_view typed, const ConfigView& config, const Origin& origin);

/// As `find_key`, but it throws `InputError`, blaming `flag`.
std::string resolve_key(std::string_view typed, const ConfigView& config, const std::string& flag);

/// `typed` under its full keys, given the config that it is laid over. A key that nothing reads is kept, since a `${…}`
/// may refer to it, and otherwise gets a warning.
Properties with_full_keys(const Properties& typed, const Properties& base, std::span<const PropertyInfo> own_settings,
                          const Warn& warn);

}  // namespace fairway
