#include "sim/report/html/html_run.h"

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "sim/analysis/measures/queue_names.h"
#include "sim/report/diff/diff_outline.h"
#include "sim/report/html/html_account.h"
#include "sim/report/html/html_list.h"
#include "sim/report/html/html_page.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

// Each list's part of the data, in hundredths.
constexpr std::size_t kSeriesPart = 30;
constexpr std::size_t kNodesPart = 26;
constexpr std::size_t kHoldersPart = 16;
constexpr std::size_t kAppsPart = 14;
constexpr std::size_t kCausesPart = 3;
constexpr std::size_t kAccountPart = 10;
constexpr std::size_t kBytesOfHolding = 44;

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

/// Every app or else, by turns, one of those that are named or waited longest and one of an even sample.
std::vector<std::uint32_t> chosen_apps(const RunAccount& run) {
  const Metrics& metrics = run.evaluation.metrics;
  std::set<std::uint32_t> named;
  for (const Statement& statement : run.summary.headline) {
    named.insert(statement.apps.begin(),
                 statement.apps.begin() + std::min<std::ptrdiff_t>(std::ssize(statement.apps), kMostApps / 8));
  }
  for (const Expectation& expectation : run.scenario.expectations) {
    if (const auto app = run.scenario.workload->find(expectation.name)) named.insert(*app);
  }
  std::vector<std::uint32_t> all(metrics.apps.size());
  std::iota(all.begin(), all.end(), 0);
  if (all.size() <= kMostApps) return all;
  std::ranges::stable_sort(all, std::greater{}, [&](std::uint32_t index) {
    const AppMetrics& app = metrics.apps[index];
    return std::pair{named.contains(index), app.was_submitted() ? std::max(app.wait(), app.pending) : -1};
  });
  constexpr std::size_t kHalf = kMostApps / 2;
  std::sort(all.begin() + kHalf, all.end());
  std::vector<std::uint32_t> chosen;
  for (std::size_t turn = 0; turn < kHalf; ++turn) {
    chosen.insert(chosen.end(), {all[turn], all[kHalf + turn * (all.size() - kHalf) / kHalf]});
  }
  return chosen;
}

/// Its name, user and queue.
Json page_owner(const AppSpec& spec, const AppMetrics& app, const Metrics& metrics) {
  return Json::array({shortened(spec.submission.name), shortened(spec.submission.user),
                      app.accepted ? shortened(metrics.queues[app.queue].name) : ""});
}

Json page_app(const Scenario& scenario, const Metrics& metrics, const CauseTotals& totals, std::uint32_t index) {
  constexpr std::size_t kMostPredecessors = 20;
  const AppMetrics& app = metrics.apps[index];
  const AppSpec spec = scenario.workload->app(index);
  Json row = page_owner(spec, app, metrics);
  Json causes = Json::array();
  for (const auto& [cause, time] : totals.of_app(index)) causes.push_back(Json::array({static_cast<int>(cause), time}));
  Json after = Json::array();
  for (const std::uint32_t earlier : std::span{spec.after}.first(std::min(spec.after.size(), kMostPredecessors))) {
    after.push_back(shortened(scenario.workload->app(earlier).submission.name));
  }
  const auto setback = metrics.setbacks.find(index);
  row.insert(row.end(),
             {name_of(app.outcome), page_time(app.submitted), page_time(app.started), page_time(app.first_task),
              page_time(app.ended), page_time(spec.deadline ? spec.submit + *spec.deadline : kForever),
              app.missed_deadline, app.pending, app.preemptions, causes, after,
              setback == metrics.setbacks.end() ? "" : shortened(setback->second.detail, 400)});
  return row;
}

