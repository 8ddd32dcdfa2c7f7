#include "sim/report/run/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ostream>

#include "sim/analysis/measures/queue_names.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/report/render/table.h"
#include "sim/report/run/app_findings.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

/// Of the apps that share an outcome and a cause, this many are named.
constexpr std::int64_t kNamedOfAKind = 20;
/// In a larger tree, queues with no apps are left out.
constexpr std::size_t kQueuesAlwaysShown = 20;

std::string ending_of(const Evaluation& evaluation) {
  const std::string time = describe_time(evaluation.result.end);
  if (evaluation.result.ending == Ending::kAllAppsEnded) return "All apps ended by " + time;
  if (evaluation.result.is_thrashing) return "STUCK at " + time + ": preemption recurs, and no work gets done";
  if (evaluation.result.ending == Ending::kReachedUntil) {
    const Millis since = evaluation.result.stuck_since;
    return "Stopped at " + time + " (until)" +
           (since == kForever ? "" : ", STUCK since " + describe_time(since) + ": nothing can change any more");
  }
  const bool is_starving = evaluation.metrics.cluster.pending.max == kForever;
  return (is_starving ? "STUCK at " : "Settled at ") + time + ": apps remain, and nothing can change any more";
}

void print_heading(std::ostream& out, const Scenario& scenario, const Evaluation& evaluation) {
  const Metrics& metrics = evaluation.metrics;
  const GroupMetrics& cluster = metrics.cluster;
  out << fmt::format("{}: {} ({}), {} policy\n", printable(scenario.file), count_of(metrics.nodes, "node"),
                     printable(metrics.types.describe(metrics.total)), scenario.policy);
  if (cluster.apps == 0) {
    out << "The scenario has no apps.\n";
    return;
  }
  out << fmt::format("{}. {}: {}; {}.\n", ending_of(evaluation), count_of(cluster.apps, "app"),
                     describe_outcomes(cluster.outcomes), count_of(evaluation.result.allocations, "container"));
  if (cluster.preempted.containers > 0) {
    out << fmt::format("Preemption took {} and threw away {} of their work.\n",
                       count_of(cluster.preempted.containers, "container"), describe_time(cluster.preempted.work_ms));
  }
  print_app_findings(out, *scenario.workload, metrics);
  if (metrics.warmup > 0)
    out << "Use, waits and preemptions leave out the first " << describe_time(metrics.warmup) << ".\n";
}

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
  columns.push_back({"preempted"});
  return Table{std::move(columns)};
}

Table::Row queue_row(const QueueMetrics& queue, const Metrics& metrics, const std::vector<std::size_t>& types) {
  const std::size_t depth = std::count(queue.name.begin(), queue.name.end(), '.');
  Table::Row row{std::string(depth * 2, ' ') + queue.name.substr(queue.name.rfind('.') + 1), describe_count(queue.apps),
                 describe_percent(dominant_share(queue.guaranteed, metrics.total))};
  for (const std::size_t type : types) row.emplace_back(describe_percent(queue.use.utilisation[type]));
  row.emplace_back(describe_percent(queue.use.dominant_share));
  for (const Millis wait : {queue.wait.p50, queue.wait.p95, queue.wait.max}) {
    row.emplace_back(queue.wait.count == 0 ? "-" : describe_time(wait));
  }
  row.emplace_back(describe_count(queue.preempted.containers));
  return row;
}

void print_queues(std::ostream& out, const Metrics& metrics) {
  const std::vector<std::size_t> types = types_present(metrics);
  Table table = queue_table(metrics, types);
  std::int64_t left_out = 0;
  for (const QueueId id : tree_order(metrics.queues)) {
    const QueueMetrics& queue = metrics.queues[id];
    if (queue.apps == 0 && id != kRootQueue && metrics.queues.size() > kQueuesAlwaysShown) {
      ++left_out;
    } else {
      table.add_row(queue_row(queue, metrics, types));
    }
  }
  out << '\n';
  write_text(out, table);
  if (left_out > 0) out << "Not shown: " << count_of(left_out, "queue") << " with no apps.\n";
  if (metrics.cluster.wait.max == kForever) out << "An app that never started a task counts as waiting forever.\n";
}

void print_setbacks(std::ostream& out, const Workload& workload, const Metrics& metrics) {
  Table table{
      {{"app", Table::kNames}, {"queue", Table::kNames}, {"outcome", Table::kWords}, {"reason", Table::kNames}}};
  std::map<std::pair<std::string_view, std::string_view>, std::int64_t> kinds;
  for (const auto& [index, setback] : metrics.setbacks) {
    const AppMetrics& app = metrics.apps[index];
    const std::string_view cause = setback.cause ? name_of(*setback.cause) : "";
    if (++kinds[{name_of(app.outcome), cause}] > kNamedOfAKind) continue;
    const Submission submission = workload.app(index).submission;
    table.add_row({submission.name, app.queue == kNoId ? submission.queue : metrics.queues[app.queue].name,
                   std::string{name_of(app.outcome)},
                   cause.empty() ? setback.detail : fmt::format("{}: {}", cause, setback.detail)});
  }
  if (!table.empty()) {
    out << "\nApps that did not finish:\n";
    write_text(out, table, "  ");
  }
  for (const auto& [kind, count] : kinds) {
    if (count <= kNamedOfAKind) continue;
    out << fmt::format("  and {} more {}{}; --json lists them all\n", describe_count(count - kNamedOfAKind), kind.first,
                       kind.second.empty() ? "" : fmt::format(" ({})", kind.second));
  }
  const std::int64_t not_due =
      metrics.cluster.apps - metrics.cluster.count(AppOutcome::kFinished) - std::ssize(metrics.setbacks);
  if (not_due > 0) out << "\nNot yet submitted when the run stopped: " << count_of(not_due, "app") << ".\n";
}

}  // namespace

void print_summary(std::ostream& out, const Scenario& scenario, const Evaluation& evaluation) {
  print_heading(out, scenario, evaluation);
  print_queues(out, evaluation.metrics);
  print_critical_path(out, *scenario.workload, evaluation.metrics);
  print_setbacks(out, *scenario.workload, evaluation.metrics);
}

void print_verdicts(std::ostream& out, const Evaluation& evaluation) {
  if (evaluation.verdicts.empty()) return;
  Table table{{{"", Table::kWords}, {"", Table::kWords}, {"", Table::kWords}}};
  for (const Verdict& verdict : evaluation.verdicts) {
    const VerdictText text{verdict, evaluation.metrics.types};
    const std::string place = verdict.passed() ? "" : fmt::format(" (line {})", verdict.expectation.origin.line);
    table.add_row({verdict.passed() ? "ok" : "FAILED", text.title, text.comparison() + place});
  }
  const std::size_t all = evaluation.verdicts.size();
  out << fmt::format("\nExpectations: {} of {} met\n", all - evaluation.failures(), all);
  write_text(out, table, "  ");
}

}  // namespace fairway
