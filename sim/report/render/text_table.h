#pragma once

#include "sim/report/render/table.h"

namespace fairway {

/// A `Table` of plain strings, as the sweep builds it.
struct TextTable {
  using Column = Table::Column;
  struct Align {
    static constexpr Table::Kind kLeft = Table::kNames;
  };
  explicit TextTable(std::vector<Column> columns) : table{std::move(columns)} {}
  void add_row(const std::vector<std::string>& cells) { table.add_row({cells.begin(), cells.end()}); }
  void print(std::ostream& out) const { write_text(out, table); }

  Table table;
};

}  // namespace fairway
