#include "sim/report/run/containers_table.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "sim/report/render/csv.h"

namespace fairway {
namespace {

using CellRoom = std::array<char, GappedText::kMaxFilling>;
constexpr std::size_t kMaxDigits = 20;

char* put_time(char* place, Millis time) {
  place = std::to_chars(place, place + kMaxDigits, time).ptr;
  *place = ',';
  return place + 1;
}

/// The last two cells and the line's end.
std::string_view ending(Millis end, ContainerOutcome outcome, CellRoom& room) {
  if (outcome == ContainerOutcome::kRunning) return ",running\n";
  const std::string_view name = name_of(outcome);
  char* place = std::copy(name.begin(), name.end(), put_time(room.data(), end));
  *place = '\n';
  return {room.data(), place + 1};
}

}  // namespace

ContainersTable::ContainersTable(std::ostream& out, std::size_t rows_in_memory)
    : text_{out}, rows_in_memory_{rows_in_memory} {
  text_.append("app,stage,node,memory_mb,vcores,gpus,start_ms,end_ms,outcome\n");
}

void ContainersTable::app_submitted(const RunView& run, AppId id) {
  const AppSpec& spec = run.spec(id);
  const std::string app = csv_cell(spec.submission.name) + ',';
  std::vector<std::string> cells{app + "am,"};
  for (const StageSpec& stage : spec.stages) cells.push_back(app + csv_cell(stage.name) + ',');
  if (id >= stage_cells_.size()) stage_cells_.resize(id + 1);
  stage_cells_[id] = std::make_shared<const std::vector<std::string>>(std::move(cells));
}

void ContainersTable::container_started(const RunView& run, ContainerId id) {
  const Container& container = run.ledger().container(id);
  const StageCells& cells = stage_cells_[container.app];
  rows_.push_back({.stage_cells = {cells, &(*cells)[static_cast<std::size_t>(container.stage - kMasterStage)]},
                   .size = container.size,
                   .start = container.start,
                   .end = kForever,
                   .node = container.node,
                   .outcome = ContainerOutcome::kRunning});
  if (rows_.size() > rows_in_memory_) write_oldest_row(run.ledger());
}

void ContainersTable::container_ended(const RunView& run, ContainerId id) {
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(id);
  if (container.serial < oldest_serial_) {
    CellRoom room;
    text_.fill(gaps_.extract(container.serial).mapped(), ending(ledger.now(), container.outcome, room));
    return;
  }
  Row& row = rows_[container.serial - oldest_serial_];
  row.end = ledger.now();
  row.outcome = container.outcome;
  while (!rows_.empty() && rows_.front().outcome != ContainerOutcome::kRunning) write_oldest_row(ledger);
}

void ContainersTable::run_ended(const RunView& run) {
  CellRoom room;
  for (const auto& [serial, gap] : gaps_) text_.fill(gap, ending(kForever, ContainerOutcome::kRunning, room));
  for (const Row& row : rows_) write_whole(run.ledger(), row);
  text_.finish();
}

void ContainersTable::write_oldest_row(const Ledger& ledger) {
  const Row& row = rows_.front();
  if (row.outcome == ContainerOutcome::kRunning) {
    write_beginning(ledger, row);
    gaps_.emplace(oldest_serial_, text_.leave_gap());
  } else {
    write_whole(ledger, row);
  }
  rows_.pop_front();
  ++oldest_serial_;
}

void ContainersTable::write_beginning(const Ledger& ledger, const Row& row) {
  CellRoom room;
  text_.append(*row.stage_cells);
  text_.append(node_cell(ledger, row.node));
  text_.append(size_cells(ledger, row.size));
  text_.append({room.data(), put_time(room.data(), row.start)});
}

void ContainersTable::write_whole(const Ledger& ledger, const Row& row) {
  CellRoom room;
  write_beginning(ledger, row);
  text_.append(ending(row.end, row.outcome, room));
}

const std::string& ContainersTable::node_cell(const Ledger& ledger, NodeId node) {
  while (node_cells_.size() <= node) node_cells_.push_back(csv_cell(ledger.nodes()[node_cells_.size()].name) + ',');
  return node_cells_[node];
}

const std::string& ContainersTable::size_cells(const Ledger& ledger, const Resources* size) {
  std::string& cells = size_cells_[size];
  if (cells.empty()) {
    for (const std::size_t type : {kMemory, kVcores, kGpus}) {
      cells += csv_amount((*size)[type], ledger.types().scale(type)) + ',';
    }
  }
  return cells;
}

}  // namespace fairway
