#include "sim/report/render/section.h"

#include <ostream>
#include <sstream>

#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/report/render/shortened.h"

namespace fairway {
namespace {

constexpr std::size_t kLongestCell = 600;

bool has_content(const Section& section) {
  return !section.lead.empty() || !section.table.empty() || !section.notes.empty();
}

/// As many of the first rows as fit.
Table start_of(const Table& table, std::size_t bytes) {
  Table start{table.columns};
  std::ostringstream html;
  write_html(html, start, "");
  const std::size_t frame = html.view().size();
  for (Table::Row row : table.rows) {
    for (Table::Cell& cell : row) cell.text = shortened(cell.text, kLongestCell);
    html.str("");
    write_html(html, {table.columns, {row}}, "");
    const std::size_t size = html.view().size() - frame;
    if (size > bytes) break;
    bytes -= size;
    start.rows.push_back(std::move(row));
  }
  return start;
}

}  // namespace

void write_text(std::ostream& out, const Section& section) {
  if (!has_content(section)) return;
  const std::string_view indent = section.lead.empty() ? "" : "  ";
  out << '\n' << printable(section.lead) << (section.lead.empty() ? "" : "\n");
  if (!section.table.empty()) write_text(out, section.table, indent);
  for (const std::string& note : section.notes) out << indent << printable(note) << '\n';
}

void write_html(std::ostream& out, const Section& section, std::size_t bytes) {
  if (!has_content(section)) return;
  const auto paragraph = [&](std::string_view text) {
    out << "<p>" << html_text(shortened(text, kLongestCell)) << "</p>\n";
  };
  const std::string heading = html_text(section.heading);
  out << "<section data-name=\"" << heading << "\"><h2>" << heading << "</h2>\n";
  if (!section.lead.empty() && section.lead != section.heading && section.lead != section.heading + ":")
    paragraph(section.lead);
  if (const Table start = start_of(section.table, bytes); !section.table.empty()) {
    out << R"(<div class="scroll" tabindex="0" role="group" aria-label=")" << heading << "\">";
    write_html(out, start, section.heading);
    out << "</div>\n";
    const std::int64_t more = std::ssize(section.table.rows) - std::ssize(start.rows);
    if (more > 0) paragraph("Left out for size: " + count_of(more, "more row") + ". --json has them all.");
  }
  for (const std::string& note : section.notes) paragraph(note);
  out << "</section>\n";
}

}  // namespace fairway
