#include "sim/scenario/small_file.h"

#include <fmt/core.h>

#include <array>
#include <fstream>
#include <system_error>

namespace fairway {

std::string read_small_file(const std::string& path, const Origin& named_at) {
  constexpr std::size_t kMostMib = 64;
  const auto refuse = [&](const std::string& why) {
    return InputError{named_at, fmt::format("cannot read {}: {}", path, why)};
  };
  std::ifstream file{path, std::ios::binary};
  std::string text;
  std::array<char, 1U << 16U> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > kMostMib << 20U) throw refuse(fmt::format("it is larger than {} MiB", kMostMib));
  }
  if (!file.eof()) throw refuse(std::generic_category().message(errno));
  if (text.find('\0') != std::string::npos) throw refuse("it is not UTF-8 text");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace fairway
