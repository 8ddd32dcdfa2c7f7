#include "sim/import/assemble/demand.h"

#include <algorithm>

#include "scheduler/resource/resource_types.h"

namespace fairway {
namespace {

void add_request(const Request& request, Demand& demand) {
  constexpr std::int64_t kScale = ResourceTypes::kFractionScale;
  demand.largest_container = each_max(demand.largest_container, request.size);
  demand.has_fractions =
      demand.has_fractions || request.size.vcores() % kScale != 0 || request.size.gpus() % kScale != 0;
  if (request.label) demand.labels.insert(*request.label);
  demand.gpu_models.insert(request.gpu_models.begin(), request.gpu_models.end());
}

void add_requests(const AppSpec& app, Demand& demand) {
  const Submission& submission = app.submission;
  if (submission.label) demand.labels.insert(*submission.label);
  if (submission.master) add_request(*submission.master, demand);
  demand.has_masters = demand.has_masters || submission.master;
  demand.highest_priority = std::max(demand.highest_priority, submission.priority.value_or(0));
  Resources largest;
  std::int64_t tasks = 0;
  for (const StageSpec& stage : app.stages) {
    add_request(stage.request, demand);
    largest = each_max(largest, stage.request.size);
    tasks += stage.elastic
                 ? std::min<std::int64_t>(stage.count,
                                          std::max<std::int64_t>(stage.elastic->min_count,
                                                                 (stage.elastic->work - 1) / stage.elastic->task + 1))
                 : stage.count;
    demand.has_unlabelled = demand.has_unlabelled || (!stage.request.label && !submission.label);
    if (!stage.elastic) continue;
    // Executors that are held together need room as a gang does.
    std::int64_t& members = demand.gangs[stage.request.size.amounts];
    members = std::max<std::int64_t>(members, stage.elastic->min_count + (submission.master ? 1 : 0));
  }
  demand.tasks += tasks;
  if (submission.gang_size > 0 || app.rendezvous) {
    std::int64_t& members = demand.gangs[largest.amounts];
    members = std::max(members, tasks + (submission.master ? 1 : 0));
  }
}

}  // namespace

Demand::Demand(const Workload& apps) {
  std::multimap<Millis, ResourceTime> changes;
  ResourceTime in_use{};
  const auto apply_until = [&](Millis now) {
    for (; !changes.empty() && changes.begin()->first <= now; changes.erase(changes.begin())) {
      for (std::size_t type = 0; type < peak.size(); ++type) {
        in_use[type] += changes.begin()->second[type];
        peak[type] = std::max(peak[type], in_use[type]);
      }
    }
  };
  for (std::uint32_t index = 0; index < apps.size(); ++index) {
    const AppSpec app = apps.app(index);
    add_requests(app, *this);
    last_submit = app.submit;
    ResourceTime use = resource_time(app);
    OfQueue& queue = queues[app.submission.queue];
    ++queue.apps;
    queue.users.insert(app.submission.user);
    queue.memory_time += use[kMemory];

    const Millis start = app.recorded.start.value_or(app.submit);
    const Millis time = std::max({app.recorded.end.value_or(start) - start, unhindered_time(app), Millis{1}});
    for (double& amount : use) amount /= static_cast<double>(time);
    changes.emplace(start, use);
    for (double& amount : use) amount = -amount;
    changes.emplace(start + time, use);
    apply_until(app.submit);
  }
  apply_until(kForever);
  labels.erase("");
}

}  // namespace fairway
