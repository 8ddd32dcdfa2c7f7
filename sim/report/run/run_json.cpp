#include "sim/report/run/run_json.h"

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <ostream>

#include "sim/analysis/measures/critical_path.h"
#include "sim/analysis/measures/group_statistics.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

Json time_json(Millis time) { return time >= kForever ? Json{} : Json(time); }

/// To six places, and with no point if it is whole.
Json number_json(double value) {
  if (value >= static_cast<double>(kForever)) return {};
  return value == std::round(value) ? Json(std::llround(value)) : Json(std::round(value * 1e6) / 1e6);
}

std::string key_of(const ResourceTypes& types, std::size_t type) {
  if (type == kMemory) return "memory_mb";
  return type == kGpus ? "gpus" : types.name(type);
}

template <class Amounts>
Json amounts_json(const Amounts& amounts, const ResourceTypes& types) {
  Json json;
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (!types.is_declared(type)) continue;
    json[key_of(types, type)] =
        number_json(static_cast<double>(amounts[type]) / static_cast<double>(types.scale(type)));
  }
  return json;
}

Json use_json(const ResourceUse& use, const ResourceTypes& types) {
  Json json{{"mean", amounts_json(use.mean, types)}, {"peak", amounts_json(use.peak, types)}};
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (!types.is_declared(type)) continue;
    json["utilisation"][type == kMemory ? "memory" : key_of(types, type)] = number_json(use.utilisation[type]);
  }
  json["dominant_share"] = number_json(use.dominant_share);
  return json;
}

Json distribution_json(const Distribution& distribution) {
  if (distribution.count == 0) return {{"count", 0}};
  return {{"count", distribution.count},
          {"mean", time_json(distribution.mean)},
          {"p50", time_json(distribution.p50)},
          {"p95", time_json(distribution.p95)},
          {"max", time_json(distribution.max)}};
}

void add_gpu_waste(Json& json, const GpuWaste& waste) {
  constexpr double kMsPerHour = 3'600'000;
  json["gpu_hours_idle"] = number_json(waste.idle_ms / kMsPerHour);
  json["gpu_hours_lost"] = number_json(waste.lost_ms / kMsPerHour);
}

Json names_json(const Workload& workload, const std::vector<std::uint32_t>& apps) {
  Json json = Json::array();
  for (const std::uint32_t app : apps) json.push_back(workload.app(app).submission.name);
  return json;
}

Json measures_json(const std::vector<Measure>& measures, const GroupMetrics& group, const Metrics& metrics) {
  Json json;
  for (const Measure& measure : measures) {
    if (const double value = measure.of(group, metrics); !std::isnan(value)) json[measure.key()] = number_json(value);
  }
  return json;
}

Json group_json(Json json, const GroupMetrics& group, const Metrics& metrics) {
  const ResourceTypes& types = metrics.types;
  json["apps"] = group.apps;
  for (const AppOutcome outcome : kAppOutcomes) json["outcomes"][std::string{name_of(outcome)}] = group.count(outcome);
  json["end_ms"] = time_json(group.end);
  json["wait_ms"] = distribution_json(group.wait);
  json["admission_ms"] = distribution_json(group.admission);
  json["pending_ms"] = distribution_json(group.pending);
  json["run_ms"] = distribution_json(group.run_time);
  json["use"] = use_json(group.use, types);
  json["preemptions"] = group.preempted.containers;
  json["lost_work_ms"] = group.preempted.work_ms;
  json["lost_resource_ms"] = amounts_json(group.preempted.resource_ms, types);
  add_gpu_waste(json, group.gpu_waste);
  json["deadlines_missed"] = group.deadlines_missed;
  json["measures"] = measures_json(all_measures(types), group, metrics);
  return json;
}

Json queue_json(const QueueMetrics& queue, const Metrics& metrics) {
  const ResourceTypes& types = metrics.types;
  return group_json({{"queue", queue.name},
                     {"leaf", queue.is_leaf},
                     {"guaranteed", amounts_json(queue.guaranteed, types)},
                     {"maximum", amounts_json(queue.maximum, types)}},
                    queue, metrics);
}

