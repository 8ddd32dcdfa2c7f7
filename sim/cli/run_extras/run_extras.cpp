#include "sim/cli/run_extras/run_causes.h"
#include "sim/cli/run_extras/run_extra.h"
#include "sim/cli/run_extras/run_fairness.h"
#include "sim/cli/run_extras/run_report.h"
#include "sim/cli/run_extras/run_stats.h"
#include "sim/report/run/apps_table.h"
#include "sim/report/run/containers_table.h"
#include "sim/report/run/devices_table.h"
#include "sim/report/run/use_report.h"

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

class WaitsExtra final : public FileExtra {
 public:
  WaitsExtra() : FileExtra{"--waits", "Write every app with its user, its waits and their main cause as CSV"} {}
  void prepare(const Scenario& /*scenario*/, RunOptions& options, std::ostream* file) override {
    file_ = file;
    options.observers.push_back(&causes_);
  }
  void finish(const Scenario& scenario, const Evaluation& evaluation) override {
    write_waits_table(*file_, *scenario.workload, evaluation.metrics, causes_);
  }

 private:
  std::ostream* file_ = nullptr;
  CauseTotals causes_;
};

class UseExtra final : public RunExtra {
 public:
  Option option() override {
    return {"--usage", "", "Total each queue's and user's GiB-hours, vcore-hours, GPU-hours and cost", &is_wanted_};
  }
  [[nodiscard]] bool is_wanted() const override { return is_wanted_; }
  [[nodiscard]] bool needs_use_by_user() const override { return true; }
  void finish(const Scenario& /*scenario*/, const Evaluation& evaluation) override {
    section_ = use_section(evaluation.metrics);
  }
  [[nodiscard]] Section section() const override { return section_; }

 private:
  bool is_wanted_ = false;
  Section section_;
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
  extras.push_back(std::make_unique<WaitsExtra>());
  extras.push_back(std::make_unique<DevicesExtra>());
  extras.push_back(std::make_unique<UseExtra>());
  extras.push_back(make_causes_extra());
  extras.push_back(make_html_extra());
  extras.push_back(make_timeline_extra());
  extras.push_back(make_fairness_extra());
  // Last, so that its times cover the others.
  extras.push_back(make_stats_extra());
  return extras;
}

}  // namespace fairway
