#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sim/report/export/xml_changes.h"

namespace fairway {
namespace {

constexpr int kContextLines = 3;

using Lines = std::vector<std::string_view>;

std::string spliced_part(const std::string& text, std::size_t from, std::size_t to, std::span<const Splice> splices) {
  std::string result;
  for (const Splice& splice : splices) {
    result.append(text, from, splice.offset - from).append(splice.text);
    from = splice.offset + splice.length;
  }
  return result.append(text, from, to - from);
}

/// With their line ends.
Lines whole_lines(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// Lines from `first` up to `last` give way to `added`.
struct LineEdit {
  std::ptrdiff_t first;
  std::ptrdiff_t last;
  std::vector<std::string> added;
};

std::vector<LineEdit> line_edits(const std::string& text, const Lines& lines, std::span<const Splice> splices) {
  const auto start_of = [&](std::string_view line) { return static_cast<std::size_t>(line.data() - text.data()); };
  const auto line_at = [&](std::size_t offset) {
    return std::ranges::upper_bound(lines, offset, {}, start_of) - lines.begin() - 1;
  };
  std::vector<LineEdit> edits;
  while (!splices.empty()) {
    LineEdit edit{line_at(splices.front().offset), 0};
    std::size_t count = 0;
    for (; count < splices.size() && (count == 0 || line_at(splices[count].offset) < edit.last); ++count) {
      edit.last = line_at(splices[count].offset + splices[count].length) + 1;
    }
    const std::size_t end = start_of(lines[edit.last - 1]) + lines[edit.last - 1].size();
    const std::string changed = spliced_part(text, start_of(lines[edit.first]), end, splices.first(count));
    for (const std::string_view line : whole_lines(changed)) {
      if (edit.added.empty() && edit.first < edit.last && line == lines[edit.first]) {
        ++edit.first;
      } else {
        edit.added.emplace_back(line);
      }
    }
    edits.push_back(std::move(edit));
    splices = splices.subspan(count);
  }
  return edits;
}

void add_diff_line(char mark, std::string_view line, std::string& hunk) {
  hunk.append(1, mark).append(line).append(line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

}  // namespace

std::string apply_splices(const std::string& text, const std::vector<Splice>& splices) {
  return spliced_part(text, 0, text.size(), splices);
}

std::string describe_splices(const std::string& text, const std::vector<Splice>& splices) {
  const Lines lines = whole_lines(text);
  const std::vector<LineEdit> edits = line_edits(text, lines, splices);
  std::string diff;
  std::ptrdiff_t shift = 0;
  for (auto edit = edits.begin(); edit != edits.end();) {
    const std::ptrdiff_t first = std::max<std::ptrdiff_t>(edit->first - kContextLines, 0);
    std::ptrdiff_t line = first;
    std::ptrdiff_t growth = 0;
    std::string hunk;
    for (; edit != edits.end() && edit->first - line <= 2 * kContextLines; ++edit) {
      for (; line < edit->last; ++line) add_diff_line(line < edit->first ? ' ' : '-', lines[line], hunk);
      for (const std::string& added : edit->added) add_diff_line('+', added, hunk);
      growth += std::ssize(edit->added) - (edit->last - edit->first);
    }
    const std::ptrdiff_t last = std::min(line + kContextLines, std::ssize(lines));
    for (; line < last; ++line) add_diff_line(' ', lines[line], hunk);
    diff +=
        fmt::format("@@ -{},{} +{},{} @@\n{}", first + 1, last - first, first + 1 + shift, last - first + growth, hunk);
    shift += growth;
  }
  return diff;
}

}  // namespace fairway
