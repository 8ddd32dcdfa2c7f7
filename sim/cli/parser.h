#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/command.h"

namespace fairway {

/// Fills the targets of the command that `arguments` names, and returns its place in `usages`. Returns nothing after
/// printing the help or the version to `out`. Throws `InputError`.
std::optional<std::size_t> parse_arguments(const std::vector<Usage>& usages, const std::vector<std::string>& arguments,
                                           std::ostream& out);

}  // namespace fairway
