#include "sim/cli/run_extras/run_report.h"

#include "sim/report/html/html_run.h"

namespace fairway {
namespace {

class HtmlExtra final : public FileExtra {
 public:
  HtmlExtra() : FileExtra{"--html", "Write a report with charts, as one file that works offline"} {}

  void prepare(const Scenario& /*scenario*/, RunOptions& options, std::ostream* file) override {
    file_ = file;
    recorder_ = std::make_unique<RunPageRecorder>(options, RunPageRecorder::kWholePageBytes);
  }
  void retell(const RunAccount& run) override { write_run_html(*file_, run.scenario, recorder_->finish(run)); }

 private:
  std::ostream* file_ = nullptr;
  std::unique_ptr<RunPageRecorder> recorder_;
};

class TimelineExtra final : public FileExtra {
 public:
  TimelineExtra() : FileExtra{"--timeline", "Write each queue's use, demand and limits over time as CSV"} {}

  void prepare(const Scenario& /*scenario*/, RunOptions& options, std::ostream* file) override {
    file_ = file;
    options.observers.push_back(&timeline_);
  }
  void finish(const Scenario& /*scenario*/, const Evaluation& evaluation) override {
    timeline_.finish(evaluation.metrics.end);
    write_timeline_table(*file_, timeline_, evaluation.metrics);
  }

 private:
  static constexpr std::size_t kMostSteps = 2000;
  /// With three resources, the table still fits a spreadsheet.
  static constexpr std::size_t kMostPoints = 330'000;

  std::ostream* file_ = nullptr;
  QueueTimeline timeline_{kMostSteps, kMostPoints};
};

}  // namespace

std::unique_ptr<RunExtra> make_html_extra() { return std::make_unique<HtmlExtra>(); }
std::unique_ptr<RunExtra> make_timeline_extra() { return std::make_unique<TimelineExtra>(); }

}  // namespace fairway
