#include <ostream>

#include "sim/report/diff/diff_outline.h"
#include "sim/report/diff/diff_report.h"
#include "sim/report/render/text_table.h"

namespace fairway {
namespace {

constexpr DiffOutline::Limits kLimits{.settings = 40, .queues = 20, .apps = 10};

bool is_figure(const DiffOutline::Table& table, std::size_t column) {
  return column >= table.text_columns && column + 1 < table.columns.size();
}

/// The row's cells, without the leading names that the row above has too.
std::vector<std::string> cells_of(const DiffOutline::Table& table, std::size_t row) {
  std::vector<std::string> cells = table.rows[row].cells;
  if (row == 0 || table.rows[row].figures.empty()) return cells;
  for (std::size_t column = 0; column + 1 < table.text_columns; ++column) {
    if (cells[column] != table.rows[row - 1].cells[column]) break;
    cells[column].clear();
  }
  return cells;
}

/// In a code span, nothing is markup, a link or a mention. No backslash can guard a backtick there, and one before a
/// bar would undo the bar's own, so those give way to look-alikes.
std::string code_span(std::string_view text) {
  if (text.empty()) return "";
  std::string span = "`";
  for (const char letter : printable(text)) {
    if (letter == '`') {
      span += '\'';
    } else if (letter == '|') {
      span += span.ends_with('\\') ? "\u2223" : "\\|";
    } else {
      span += letter;
    }
  }
  return span + "`";
}

void write_markdown_table(std::ostream& out, const DiffOutline::Table& table) {
  out << "\n|";
  for (const std::string& title : table.columns) out << ' ' << title << " |";
  out << "\n|";
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    out << (is_figure(table, column) ? "--:|" : "---|");
  out << '\n';
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::size_t column = 0;
    for (const std::string& cell : cells_of(table, row)) {
      const char* stress = cell.starts_with("worse") || cell == "FAILED" ? "**" : "";
      out << "| " << (column++ < table.text_columns ? code_span(cell) : stress + cell + stress) << ' ';
    }
    out << "|\n";
  }
}

}  // namespace

void write_diff_text(std::ostream& out, const Comparison& comparison) {
  const DiffOutline outline{comparison, kLimits};
  out << "before: " << printable(comparison.labels[kBefore]) << "\nafter:  " << printable(comparison.labels[kAfter])
      << '\n'
      << outline.method << '\n';
  for (const DiffOutline::Table& table : outline.tables) {
    out << '\n' << (table.rows.empty() ? table.note : table.title) << '\n';
    std::vector<TextTable::Column> columns;
    for (const std::string& title : table.columns) {
      columns.push_back({title, is_figure(table, columns.size()) ? TextTable::Align::kRight : TextTable::Align::kLeft});
    }
    TextTable text{columns};
    for (std::size_t row = 0; row < table.rows.size(); ++row) text.add_row(cells_of(table, row));
    if (!text.empty()) text.print(out, "  ");
    if (!table.omitted.empty()) out << "  " << table.omitted << '\n';
  }
  out << '\n' << outline.summary << '\n';
}

void write_diff_markdown(std::ostream& out, const Comparison& comparison) {
  const DiffOutline outline{comparison, kLimits};
  out << "### Fairway: " << outline.summary << "\n\n- Before: " << code_span(shortened(comparison.labels[kBefore]))
      << "\n- After: " << code_span(shortened(comparison.labels[kAfter])) << "\n\n"
      << outline.method << '\n';
  for (const DiffOutline::Table& table : outline.tables) {
    if (table.rows.empty()) {
      out << '\n' << table.note << '\n';
      continue;
    }
    out << "\n#### " << table.title << '\n';
    write_markdown_table(out, table);
    if (!table.omitted.empty()) out << '\n' << table.omitted << '\n';
  }
}

}  // namespace fairway
