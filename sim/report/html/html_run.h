#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>

#include "sim/analysis/causes/cause_totals.h"
#include "sim/analysis/experiment/evaluation.h"
#include "sim/report/html/node_holders.h"
#include "sim/report/html/timeline.h"
#include "sim/report/html/timeline_nodes.h"
#include "sim/report/run/summary.h"

namespace fairway {

/// Watches a run, and gives what html/run.js draws of it.
class RunPageRecorder {
 public:
  /// The most data of a run that has a page to itself, and of each side of a diff.
  static constexpr std::size_t kWholePageBytes = 4'400'000;
  static constexpr std::size_t kSideBytes = 1'850'000;

  /// The recorder must outlive the run.
  RunPageRecorder(RunOptions& options, std::size_t bytes);
  RunPageRecorder(const RunPageRecorder&) = delete;
  RunPageRecorder& operator=(const RunPageRecorder&) = delete;

  /// Once, after the run. JSON of at most about `bytes`, whatever the run.
  [[nodiscard]] std::string finish(const RunAccount& run);

 private:
  std::size_t bytes_;
  QueueTimeline queues_;
  NodeTimeline nodes_;
  NodeHolders holders_;
  CauseTotals causes_;
};

/// The scripts that draw a run, and then `main`.
std::vector<std::string_view> run_page_scripts(std::string_view main);

void write_run_html(std::ostream& out, const Scenario& scenario, const std::string& data);

}  // namespace fairway
