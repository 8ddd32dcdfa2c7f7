#include "sim/scenario/reading/link_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

struct Row {
  std::vector<std::string> cells;
  int line = 0;
};

/// The words of a line in upper case, without the terminal codes that underline the header. A paste often loses the
/// escape character of those codes.
std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words(1);
  for (std::size_t at = 0; at < line.size(); ++at) {
    const auto letter = static_cast<unsigned char>(line[at]);
    if (letter < 128 && std::isalnum(letter) != 0) {
      words.back() += static_cast<char>(std::toupper(letter));
      continue;
    }
    if (!words.back().empty()) words.emplace_back();
    if (letter != '[') continue;
    const std::size_t end = line.find_first_not_of("0123456789;", at + 1);
    if (end != std::string_view::npos && line[end] == 'm') at = end;
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool names_gpu(std::string_view word) {
  return word.size() > 3 && word.starts_with("GPU") &&
         word.find_first_not_of("0123456789", 3) == std::string_view::npos;
}

/// The header, the NICs and the legend are passed over.
std::vector<Row> gpu_rows(std::string_view text, const std::string& file) {
  std::vector<Row> rows;
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    std::vector<std::string> words = words_of(text.substr(0, end + 1));
    text.remove_prefix(end + 1);
    if (words.size() < 2 || !names_gpu(words[0])) continue;
    if (rows.empty() && words[1] != "X" && !link_weight(words[1])) continue;
    if (words[0] != fmt::format("GPU{}", rows.size())) {
      throw InputError{{file, line}, fmt::format("expected the row of GPU{}, not of {}", rows.size(), words[0])};
    }
    if (std::ssize(rows) == LinkMatrix::kMaxDevices) {
      throw InputError{{file, line}, fmt::format("a link matrix may have at most {} GPUs", LinkMatrix::kMaxDevices)};
    }
    words.erase(words.begin());
    rows.push_back({std::move(words), line});
  }
  return rows;
}

}  // namespace

LinkMatrix parse_link_table(std::string_view text, const std::string& file) {
  const std::vector<Row> rows = gpu_rows(text, file);
  if (rows.empty()) {
    throw InputError{{file}, "no row such as \"GPU0  X  NV2\" is here", "save the output of `nvidia-smi topo -m`"};
  }
  LinkMatrix links{static_cast<int>(rows.size())};
  for (int from = 0; from < links.size(); ++from) {
    const Row& row = rows[from];
    const Origin origin{file, row.line};
    if (std::ssize(row.cells) < links.size() || row.cells[from] != "X") {
      throw InputError{origin, fmt::format("GPU{} needs {} links, with X for itself", from, links.size())};
    }
    for (int to = 0; to < links.size(); ++to) {
      if (to == from) continue;
      const std::optional<int> weight = link_weight(row.cells[to]);
      if (!weight) {
        throw InputError{origin, fmt::format("unknown link {} from GPU{} to GPU{}", row.cells[to], from, to),
                         "a link is NV#, PIX, PXB, PHB, NODE, SYS or SOC"};
      }
      if (to < from && row.cells[to] != rows[to].cells[from]) {
        throw InputError{origin, fmt::format("GPU{0} to GPU{1} is {2}, but GPU{1} to GPU{0} is {3}", from, to,
                                             row.cells[to], rows[to].cells[from])};
      }
      links.set_weight(from, to, *weight);
    }
  }
  return links;
}

}  // namespace fairway
