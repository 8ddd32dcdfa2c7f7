#include "sim/io/files/small_file.h"

#include <algorithm>

namespace fairway {

std::string read_small_file(const std::string& path) {
  InputFile file{path};
  return read_small_file(file);
}

std::string read_small_file(InputFile& file) {
  std::string text;
  while (const std::optional<std::string_view> line = file.next_line()) {
    text.append(*line) += '\n';
    if (text.size() > std::size_t{64} << 20U) file.fail("this file is larger than the limit of 64 MiB");
  }
  std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace fairway
