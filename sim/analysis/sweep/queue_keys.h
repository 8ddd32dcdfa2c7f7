#pragma once

// Properties of queues, and their numbers, as a command line names them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/config/properties/properties.h"

namespace fairway {

std::string queue_property(std::string_view path, std::string_view setting);
/// The paths of the queues that the config lists under `parent`.
std::vector<std::string> children_of(std::string_view parent, const Properties& properties);

/// The key that `typed` means. It may leave out "yarn.scheduler.capacity." and "root.". Throws `InputError`, blaming
/// `flag`, for a key that Hadoop does not read.
std::string resolve_property(const std::string& typed, const Properties& properties, const std::string& flag);

/// A finite decimal number, with nothing but blanks around it.
std::optional<double> parse_number(std::string_view text);
/// Without the noise of binary fractions: 0.1 + 0.2 is "0.3".
std::string spell_decimal(double number);

}  // namespace fairway
