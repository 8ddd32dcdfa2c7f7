#include "sim/report/run/devices_table.h"

#include <fmt/format.h>

#include "sim/report/render/csv.h"

namespace fairway {

DevicesTable::DevicesTable(std::ostream& out) : text_{out} { text_.append("app,stage,node,device,start_ms,end_ms\n"); }

void DevicesTable::device_changed(const RunView& run, const DeviceChange& change) {
  if (change.kind != DeviceChange::Kind::kGranted) return;
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(change.container);
  const AppSpec& app = run.spec(container.app);
  text_.append(fmt::format("{},{},{},{},{},", csv_cell(app.submission.name),
                           container.stage == kMasterStage ? "am" : csv_cell(app.stages[container.stage].name),
                           csv_cell(ledger.nodes()[change.node].name), change.device, ledger.now()));
  ends_[change.container].push_back(text_.leave_gap());
}

void DevicesTable::container_ended(const RunView& run, ContainerId id) {
  const auto ends = ends_.extract(id);
  if (ends.empty()) return;
  for (const GappedText::Gap& gap : ends.mapped()) text_.fill(gap, fmt::format("{}\n", run.ledger().now()));
}

void DevicesTable::run_ended(const RunView& /*run*/) {
  for (const auto& [container, gaps] : ends_) {
    for (const GappedText::Gap& gap : gaps) text_.fill(gap, "\n");
  }
  text_.finish();
}

}  // namespace fairway
