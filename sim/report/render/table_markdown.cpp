#include <ostream>

#include "sim/io/text/printable.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

/// Our own words and figures need no code span, but any that could be markup get one.
std::string markdown_words(std::string_view text) {
  const bool has_tag = text.find('<') != std::string_view::npos && text.find('>') != std::string_view::npos;
  const bool has_markup = has_tag || text.find_first_of("|`[*_~@#&\\/") != std::string_view::npos;
  return has_markup ? markdown_text(text) : printable(text);
}

}  // namespace

// No backslash can guard a backtick in a code span, and one before a bar would undo the bar's own, so those give way
// to look-alikes.
std::string markdown_text(std::string_view text) {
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

void write_markdown(std::ostream& out, const Table& table) {
  out << '|';
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    out << ' ' << markdown_words(table.full_title(column)) << " |";
  out << "\n|";
  for (const Table::Column& column : table.columns) out << (column.kind == Table::kFigures ? "--:|" : "---|");
  out << '\n';
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const std::string_view text = table.text_unless_repeated(row, column);
      const char* stress = table.rows[row][column].tone == Table::kBad && !text.empty() ? "**" : "";
      out << "| " << stress
          << (table.columns[column].kind == Table::kNames ? markdown_text(text) : markdown_words(text)) << stress
          << ' ';
    }
    out << "|\n";
  }
}

}  // namespace fairway
