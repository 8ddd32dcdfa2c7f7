#include "sim/analysis/diff/run_figures.h"

#include "scheduler/config/properties/property_table.h"
#include "sim/engine/simulation.h"
#include "sim/io/text/quantities.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

void add_shares(const Scenario& scenario, RunSettings& settings) {
  const StartingQueues starting = starting_queues(scenario, [](const Diagnostic&) {});
  for (const QueueSummary& queue : starting.queues) {
    if (queue.parent == kNoId) continue;
    QueueSummary::Share sum;
    for (const QueueSummary::Share& share : queue.shares) {
      sum.guaranteed += share.guaranteed;
      sum.maximum += share.maximum;
    }
    settings["guarantee of " + queue.path] = scenario.types.describe(sum.guaranteed);
    settings["maximum of " + queue.path] = scenario.types.describe(sum.maximum);
  }
}

}  // namespace

RunSettings settings_of(const Scenario& scenario) {
  Resources total;
  for (const NodeSpec& node : scenario.nodes) total += node.size;
  RunSettings settings{{"policy", scenario.policy},
                       {"nodes", std::to_string(scenario.nodes.size())},
                       {"cluster", scenario.types.describe(total)},
                       {"heartbeat", spell_time(scenario.heartbeat_ms)},
                       {"apps", std::to_string(scenario.workload->size())},
                       {"events", std::to_string(scenario.events.size())}};
  if (!scenario.placement.empty()) settings["placement"] = scenario.placement;
  if (scenario.until != kForever) settings["until"] = spell_time(scenario.until);
  // No other property, since a site file may hold passwords and a diff is made to be posted.
  for (const auto& [key, property] : scenario.properties.entries()) {
    if (bears_on_scheduling(key)) settings[key] = strip_blanks(property.value);
  }
  add_shares(scenario, settings);
  return settings;
}

std::vector<SubjectFigures> figures_of(const Scenario& scenario, const Metrics& metrics) {
  std::vector<SubjectFigures> figures{{SubjectKind::kCluster, "cluster", measure_group(metrics.cluster)}};
  figures.reserve(1 + metrics.queues.size() + metrics.apps.size());
  for (const QueueMetrics& queue : metrics.queues) {
    figures.push_back({SubjectKind::kQueue, queue.name, measure_group(queue)});
  }
  for (std::uint32_t index = 0; index < metrics.apps.size(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    figures.push_back({SubjectKind::kApp, scenario.workload->app(index).submission.name, measure_app(app),
                       app.accepted ? metrics.queues[app.queue].name : "", std::string{name_of(app.outcome)}});
  }
  return figures;
}

}  // namespace fairway
