#include "sim/io/text/printable.h"

#include <algorithm>

namespace fairway {
namespace {

bool is_control(char letter) { return (letter >= 0 && letter < ' ') || letter == '\x7f'; }

}  // namespace

std::string printable(std::string_view text) {
  std::string shown{text};
  std::replace_if(shown.begin(), shown.end(), is_control, '?');
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown{text};
  std::replace_if(
      shown.begin(), shown.end(), [](char letter) { return letter != '\n' && is_control(letter); }, '?');
  return shown;
}

}  // namespace fairway
