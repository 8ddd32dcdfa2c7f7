#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "sim/io/text/printable.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

std::string html_class(Table::Kind kind, Table::Tone tone = Table::kPlain) {
  const std::string name = kind == Table::kFigures ? "figure" : kind == Table::kNames ? "name" : "words";
  return " class=\"" + name + (tone == Table::kGood ? " good" : tone == Table::kBad ? " bad" : "") + '"';
}

void write_html_head(std::ostream& out, const Table& table) {
  if (std::ranges::all_of(table.columns, &std::string::empty, &Table::Column::title)) return;
  out << "<thead>";
  if (!std::ranges::all_of(table.columns, &std::string::empty, &Table::Column::group)) {
    out << "<tr class=\"groups\">";
    for (std::size_t first = 0; first < table.columns.size(); first = table.end_of_group(first)) {
      const std::string& group = table.columns[first].group;
      out << fmt::format("<{0} colspan=\"{1}\">{2}</{0}>", group.empty() ? "td" : "th",
                         table.end_of_group(first) - first, html_text(group));
    }
    out << "</tr>";
  }
  out << "<tr>";
  for (const Table::Column& column : table.columns) {
    out << fmt::format("<{0}{1}>{2}</{0}>", column.title.empty() ? "td" : "th", html_class(column.kind),
                       html_text(column.title));
  }
  out << "</tr></thead>";
}

void write_html_cell(std::ostream& out, const Table::Cell& cell, Table::Kind kind) {
  out << "<td" << html_class(kind, cell.tone);
  if (cell.figure && !std::isnan(*cell.figure)) {
    out << " data-figure=\"" << (std::isinf(*cell.figure) ? "Infinity" : fmt::to_string(*cell.figure)) << '"';
  }
  // Leading blanks are the depth in a tree.
  const std::size_t indent = std::min(cell.text.find_first_not_of(' '), cell.text.size());
  if (indent > 0) out << " style=\"--indent:" << indent << '"';
  const std::string text = html_text(cell.text.substr(indent));
  out << '>' << (cell.link.empty() ? text : fmt::format("<a href=\"#{}\">{}</a>", html_text(cell.link), text))
      << "</td>";
}

}  // namespace

std::string html_text(std::string_view text) {
  std::string html;
  for (const char letter : printable_lines(text)) {
    if (letter == '<' || letter == '&' || letter == '"') {
      html += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : "&quot;";
    } else {
      html += letter;
    }
  }
  return html;
}

void write_html(std::ostream& out, const Table& table, std::string_view caption) {
  out << "<table><caption>" << html_text(caption) << "</caption>";
  write_html_head(out, table);
  out << "<tbody>\n";
  for (const Table::Row& row : table.rows) {
    out << "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column)
      write_html_cell(out, row[column], table.columns[column].kind);
    out << "</tr>\n";
  }
  out << "</tbody></table>\n";
}

}  // namespace fairway
