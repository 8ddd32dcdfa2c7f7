#pragma once

#include <string>
#include <string_view>

namespace fairway {

/// The text with control characters shown as "?", so that a name cannot steer a terminal.
std::string printable(std::string_view text);
/// The same, but line ends stay.
std::string printable_lines(std::string_view text);

}  // namespace fairway
