#include <ostream>

#include "sim/io/text/printable.h"
#include "sim/report/diff/diff_outline.h"
#include "sim/report/diff/diff_report.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

constexpr DiffOutline::Limits kLimits{.settings = 40, .queues = 20, .apps = 10};

}  // namespace

void write_diff_text(std::ostream& out, const Comparison& comparison) {
  const DiffOutline outline{comparison, kLimits};
  out << "before: " << printable(comparison.labels[kBefore]) << "\nafter:  " << printable(comparison.labels[kAfter])
      << '\n'
      << outline.method << '\n';
  for (const auto& [title, table, note, omitted] : outline.parts) {
    out << '\n' << (table.empty() ? note : title) << '\n';
    if (!table.empty()) write_text(out, table, "  ");
    if (!omitted.empty()) out << "  " << omitted << '\n';
  }
  out << '\n' << outline.summary << '\n';
  for (const std::string& remark : comparison.remarks) out << printable(remark) << '\n';
}

void write_diff_markdown(std::ostream& out, const Comparison& comparison) {
  const DiffOutline outline{comparison, kLimits};
  out << "### Fairway: " << outline.summary << "\n\n- Before: " << markdown_text(shortened(comparison.labels[kBefore]))
      << "\n- After: " << markdown_text(shortened(comparison.labels[kAfter])) << "\n\n"
      << outline.method << '\n';
  for (const auto& [title, table, note, omitted] : outline.parts) {
    out << '\n' << (table.empty() ? note : "#### " + title + '\n') << '\n';
    if (!table.empty()) write_markdown(out, table);
    if (!omitted.empty()) out << '\n' << omitted << '\n';
  }
  for (const std::string& remark : comparison.remarks) out << '\n' << markdown_text(remark) << '\n';
}

}  // namespace fairway
