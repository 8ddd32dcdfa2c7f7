#include "sim/analysis/measures/group_statistics.h"

#include <algorithm>

namespace fairway {
namespace {

using Members = std::vector<const AppMetrics*>;

void count(GroupMetrics& group, const AppMetrics& app) {
  ++group.apps;
  ++group.outcomes[static_cast<std::size_t>(app.outcome)];
  group.deadlines_missed += app.missed_deadline ? 1 : 0;
  group.gpu_waste.idle_ms += app.gpu_waste.idle_ms;
  group.gpu_waste.lost_ms += app.gpu_waste.lost_ms;
  group.end = std::max(group.end, app.done());
}

void describe_gangs(GroupMetrics& group, const Members& members) {
  std::vector<Millis> of_owed;
  std::array<std::vector<Millis>, kGangSizes> by_size;
  for (const AppMetrics* app : members) {
    if (app->is_owed_gang) of_owed.push_back(app->wait());
    if (app->gang_size) by_size[static_cast<std::size_t>(*app->gang_size)].push_back(app->wait());
  }
  group.quota_wait = Distribution::of(std::move(of_owed));
  for (std::size_t size = 0; size < kGangSizes; ++size)
    group.gang_wait[size] = Distribution::of(std::move(by_size[size]));
}

void describe(GroupMetrics& group, const Members& members) {
  describe_gangs(group, members);
  std::vector<Millis> waits;
  std::vector<Millis> admissions;
  std::vector<Millis> pending;
  std::vector<Millis> run_times;
  for (const AppMetrics* app : members) {
    waits.push_back(app->wait());
    admissions.push_back(app->admission());
    pending.push_back(app->pending);
    if (app->outcome == AppOutcome::kFinished) run_times.push_back(app->run_time());
  }
  group.wait = Distribution::of(std::move(waits));
  group.admission = Distribution::of(std::move(admissions));
  group.pending = Distribution::of(std::move(pending));
  group.run_time = Distribution::of(std::move(run_times));
}

}  // namespace

void sum_up_apps(Metrics& metrics) {
  Members of_cluster;
  std::vector<Members> of_queue(metrics.queues.size());
  std::vector<Members> of_user(metrics.users.size());
  for (const AppMetrics& app : metrics.apps) {
    const bool is_measured = app.was_submitted() && app.submitted >= metrics.warmup;
    const auto join = [&](GroupMetrics& group, Members& members) {
      count(group, app);
      if (is_measured) members.push_back(&app);
    };
    join(metrics.cluster, of_cluster);
    join(metrics.users[app.user], of_user[app.user]);
    for (QueueId id = app.queue; id != kNoId; id = metrics.queues[id].parent) join(metrics.queues[id], of_queue[id]);
  }
  describe(metrics.cluster, of_cluster);
  for (std::size_t id = 0; id < of_queue.size(); ++id) describe(metrics.queues[id], of_queue[id]);
  for (std::size_t id = 0; id < of_user.size(); ++id) describe(metrics.users[id], of_user[id]);
}

GroupMetrics group_of_one(const Metrics& metrics, std::uint32_t app) {
  const AppMetrics& member = metrics.apps[app];
  GroupMetrics group{.preempted = {.containers = member.preemptions, .work_ms = member.lost_work_ms}};
  count(group, member);
  const auto just = [](Millis time) { return Distribution{1, time, time, time, time}; };
  group.wait = just(member.wait());
  group.admission = just(member.admission());
  group.pending = just(member.pending);
  group.run_time = just(member.run_time());
  if (member.gang_size) describe_gangs(group, {&member});
  if (!metrics.app_use.empty()) group.use = metrics.app_use[app];
  return group;
}

}  // namespace fairway
