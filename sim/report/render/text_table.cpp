#include "sim/report/render/text_table.h"

#include <algorithm>
#include <ostream>

namespace fairway {
namespace {

constexpr std::size_t kGap = 2;

bool is_control(char letter) { return (letter >= 0 && letter < ' ') || letter == '\x7f'; }

/// In code points, which is right for all but East Asian scripts.
std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::size_t span_of(const std::vector<std::size_t>& widths, std::size_t first, std::size_t end) {
  std::size_t span = (end - first - 1) * kGap;
  for (std::size_t column = first; column < end; ++column) span += widths[column];
  return span;
}

std::string trim_end(std::string text) { return text.erase(text.find_last_not_of(' ') + 1); }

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

void TextTable::add_row(std::vector<std::string> cells) {
  cells.resize(columns_.size());
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

void TextTable::print(std::ostream& out, std::string_view indent) const {
  const std::vector<std::size_t> column_widths = widths();
  std::vector<std::string> titles;
  titles.reserve(columns_.size());
  for (const Column& column : columns_) titles.push_back(column.title);
  for (const std::string& heading : {group_line(column_widths), line(titles, column_widths)}) {
    if (!heading.empty()) out << indent << printable(heading) << '\n';
  }
  for (const auto& row : rows_) out << indent << line(row, column_widths) << '\n';
}

std::vector<std::size_t> TextTable::widths() const {
  std::vector<std::size_t> widths;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    std::size_t width = width_of(columns_[column].title);
    for (const auto& row : rows_) width = std::max(width, width_of(row[column]));
    widths.push_back(width);
  }
  for (std::size_t first = 0; first < columns_.size(); first = end_of_group(first)) {
    const std::size_t span = span_of(widths, first, end_of_group(first));
    widths[first] += std::max(span, width_of(columns_[first].group)) - span;
  }
  return widths;
}

std::size_t TextTable::end_of_group(std::size_t first) const {
  std::size_t end = first + 1;
  while (end < columns_.size() && columns_[end].group == columns_[first].group) ++end;
  return end;
}

std::string TextTable::group_line(const std::vector<std::size_t>& widths) const {
  std::string text;
  for (std::size_t first = 0; first < columns_.size(); first = end_of_group(first)) {
    const std::string& group = columns_[first].group;
    const std::size_t spare = span_of(widths, first, end_of_group(first)) - width_of(group);
    if (group.empty() || spare < 4) {
      text += std::string(spare, ' ') + group;
    } else {
      text += std::string(spare / 2 - 1, '-') + " " + group + " " + std::string(spare - spare / 2 - 1, '-');
    }
    text.append(kGap, ' ');
  }
  return trim_end(text);
}

std::string TextTable::line(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths) const {
  std::string text;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const std::string padding(widths[column] - width_of(cells[column]), ' ');
    text += columns_[column].align == Align::kLeft ? cells[column] + padding : padding + cells[column];
    text.append(kGap, ' ');
  }
  return trim_end(text);
}

}  // namespace fairway
