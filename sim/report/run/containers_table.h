#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/engine/observer.h"
#include "sim/report/render/gapped_text.h"

namespace fairway {

/// Writes the containers table, in order of allocation. A row is known only once its container ends, so the latest
/// rows wait in memory, and older ones on disk.
class ContainersTable final : public Observer {
 public:
  static constexpr std::size_t kDefaultRowsInMemory = std::size_t{1} << 19;

  explicit ContainersTable(std::ostream& out, std::size_t rows_in_memory = kDefaultRowsInMemory);

  void app_submitted(const RunView& run, AppId id) override;
  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void run_ended(const RunView& run) override;

 private:
  /// "app,stage," for an app's master and then each stage. Rows keep them alive after the app has ended.
  using StageCells = std::shared_ptr<const std::vector<std::string>>;
  struct Row {
    std::shared_ptr<const std::string> stage_cells;
    const Resources* size;
    Millis start;
    Millis end;
    NodeId node;
    ContainerOutcome outcome;
  };

  void write_oldest_row(const Ledger& ledger);
  void write_beginning(const Ledger& ledger, const Row& row);
  void write_whole(const Ledger& ledger, const Row& row);
  const std::string& node_cell(const Ledger& ledger, NodeId node);
  const std::string& size_cells(const Ledger& ledger, const Resources* size);

  GappedText text_;
  std::size_t rows_in_memory_;
  std::deque<Row> rows_;
  std::uint64_t oldest_serial_ = 0;
  std::unordered_map<std::uint64_t, GappedText::Gap> gaps_;  ///< Of running containers whose rows have left memory.
  std::vector<StageCells> stage_cells_;                      ///< By `AppId`.
  std::vector<std::string> node_cells_;
  std::unordered_map<const Resources*, std::string> size_cells_;
};

}  // namespace fairway
