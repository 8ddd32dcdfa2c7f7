#include "scheduler/volcano/job_controller.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace fairway::volcano {

void JobController::add(AppId app, QueueId queue) {
  const App& record = ledger_.app(app);
  if (app >= jobs_.size()) jobs_.resize(app + 1);
  jobs_[app] = std::make_unique<Job>(Job{.app = app,
                                         .queue = queue,
                                         .serial = submissions_++,
                                         .priority = record.submission->priority.value_or(0),
                                         .min_member = std::max(1, record.submission->gang_size)});
  Job& job = *jobs_[app];
  job.stages.resize(static_cast<std::size_t>(record.stage_count()));
  for (StageIndex index = 0; index < record.stage_count(); ++index) {
    const Request& request = *record.ask(index).request;
    Stage& stage = job.stages[static_cast<std::size_t>(index)];
    stage.job = &job;
    stage.index = index;
    stage.priority = request.priority;
    stage.shape = shape_of(record, request, queue);
  }
  const Topology& topology = record.submission->topology;
  if (topology.preferred != NetworkLevel::kCluster || topology.required != NetworkLevel::kCluster) {
    warn_once(record, "Volcano's network topology is not modelled, so a gang's pods may land anywhere");
  }
}

std::shared_ptr<Shape> JobController::shape_of(const App& app, const Request& request, QueueId queue) {
  Resources size = request.size;
  if (const std::int64_t gpu = ledger_.types().scale(kGpus); size.gpus() % gpu != 0) {
    size[kGpus] += gpu - size.gpus() % gpu;
    warn_once(app, "Kubernetes gives out only whole GPUs, so a part of one is rounded up");
  }
  Selector selector{request.label.value_or(app.submission->label.value_or(state_.queues[queue].spec.default_label)),
                    request.gpu_models};
  if (!request.relax) {
    selector.hosts = request.nodes;
    for (const std::string& rack : request.racks) selector.racks.push_back(ledger_.intern_rack(rack));
  } else if (!request.nodes.empty() || !request.racks.empty()) {
    warn_once(app, "preferred nodes and racks are not modelled under Volcano; with 'relax: false' they are required");
  }
  return state_.nodes.intern(size, std::move(selector));
}

void JobController::warn_once(const App& app, const std::string& problem) {
  if (warn_ && warned_.insert(problem).second) warn_({{"app " + app.submission->name}, problem});
}

void JobController::asks_changed(AppId app) {
  Job& job = *jobs_[app];
  job.lacks_pods = true;
  if (job.phase != Phase::kPending && job.count(PodStatus::kPending) == 0) job.hold = {};
  if (!job.is_created && ledger_.app(app).unmet > 0) create_group(job);
}

void JobController::create_group(Job& job) {
  std::vector<const Stage*> by_priority;
  by_priority.reserve(job.stages.size());
  for (const Stage& stage : job.stages) by_priority.push_back(&stage);
  std::ranges::stable_sort(by_priority, {}, &Stage::priority);
  int left = job.min_member;
  for (const Stage* stage : by_priority) {
    const int members = std::min(left, ledger_.app(job.app).ask(stage->index).count);
    job.min_resources.add(stage->shape->request, members);
    left -= members;
  }
  job.is_created = true;
  state_.jobs.insert(std::ranges::upper_bound(state_.jobs, job.serial, {}, &Job::serial), &job);
  state_.note_change();
}

void JobController::remove(AppId app) {
  const std::unique_ptr<Job> job = std::move(jobs_[app]);
  assert(job->count(PodStatus::kRunning) == 0);
  if (job->is_created) state_.jobs.erase(std::ranges::lower_bound(state_.jobs, job->serial, {}, &Job::serial));
  state_.note_change();
}

void JobController::create_pods(std::int64_t session) {
  for (Job* job : state_.jobs) {
    if (!job->lacks_pods) continue;
    const bool is_admitted = job->phase != Phase::kPending;
    for (Stage& stage : job->stages) {
      const auto asked = static_cast<std::size_t>(ledger_.app(job->app).ask(stage.index).count);
      match_ask(stage, is_admitted ? asked : std::min(asked, stage.pending.size()), session);
    }
    if (!is_admitted) continue;
    job->lacks_pods = false;
    // An elastic job near its end asks for less than it began with.
    job->min_member = std::clamp(job->pods(), 1, std::max(1, ledger_.app(job->app).submission->gang_size));
  }
}

void JobController::match_ask(Stage& stage, std::size_t wanted, std::int64_t session) {
  for (std::size_t index = stage.pods.size(); stage.pending.size() > wanted;) {
    if (stage.pending.contains(--index)) state_.set_status(stage.pods[index], PodStatus::kAbsent);
  }
  for (std::size_t index = 0; stage.pending.size() < wanted; ++index) {
    index = std::min(stage.absent.next(index), stage.pods.size());
    if (index == stage.pods.size()) stage.pods.emplace_back();
    stage.pods[index] = {.stage = &stage, .created = session, .index = static_cast<std::uint32_t>(index)};
    state_.set_status(stage.pods[index], PodStatus::kPending);
  }
}

}  // namespace fairway::volcano
