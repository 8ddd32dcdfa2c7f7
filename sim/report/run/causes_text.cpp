#include <fmt/format.h>

#include "sim/io/text/figures.h"
#include "sim/report/render/cells.h"
#include "sim/report/run/causes_report.h"

namespace fairway {
namespace {

void add_cause_rows(Table& table, const std::string& name, const QueueCauses& queue) {
  for (const CauseTotal& total : queue.causes) {
    std::string note;
    if (total.refused > 0) note = describe_count(total.refused) + " refused";
    if (total.endless > 0)
      note += fmt::format("{}{} for ever", note.empty() ? "" : ", ", describe_count(total.endless));
    const double share = total.ms == 0 ? 0 : static_cast<double>(total.ms) / static_cast<double>(queue.pending_ms);
    table.add_row({name, std::string{name_of(total.cause)}, time_cell(total.ms), share_cell(share),
                   number_cell(total.apps), note});
  }
}

}  // namespace

Section causes_section(const CauseTotals& totals) {
  const std::vector<QueueCauses> queues = totals.by_queue();
  if (queues.empty()) return {"Causes of waiting", "Causes of waiting: no app waited"};
  Table table{
      {{"queue", Table::kNames}, {"cause", Table::kWords}, {"pending"}, {"share"}, {"apps"}, {"", Table::kWords}}};
  table.grouping_columns = 1;
  if (queues.size() > 1) add_cause_rows(table, "all", totals.overall());
  for (const QueueCauses& queue : queues) add_cause_rows(table, queue.queue.empty() ? "(none)" : queue.queue, queue);
  const char* caveat =
      totals.saw_every_change() ? "" : " (the split is sampled, as many apps waited through many changes)";
  return {"Causes of waiting", std::string{"Causes of waiting"} + caveat, std::move(table)};
}

}  // namespace fairway
