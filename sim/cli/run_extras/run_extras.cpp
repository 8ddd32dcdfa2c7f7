#include "sim/cli/run_extras/run_causes.h"
#include "sim/cli/run_extras/run_extra.h"
#include "sim/cli/run_extras/run_fairness.h"
#include "sim/cli/run_extras/run_report.h"
#include "sim/cli/run_extras/run_stats.h"
#include "sim/report/run/apps_table.h"
#include "sim/report/run/containers_table.h"
#include "sim/report/run/devices_table.h"

namespace fairway {
namespace {

class ContainersExtra final : public FileExtra {
 public:
  ContainersExtra() : FileExtra{"--containers", "Write every container as CSV"} {}

  void prepare(const Scenario& /*scenario*/, RunOptions& options, std::ostream* file) override {
    options.observers.push_back(&table_.emplace(*file));
  }

 private:
  std::optional<ContainersTable> table_;
};

class AppsExtra final : public FileExtra {
 public:
  AppsExtra() : FileExtra{"--apps", "Write every app as CSV"} {}

  void prepare(const Scenario& /*scenario*/, RunOptions& /*options*/, std::ostream* file) override { file_ = file; }
  void finish(const Scenario& scenario, const Evaluation& evaluation) override {
    write_apps_table(*file_, *scenario.workload, evaluation.metrics);
  }

 private:
  std::ostream* file_ = nullptr;
};

class DevicesExtra final : public FileExtra {
 public:
  DevicesExtra() : FileExtra{"--devices", "Write each GPU of every container as CSV"} {}

  void prepare(const Scenario& /*scenario*/, RunOptions& options, std::ostream* file) override {
    options.observers.push_back(&table_.emplace(*file));
  }

 private:
  std::optional<DevicesTable> table_;
};

}  // namespace

std::vector<std::unique_ptr<RunExtra>> all_run_extras() {
  std::vector<std::unique_ptr<RunExtra>> extras;
  extras.push_back(std::make_unique<ContainersExtra>());
  extras.push_back(std::make_unique<AppsExtra>());
  extras.push_back(std::make_unique<DevicesExtra>());
  extras.push_back(make_causes_extra());
  extras.push_back(make_html_extra());
  extras.push_back(make_timeline_extra());
  extras.push_back(make_fairness_extra());
  // Last, so that its times cover the others.
  extras.push_back(make_stats_extra());
  return extras;
}

}  // namespace fairway
