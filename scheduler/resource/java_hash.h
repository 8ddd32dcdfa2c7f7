#pragma once

#include <cstdint>
#include <string_view>

namespace fairway {

/// What a Java hash table takes a text key's bucket from.
inline std::uint32_t java_hash(std::string_view text) {
  std::uint32_t hash = 0;
  for (const char letter : text) hash = hash * 31 + static_cast<unsigned char>(letter);
  return hash ^ (hash >> 16U);
}

}  // namespace fairway