Json app_json(const Workload& workload, const Metrics& metrics, std::uint32_t index) {
  const AppMetrics& app = metrics.apps[index];
  Json json;
  json["app"] = workload.app(index).submission.name;
  json["queue"] = app.accepted ? Json(metrics.queues[app.queue].name) : Json{};
  json["user"] = metrics.users[app.user].name;
  json["outcome"] = name_of(app.outcome);
  json["submit_ms"] = time_json(app.submitted);
  json["start_ms"] = time_json(app.started);
  json["end_ms"] = time_json(app.ended);
  json["wait_ms"] = time_json(app.wait());
  json["admission_ms"] = time_json(app.admission());
  json["pending_ms"] = time_json(app.pending);
  json["run_ms"] = time_json(app.run_time());
  json["use"] = use_json(metrics.app_use[index], metrics.types);
  json["preemptions"] = app.preemptions;
  json["lost_work_ms"] = app.lost_work_ms;
  add_gpu_waste(json, app.gpu_waste);
  json["deadline_missed"] = app.missed_deadline;
  json["measures"] = measures_json(plain_measures_of_app(), group_of_one(metrics, index), metrics);
  if (const auto found = metrics.setbacks.find(index); found != metrics.setbacks.end()) {
    const Setback& setback = found->second;
    json["reason"] = {{"cause", setback.cause ? Json(name_of(*setback.cause)) : Json{}}, {"detail", setback.detail}};
  }
  return json;
}

Json verdict_json(const Verdict& verdict, const ResourceTypes& types) {
  const Expectation& expectation = verdict.expectation;
  const VerdictText text{verdict, types};
  return {{"expectation", text.title},
          {"line", expectation.origin.line},
          {"passed", verdict.passed()},
          {"wanted", text.wanted},
          {"got", text.got},
          {"value", number_json(verdict.got)},
          {"miss", number_json(verdict.miss)},
          {"cause", text.cause.empty() ? Json{} : Json(text.cause)}};
}

const char* name_of(Ending ending) {
  if (ending == Ending::kAllAppsEnded) return "done";
  return ending == Ending::kReachedUntil ? "until" : "stuck";
}

/// Item by item, since a tree of every app of a long run would be far larger than the run.
void write_list(std::ostream& out, std::string_view key, std::size_t size,
                const std::function<Json(std::size_t)>& item) {
  out << ",\n  \"" << key << "\": [";
  for (std::size_t index = 0; index < size; ++index)
    out << (index == 0 ? "\n    " : ",\n    ") << json_text(item(index));
  out << (size == 0 ? "]" : "\n  ]");
}

}  // namespace

std::string json_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

void write_run_json(std::ostream& out, const Scenario& scenario, const Evaluation& evaluation,
                    const JsonMembers& further) {
  const Metrics& metrics = evaluation.metrics;
  const ResourceTypes& types = metrics.types;
  const Json head{{"scenario", scenario.file},
                  {"policy", scenario.policy},
                  {"passed", evaluation.failures() == 0},
                  {"ending", name_of(evaluation.result.ending)},
                  {"end_ms", metrics.end},
                  {"stuck_since_ms", time_json(evaluation.result.stuck_since)},
                  {"warmup_ms", metrics.warmup},
                  {"containers", evaluation.result.allocations},
                  {"cluster", group_json({{"nodes", metrics.nodes}, {"total", amounts_json(metrics.total, types)}},
                                         metrics.cluster, metrics)}};
  out << "{\n  \"format_version\": " << kJsonFormatVersion;
  for (const auto& member : head.items()) out << ",\n  \"" << member.key() << "\": " << json_text(member.value());

  const std::vector<QueueId> order = tree_order(metrics.queues);
  write_list(out, "queues", order.size(),
             [&](std::size_t row) { return queue_json(metrics.queues[order[row]], metrics); });
  write_list(out, "users", metrics.users.size(), [&](std::size_t row) {
    return group_json({{"user", metrics.users[row].name}}, metrics.users[row], metrics);
  });
  write_list(out, "apps", metrics.apps.size(),
             [&](std::size_t row) { return app_json(*scenario.workload, metrics, row); });
  write_list(out, "deadlocks", metrics.deadlocks.size(), [&](std::size_t row) {
    const Deadlock& deadlock = metrics.deadlocks[row];
    return Json{{"apps", names_json(*scenario.workload, deadlock.apps)}, {"idle", amounts_json(deadlock.idle, types)}};
  });
  out << ",\n  \"critical_path\": "
      << json_text(names_json(*scenario.workload, critical_path(*scenario.workload, metrics)));
  write_list(out, "expectations", evaluation.verdicts.size(),
             [&](std::size_t row) { return verdict_json(evaluation.verdicts[row], types); });
  for (const auto& [key, text] : further) out << ",\n  \"" << key << "\": " << text;
  out << "\n}";
}

std::string error_json(const std::string& scenario_file, const std::string& error) {
  return json_text(
      {{"format_version", kJsonFormatVersion}, {"scenario", scenario_file}, {"passed", false}, {"error", error}});
}

}  // namespace fairway
