#pragma once

#include <string>
#include <string_view>

namespace fairway {

/// The text with a "?" for each control character, non-character and byte that is not UTF-8, so that a name can
/// neither steer a terminal nor break an XML file.
std::string printable(std::string_view text);
/// The same, but line ends stay.
std::string printable_lines(std::string_view text);

}  // namespace fairway
