#include "tests/support/run.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/scenario/reading/scenario_reader.h"

namespace fairway::testing {
namespace {

class Recorder : public Observer {
 public:
  explicit Recorder(Run& rows) : rows_{rows} {}

  void run_started(const RunView& run) override {
    const Workload& workload = *run.scenario().workload;
    for (std::uint32_t index = 0; index < workload.size(); ++index) {
      const AppSpec spec = workload.app(index);
      rows_.apps.push_back({.name = spec.submission.name, .submit = spec.submit});
    }
  }

  void container_started(const RunView& run, ContainerId id) override {
    const Container& container = run.ledger().container(id);
    const AppSpec& spec = run.spec(container.app);
    rows_.containers.push_back({
        .app = spec.submission.name,
        .stage = container.stage == kMasterStage ? "am" : spec.stages[container.stage].name,
        .node = run.ledger().nodes()[container.node].name,
        .size = *container.size,
        .start = container.start,
    });
  }

  void container_ended(const RunView& run, ContainerId id) override {
    const Container& container = run.ledger().container(id);
    ContainerRow& row = rows_.containers.at(container.serial);
    row.end = run.ledger().now();
    row.outcome = name_of(container.outcome);
  }

  void app_ended(const RunView& run, AppId id) override { record(run.ledger(), run.ledger().app(id)); }

  void run_ended(const RunView& run) override {
    for (const AppId id : run.live_apps()) record(run.ledger(), run.ledger().app(id));
  }

 private:
  void record(const Ledger& ledger, const App& app) {
    AppRow& row = rows_.apps.at(app.index);
    if (app.queue != kNoId) row.queue = ledger.queues().at(app.queue).path;
    row.submit = app.submitted;
    row.start = app.started;
    row.first_task = app.first_task;
    row.end = app.ended;
    row.outcome = name_of(app.outcome);
    if (app.refusal) row.refusal = name_of(app.refusal->cause);
  }

  Run& rows_;
};

std::string cell(std::optional<Millis> time) { return time ? std::to_string(*time) : ""; }

}  // namespace

const AppRow& Run::app(std::string_view name) const {
  const auto row = std::ranges::find(apps, name, &AppRow::name);
  if (row == apps.end()) throw std::out_of_range{fmt::format("no app is named {}", name)};
  return *row;
}

std::vector<ContainerRow> Run::tasks(std::string_view app, std::string_view stage) const {
  std::vector<ContainerRow> found;
  for (const ContainerRow& row : containers) {
    if ((app.empty() || row.app == app) && (stage.empty() ? row.stage != "am" : row.stage == stage))
      found.push_back(row);
  }
  return found;
}

Times Run::starts(std::string_view app, std::string_view stage) const {
  Times times;
  for (const ContainerRow& row : tasks(app, stage)) times.push_back(row.start);
  return times;
}

Names Run::nodes(std::string_view app, std::string_view stage) const {
  Names names;
  for (const ContainerRow& row : tasks(app, stage)) names.push_back(row.node);
  return names;
}

int Run::running_at(Millis time, std::string_view app, std::string_view stage) const {
  int running = 0;
  for (const ContainerRow& row : tasks(app, stage)) running += row.start <= time && time < row.end.value_or(kForever);
  return running;
}

int Run::count(std::string_view outcome, std::string_view app) const {
  int matches = 0;
  for (const ContainerRow& row : containers) matches += row.outcome == outcome && (app.empty() || row.app == app);
  return matches;
}

bool Run::warned(std::string_view words) const {
  return std::ranges::any_of(warnings, [&](const std::string& text) { return text.find(words) != std::string::npos; });
}

std::string Run::containers_csv() const {
  std::string text = "app,stage,node,memory_mb,vcores,gpus,start_ms,end_ms,outcome\n";
  for (const ContainerRow& row : containers) {
    text += fmt::format("{},{},{},{},{},{},{},{},{}\n", row.app, row.stage, row.node, row.size.memory_mib(),
                        row.size.vcores(), row.size.gpus(), row.start, cell(row.end), row.outcome);
  }
  return text;
}

std::string Run::apps_csv() const {
  std::string text = "app,queue,submit_ms,start_ms,end_ms,outcome\n";
  for (const AppRow& row : apps) {
    text += fmt::format("{},{},{},{},{},{}\n", row.name, row.queue, row.submit, cell(row.start), cell(row.end),
                        row.outcome);
  }
  return text;
}

Run run_scenario(const Scenario& scenario, RunOptions options) {
  Run run;
  Recorder recorder{run};
  options.observers.push_back(&recorder);
  options.warn = [&](const Diagnostic& warning) { run.warnings.push_back(warning.text()); };
  run.result = simulate(scenario, options);
  return run;
}

Run run_yaml(std::string_view yaml, RunOptions options) {
  std::vector<std::string> warnings;
  const Scenario scenario =
      read_scenario_text(yaml, {}, [&](const Diagnostic& warning) { warnings.push_back(warning.text()); });
  Run run = run_scenario(scenario, std::move(options));
  run.warnings.insert(run.warnings.begin(), warnings.begin(), warnings.end());
  return run;
}

std::string first_difference(const std::string& expected, const std::string& actual) {
  if (expected == actual) return {};
  std::istringstream expected_lines{expected};
  std::istringstream actual_lines{actual};
  for (int line = 1; expected_lines || actual_lines; ++line) {
    std::string wanted;
    std::string got;
    std::getline(expected_lines, wanted);
    std::getline(actual_lines, got);
    if (wanted != got) return fmt::format("line {}: wanted '{}', got '{}'", line, wanted, got);
  }
  return "the texts end differently";
}

}  // namespace fairway::testing
