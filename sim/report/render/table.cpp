#include "sim/report/render/table.h"

namespace fairway {

std::string_view Table::text_unless_repeated(std::size_t row, std::size_t column) const {
  bool repeats = row > 0 && column < grouping_columns;
  for (std::size_t each = 0; repeats && each <= column; ++each)
    repeats = rows[row][each].text == rows[row - 1][each].text;
  return repeats ? std::string_view{} : rows[row][column].text;
}

std::size_t Table::end_of_group(std::size_t first) const {
  std::size_t end = first + 1;
  while (end < columns.size() && columns[end].group == columns[first].group) ++end;
  return end;
}

std::string Table::full_title(std::size_t column) const {
  const auto& [title, kind, group] = columns[column];
  return group.empty() ? title : group + ": " + title;
}

}  // namespace fairway
