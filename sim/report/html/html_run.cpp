#include "sim/report/html/html_run.h"

#include <cmath>
#include <numeric>

#include "sim/analysis/measures/queue_names.h"
#include "sim/report/diff/diff_outline.h"
#include "sim/report/html/html_list.h"
#include "sim/report/html/html_page.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

// Each list's part of the data, in hundredths.
constexpr std::size_t kSeriesPart = 42;
constexpr std::size_t kNodesPart = 36;
constexpr std::size_t kAppsPart = 10;
constexpr std::size_t kQueuesPart = 5;
constexpr std::size_t kCausesPart = 4;
constexpr std::size_t kExpectationsPart = 2;

constexpr std::size_t kMostSteps = 600;
/// What one step of one queue takes with three resources.
constexpr std::size_t kBytesOfPoint = 36;
constexpr std::size_t kMostApps = 2000;

Json page_time(Millis time) { return time >= kForever ? Json{} : Json(time); }

/// To four digits, which is finer than a chart.
Json page_amount(double amount) {
  if (amount >= 1000 || amount == std::round(amount)) return std::llround(amount);
  const double scale = amount >= 100 ? 10 : amount >= 10 ? 100 : 1000;
  return std::round(amount * scale) / scale;
}

Json page_resources(const ResourceTypes& types) {
  Json names = Json::array();
  for (std::size_t type = 0; type < types.size(); ++type) {
    const std::string name = type == kMemory ? "memory" : type == kGpus ? "GPUs" : shortened(types.name(type));
    names.push_back(types.is_declared(type) ? Json(name) : Json{});
  }
  return names;
}

/// By resource, quantity and step, with memory in GiB. A series ends where it stops changing.
Json page_series(const QueueTimeline& timeline, QueueId queue, std::size_t types) {
  Json of_queue = Json::array();
  for (std::size_t type = 0; type < types; ++type) {
    Json of_type = Json::array();
    for (const auto quantity :
         {QueueTimeline::kUsed, QueueTimeline::kPending, QueueTimeline::kGuaranteed, QueueTimeline::kMaximum}) {
      Json::array_t values;
      for (std::size_t step = 0; step < timeline.series().steps(); ++step) {
        values.push_back(page_amount(timeline.mean(queue, type, quantity, step) / (type == kMemory ? 1024 : 1)));
      }
      while (values.size() > 1 && values.back() == values[values.size() - 2]) values.pop_back();
      of_type.push_back(std::move(values));
    }
    of_queue.push_back(std::move(of_type));
  }
  return of_queue;
}

/// The root, then those with the most use and the most apps, so that any that do not fit matter least.
std::vector<QueueId> busiest_first(const Metrics& metrics) {
  std::vector<QueueId> order = tree_order(metrics.queues);
  std::ranges::stable_sort(order, std::greater{}, [&](QueueId id) {
    return std::pair{metrics.queues[id].use.dominant_share, metrics.queues[id].apps};
  });
  return order;
}

Json page_queue(const QueueMetrics& queue, const Metrics& metrics) {
  return Json::array({shortened(queue.name), queue.apps, queue.apps - queue.count(AppOutcome::kFinished),
                      page_amount(100 * dominant_share(queue.guaranteed, metrics.total)),
                      page_amount(100 * queue.use.dominant_share), queue.wait.count, page_time(queue.wait.p50),
                      page_time(queue.wait.p95), page_time(queue.wait.max), queue.preempted.containers});
}

/// Every app or else, by turns, one of those that waited longest and one of an even sample.
std::vector<std::uint32_t> chosen_apps(const Metrics& metrics) {
  std::vector<std::uint32_t> all(metrics.apps.size());
  std::iota(all.begin(), all.end(), 0);
  if (all.size() <= kMostApps) return all;
  std::ranges::stable_sort(all, std::greater{}, [&](std::uint32_t index) {
    return metrics.apps[index].was_submitted() ? metrics.apps[index].wait() : -1;
  });
  constexpr std::size_t kHalf = kMostApps / 2;
  std::sort(all.begin() + kHalf, all.end());
  std::vector<std::uint32_t> chosen;
  for (std::size_t turn = 0; turn < kHalf; ++turn) {
    chosen.insert(chosen.end(), {all[turn], all[kHalf + turn * (all.size() - kHalf) / kHalf]});
  }
  return chosen;
}

