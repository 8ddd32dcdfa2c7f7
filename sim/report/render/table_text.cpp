#include <algorithm>
#include <ostream>

#include "sim/io/text/printable.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

constexpr std::size_t kGap = 2;

using Line = std::vector<std::string>;
using Widths = std::vector<std::size_t>;

/// In code points, which is right for all but East Asian scripts.
std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::size_t span_of(const Widths& widths, std::size_t first, std::size_t end) {
  std::size_t span = (end - first - 1) * kGap;
  for (std::size_t column = first; column < end; ++column) span += widths[column];
  return span;
}

std::string trim_end(std::string text) { return text.erase(text.find_last_not_of(' ') + 1); }

/// The titles, and then each row.
std::vector<Line> lines_of(const Table& table) {
  std::vector<Line> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    lines[0].push_back(printable(table.columns[column].title));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      lines[row + 1].push_back(printable(table.text_unless_repeated(row, column)));
    }
  }
  return lines;
}

Widths widths_of(const Table& table, const std::vector<Line>& lines) {
  Widths widths(table.columns.size());
  for (const Line& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column)
      widths[column] = std::max(widths[column], width_of(line[column]));
  }
  for (std::size_t first = 0; first < widths.size(); first = table.end_of_group(first)) {
    const std::size_t span = span_of(widths, first, table.end_of_group(first));
    widths[first] += std::max(span, width_of(printable(table.columns[first].group))) - span;
  }
  return widths;
}

std::string group_line(const Table& table, const Widths& widths) {
  std::string text;
  for (std::size_t first = 0; first < widths.size(); first = table.end_of_group(first)) {
    const std::string group = printable(table.columns[first].group);
    const std::size_t spare = span_of(widths, first, table.end_of_group(first)) - width_of(group);
    if (group.empty() || spare < 4) {
      text += std::string(spare, ' ') + group;
    } else {
      text += std::string(spare / 2 - 1, '-') + " " + group + " " + std::string(spare - spare / 2 - 1, '-');
    }
    text.append(kGap, ' ');
  }
  return trim_end(text);
}

std::string aligned(const Table& table, const Line& line, const Widths& widths) {
  std::string text;
  for (std::size_t column = 0; column < line.size(); ++column) {
    const std::string padding(widths[column] - width_of(line[column]), ' ');
    text += table.columns[column].kind == Table::kFigures ? padding + line[column] : line[column] + padding;
    text.append(kGap, ' ');
  }
  return trim_end(text);
}

}  // namespace

void write_text(std::ostream& out, const Table& table, std::string_view indent) {
  const std::vector<Line> lines = lines_of(table);
  const Widths widths = widths_of(table, lines);
  for (const std::string& heading : {group_line(table, widths), aligned(table, lines[0], widths)}) {
    if (!heading.empty()) out << indent << heading << '\n';
  }
  for (std::size_t row = 1; row < lines.size(); ++row) out << indent << aligned(table, lines[row], widths) << '\n';
}

}  // namespace fairway
