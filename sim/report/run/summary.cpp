#include "sim/report/run/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ostream>
#include <span>

#include "sim/analysis/measures/critical_path.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/report/render/cells.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

/// Of the apps that share an outcome and a cause, this many are named.
constexpr std::int64_t kNamedOfAKind = 20;
/// In a larger tree, queues with no apps are left out.
constexpr std::size_t kQueuesAlwaysShown = 20;

std::vector<std::size_t> types_present(const Metrics& metrics) {
  std::vector<std::size_t> present{kMemory, kVcores};
  for (std::size_t type = kGpus; type < metrics.types.size(); ++type) {
    if (metrics.total[type] > 0 || metrics.cluster.use.peak[type] > 0) present.push_back(type);
  }
  return present;
}

Table queue_table(const Metrics& metrics, const std::vector<std::size_t>& types) {
  std::vector<Table::Column> columns{{"queue", Table::kNames}, {"apps"}, {"guarantee"}};
  const std::string use = "mean use of cluster";
  for (const std::size_t type : types) {
    const std::string title = type == kGpus ? "GPUs" : metrics.types.name(type);
    columns.push_back({type == kMemory ? "memory" : title, Table::kFigures, use});
  }
  columns.push_back({"dominant", Table::kFigures, use});
  for (const char* title : {"p50", "p95", "max"}) columns.push_back({title, Table::kFigures, "wait for first task"});
  columns.push_back({"preemptions"});
  return Table{std::move(columns)};
}

Table::Row queue_row(const QueueMetrics& queue, const Metrics& metrics, const std::vector<std::size_t>& types) {
  const std::size_t depth = std::count(queue.name.begin(), queue.name.end(), '.');
  Table::Row row{queue_cell(queue.name, std::string(depth * 2, ' ') + queue.name.substr(queue.name.rfind('.') + 1)),
                 number_cell(queue.apps), share_cell(dominant_share(queue.guaranteed, metrics.total))};
  for (const std::size_t type : types) row.push_back(share_cell(queue.use.utilisation[type]));
  row.push_back(share_cell(queue.use.dominant_share));
  for (const Millis wait : {queue.wait.p50, queue.wait.p95, queue.wait.max}) {
    row.push_back(queue.wait.count == 0 ? "-" : time_cell(wait));
  }
  row.push_back(number_cell(queue.preempted.containers));
  return row;
}

Section queues_section(const Metrics& metrics) {
  const std::vector<std::size_t> types = types_present(metrics);
  Section section{.heading = "Queues", .table = queue_table(metrics, types)};
  std::int64_t left_out = 0;
  for (const QueueId id : tree_order(metrics.queues)) {
    const QueueMetrics& queue = metrics.queues[id];
    if (queue.apps == 0 && id != kRootQueue && metrics.queues.size() > kQueuesAlwaysShown) {
      ++left_out;
    } else {
      section.table.add_row(queue_row(queue, metrics, types));
    }
  }
  if (left_out > 0) section.notes.push_back("Not shown: " + count_of(left_out, "queue") + " with no apps.");
  if (metrics.cluster.wait.max == kForever)
    section.notes.emplace_back("An app that never started a task counts as waiting forever.");
  return section;
}

Section critical_path_section(const Workload& workload, const Metrics& metrics) {
  constexpr std::size_t kMostShown = 20;
  const std::vector<std::uint32_t> path = critical_path(workload, metrics);
  if (path.empty()) return {};
  Table table{{{"app", Table::kNames}, {"submitted"}, {"wait"}, {"end"}}};
  for (const std::uint32_t index : std::span{path}.last(std::min(path.size(), kMostShown))) {
    const AppMetrics& app = metrics.apps[index];
    table.add_row({app_cell(workload.app(index).submission.name), time_cell(app.submitted), time_cell(app.wait()),
                   app.ended == kForever ? "-" : time_cell(app.ended)});
  }
  const Millis span = std::min(metrics.apps[path.back()].ended, metrics.end) - metrics.apps[path.front()].submitted;
  return {"Critical path",
          fmt::format("Critical path: {} in {}{}", count_of(std::ssize(path), "app"), describe_time(span),
                      path.size() > kMostShown ? fmt::format(", of which the last {}", kMostShown) : ""),
          std::move(table)};
}

Section setbacks_section(const Workload& workload, const Metrics& metrics) {
  if (metrics.setbacks.empty()) return {};
  Section section{
      "Apps that did not finish",
      "Apps that did not finish:",
      {{{"app", Table::kNames}, {"queue", Table::kNames}, {"outcome", Table::kWords}, {"reason", Table::kWords}}}};
  std::map<std::pair<std::string_view, std::string_view>, std::int64_t> kinds;
  for (const auto& [index, setback] : metrics.setbacks) {
    const AppMetrics& app = metrics.apps[index];
    const std::string_view cause = setback.cause ? name_of(*setback.cause) : "";
    if (++kinds[{name_of(app.outcome), cause}] > kNamedOfAKind) continue;
    const Submission submission = workload.app(index).submission;
    section.table.add_row({app_cell(submission.name),
                           app.queue == kNoId ? submission.queue : queue_cell(metrics.queues[app.queue].name),
                           std::string{name_of(app.outcome)},
                           cause.empty() ? setback.detail : fmt::format("{}: {}", cause, setback.detail)});
  }
  for (const auto& [kind, count] : kinds) {
    if (count <= kNamedOfAKind) continue;
    section.notes.push_back(fmt::format("and {} more {}{}; --json lists them all",
                                        describe_count(count - kNamedOfAKind), kind.first,
                                        kind.second.empty() ? "" : fmt::format(" ({})", kind.second)));
  }
  return section;
}

Section not_due_section(const Metrics& metrics) {
  const std::int64_t not_due =
      metrics.cluster.apps - metrics.cluster.count(AppOutcome::kFinished) - std::ssize(metrics.setbacks);
  if (not_due <= 0) return {};
  return {"Apps that never ran", "Not yet submitted when the run stopped: " + count_of(not_due, "app") + "."};
}

Section expectations_section(const Evaluation& evaluation) {
  if (evaluation.verdicts.empty()) return {};
  Table table{{{"", Table::kWords}, {"", Table::kNames}, {"", Table::kWords}}};
  for (const Verdict& verdict : evaluation.verdicts) {
    const VerdictText text{verdict, evaluation.metrics.types};
    const std::string place = verdict.passed() ? "" : fmt::format(" (line {})", verdict.expectation.origin.line);
    table.add_row({verdict.passed() ? Table::Cell{"ok", Table::kGood} : Table::Cell{"FAILED", Table::kBad}, text.title,
                   text.comparison() + place});
  }
  const std::size_t all = evaluation.verdicts.size();
  return {"Expectations", fmt::format("Expectations: {} of {} met", all - evaluation.failures(), all),
          std::move(table)};
}

}  // namespace

RunSummary::RunSummary(const Scenario& scenario, const Evaluation& evaluation)
    : headline{headline_of(scenario, evaluation)},
      sections{queues_section(evaluation.metrics), critical_path_section(*scenario.workload, evaluation.metrics),
               setbacks_section(*scenario.workload, evaluation.metrics), not_due_section(evaluation.metrics)},
      expectations{expectations_section(evaluation)} {}

void write_text(std::ostream& out, const RunSummary& summary) {
  for (const Statement& statement : summary.headline) out << printable(statement.text) << '\n';
  for (const Section& section : summary.sections) write_text(out, section);
  write_text(out, summary.expectations);
}

}  // namespace fairway
