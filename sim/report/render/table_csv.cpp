#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "sim/report/render/csv.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

bool reads_as_number(std::string_view text) {
  double number = 0;
  return std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
}

std::string csv_cell_of(const Table::Cell& cell, Table::Kind kind) {
  if (!cell.figure) return kind != Table::kNames && reads_as_number(cell.text) ? cell.text : csv_cell(cell.text);
  return std::isnan(*cell.figure) ? "" : fmt::format("{:.12g}", *cell.figure + 0.0);
}

}  // namespace

void write_csv(std::ostream& out, const Table& table) {
  std::string header;
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    header += (column == 0 ? "" : ",") + csv_cell(table.full_title(column));
  CsvWriter csv{out, header};
  for (const Table::Row& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      csv.verbatim(csv_cell_of(row[column], table.columns[column].kind));
    csv.end_row();
  }
}

}  // namespace fairway
