#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fairway {

/// The start of a text that is longer than `bytes`, cut between characters and marked so.
inline std::string shortened(std::string_view text, std::size_t bytes = 160) {
  if (text.size() <= bytes) return std::string{text};
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U) --bytes;
  return std::string{text.substr(0, bytes)} + "...";
}

}  // namespace fairway