Json page_app(const Scenario& scenario, const Metrics& metrics, std::uint32_t index) {
  const AppMetrics& app = metrics.apps[index];
  return Json::array({shortened(scenario.workload->app(index).submission.name),
                      app.accepted ? shortened(metrics.queues[app.queue].name) : "",
                      shortened(metrics.users[app.user].name), name_of(app.outcome), page_time(app.submitted),
                      page_time(app.first_task), page_time(app.ended), page_time(app.pending), app.preemptions});
}

Json page_causes(const QueueCauses& queue) {
  Json causes = Json::array();
  for (const CauseTotal& total : queue.causes)
    causes.push_back(Json::array({name_of(total.cause), total.ms, total.apps}));
  return Json::array({shortened(queue.queue), causes});
}

Json page_verdict(const Verdict& verdict, const ResourceTypes& types) {
  const VerdictText text{verdict, types};
  return Json::array({shortened(text.title), text.wanted, text.got, verdict.passed() ? "ok" : "failed"});
}

/// As many of the items as fit, and how many there are in all.
Json page_list(std::size_t bytes, std::size_t in_all, const auto& items, const auto& to_json) {
  BoundedList list{bytes};
  for (const auto& item : items) {
    if (!list.add(to_json(item))) break;
  }
  return {{"all", in_all}, {"rows", list.items()}};
}

}  // namespace

RunPageRecorder::RunPageRecorder(RunOptions& options, std::size_t bytes)
    : bytes_{bytes},
      queues_{kMostSteps, bytes / 100 * kSeriesPart / kBytesOfPoint},
      nodes_{bytes / 100 * kNodesPart * 2 / 3} {
  options.observers.insert(options.observers.end(), {&queues_, &nodes_, &causes_});
}

std::string RunPageRecorder::finish(const Scenario& scenario, const Evaluation& evaluation) {
  const Metrics& metrics = evaluation.metrics;
  queues_.finish(metrics.end);
  nodes_.finish(metrics.end);
  const Ending ending = evaluation.result.ending;
  Json json{{"policy", shortened(scenario.policy)},
            {"cluster", shortened(metrics.types.describe(metrics.total))},
            {"liveNodes", metrics.nodes},
            {"ending", ending == Ending::kAllAppsEnded ? "All apps ended by"
                       : ending == Ending::kStuck      ? "Stuck since"
                                                       : "Stopped at"},
            {"end", metrics.end},
            {"warmup", metrics.warmup},
            {"finished", metrics.cluster.count(AppOutcome::kFinished)},
            {"containers", evaluation.result.allocations},
            {"resources", page_resources(metrics.types)},
            {"step", queues_.series().step()},
            {"nodeStep", nodes_.series().step()},
            {"overallCauses", page_causes(causes_.overall())}};

  const std::size_t part = bytes_ / 100;
  const std::vector<QueueId> queues = busiest_first(metrics);
  json["queues"] = page_list(part * kQueuesPart, queues.size(), queues,
                             [&](QueueId id) { return page_queue(metrics.queues[id], metrics); });
  json["series"] = page_list(part * kSeriesPart, queues.size(), queues, [&](QueueId id) {
    return Json::array({shortened(metrics.queues[id].name), page_series(queues_, id, metrics.types.size())});
  });
  json["apps"] = page_list(part * kAppsPart, metrics.apps.size(), chosen_apps(metrics),
                           [&](std::uint32_t index) { return page_app(scenario, metrics, index); });
  json["nodes"] = page_list(part * kNodesPart, nodes_.nodes_in_all(), nodes_.places(), [&](const auto& place) {
    return Json::array({shortened(place.name), place.gpus, nodes_.history(place)});
  });
  std::vector<QueueCauses> causes = causes_.by_queue();
  std::ranges::stable_sort(causes, std::greater{}, &QueueCauses::pending_ms);
  json["causes"] = page_list(part * kCausesPart, causes.size(), causes, page_causes);
  std::vector<Verdict> verdicts = evaluation.verdicts;
  std::ranges::stable_sort(verdicts, {}, &Verdict::passed);
  json["expectations"] = page_list(part * kExpectationsPart, verdicts.size(), verdicts,
                                   [&](const Verdict& verdict) { return page_verdict(verdict, metrics.types); });
  return json_text(json);
}

void write_run_html(std::ostream& out, const Scenario& scenario, const std::string& data) {
  write_html_page(out, "Fairway: " + shortened(scenario.file), data,
                  std::string{page_asset("nodes.js")}.append(page_asset("run.js")).append("drawRun(main, data);"));
}

}  // namespace fairway
