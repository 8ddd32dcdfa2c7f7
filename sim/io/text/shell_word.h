#pragma once

#include <string>
#include <string_view>

namespace fairway {

/// Quoted, where a shell would not take it as one plain word.
inline std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:_-";
  if (text.find_first_not_of(kPlain) == std::string_view::npos) return std::string{text};
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string{"'\\''"} : std::string(1, letter);
  return word + "'";
}

}  // namespace fairway