/// Whole nodes, for as many as fit. Holdings count time in steps: held at the end of the first, and not of the last.
Json page_holders(const RunAccount& run, NodeHolders& holders, const NodeTimeline& nodes, std::size_t bytes) {
  const Metrics& metrics = run.evaluation.metrics;
  const std::vector<NodeHolders::Holding> all = holders.finish();
  const Millis step = nodes.series().step();
  BoundedList owners{bytes / 4};
  BoundedList by_node{bytes - bytes / 4};
  std::map<std::uint32_t, std::size_t> owner_of;
  auto next = all.begin();
  bool fits = true;
  for (std::size_t place = 0; fits && place < std::min(holders.places(), nodes.places().size()); ++place) {
    Json rows = Json::array();
    for (; fits && next != all.end() && next->place == place; ++next) {
      const auto [owner, is_new] = owner_of.try_emplace(next->app, owner_of.size());
      if (is_new)
        fits = owners.add(page_owner(run.scenario.workload->app(next->app), metrics.apps[next->app], metrics));
      rows.push_back(
          Json::array({owner->second, next->start / step,
                       next->end == kForever ? static_cast<Millis>(nodes.series().steps()) : next->end / step,
                       page_amount(next->amounts[0]), page_amount(next->amounts[1]), page_amount(next->amounts[2]),
                       next->devices}));
    }
    fits = fits && by_node.add(std::move(rows));
  }
  return {{"owners", owners.items()}, {"byNode", by_node.items()}};
}

Json page_causes(const QueueCauses& queue) {
  Json causes = Json::array();
  for (const CauseTotal& total : queue.causes)
    causes.push_back(Json::array({static_cast<int>(total.cause), total.ms, total.apps}));
  return Json::array({shortened(queue.queue), causes});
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
      nodes_{bytes / 100 * kNodesPart * 2 / 3},
      holders_{nodes_, bytes / 100 * kHoldersPart / kBytesOfHolding} {
  options.observers.insert(options.observers.end(), {&queues_, &nodes_, &holders_, &causes_});
}

std::string RunPageRecorder::finish(const RunAccount& run) {
  const Scenario& scenario = run.scenario;
  const Evaluation& evaluation = run.evaluation;
  const Metrics& metrics = evaluation.metrics;
  queues_.finish(metrics.end);
  nodes_.finish(metrics.end);
  Json json{{"end", metrics.end},
            {"resources", page_resources(metrics.types)},
            {"step", queues_.series().step()},
            {"nodeStep", nodes_.series().step()},
            {"causesSampledEvery", causes_.longest_unseen()}};
  for (std::size_t cause = 0; cause < kCauseCount; ++cause) {
    json["causeNames"].push_back(
        Json::array({name_of(static_cast<Cause>(cause)), meaning_of(static_cast<Cause>(cause))}));
  }

  const std::size_t part = bytes_ / 100;
  const std::vector<QueueId> queues = busiest_first(metrics);
  json["account"] = page_account(run, causes_, part * kAccountPart);
  json["holders"] = page_holders(run, holders_, nodes_, part * kHoldersPart);
  json["series"] = page_list(part * kSeriesPart, queues.size(), queues, [&](QueueId id) {
    return Json::array({shortened(metrics.queues[id].name), page_series(queues_, id, metrics.types.size())});
  });
  json["apps"] = page_list(part * kAppsPart, metrics.apps.size(), chosen_apps(run),
                           [&](std::uint32_t index) { return page_app(scenario, metrics, causes_, index); });
  json["nodes"] = page_list(part * kNodesPart, nodes_.nodes_in_all(), nodes_.places(), [&](const auto& place) {
    return Json::array(
        {shortened(place.name), place.gpus, nodes_.history(place),
         page_amount(static_cast<double>(place.total.memory_mib()) / 1024),
         page_amount(static_cast<double>(place.total.vcores()) / static_cast<double>(metrics.types.scale(kVcores)))});
  });
  std::vector<QueueCauses> causes = causes_.by_queue();
  std::ranges::stable_sort(causes, std::greater{}, &QueueCauses::pending_ms);
  json["causes"] = page_list(part * kCausesPart, causes.size(), causes, page_causes);

  return json_text(json);
}

void write_run_html(std::ostream& out, const Scenario& scenario, const std::string& data) {
  write_html_page(out, "Fairway: " + shortened(scenario.file), data, run_page_scripts("run_page.js"));
}

std::vector<std::string_view> run_page_scripts(std::string_view main) {
  return {"focus.js", "use.js", "causes.js", "apps.js", "nodes.js", "run.js", main};
}

}  // namespace fairway
