#include "scheduler/base/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace fairway {
namespace {

bool same_letter(unsigned char left, unsigned char right) { return std::tolower(left) == std::tolower(right); }

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (same_letter(letter, to[column - 1]) ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, diagonal + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest_word(std::string_view typed, const std::vector<std::string>& known) {
  std::optional<std::string> nearest;
  std::size_t to_beat = std::clamp<std::size_t>(typed.size() / 3, 2, 6) + 1;
  for (const std::string& word : known) {
    if (std::max(word.size(), typed.size()) - std::min(word.size(), typed.size()) >= to_beat) continue;
    const std::size_t distance = edit_distance(typed, word);
    if (distance < to_beat) {
      to_beat = distance;
      nearest = word;
    }
  }
  return nearest;
}

}  // namespace fairway
