#include "sim/app/behaviour.h"

#include <algorithm>

#include "sim/app/fixed_tasks.h"
#include "sim/app/work_pool.h"

namespace fairway {
namespace {

bool has_slowdown(const AppSpec& app) { return app.slowdown.across_blocks > Slowdown::kNone; }

bool has_training_keys(const AppSpec& app) {
  return app.rendezvous || app.checkpoint > 0 || app.restart_cost > 0 || has_slowdown(app);
}

bool takes_slices(const AppSpec& app, const StageSpec& stage) {
  if (stage.elastic) return true;
  if (has_training_keys(app) || stage.ends_with) return false;
  return stage.reuse || std::ranges::any_of(stage.after, [&](StageIndex earlier) { return app.stages[earlier].reuse; });
}

bool can_inherit(const AppSpec& app, const StageSpec& heir, const StageSpec& from) {
  return from.reuse && takes_slices(app, heir) && heir.request.size.fits_in(from.request.size) &&
         heir.request.label == from.request.label;
}

}  // namespace

bool is_plain(const AppSpec& app) {
  const auto is_batch = [](const StageSpec& stage) {
    return !stage.elastic && !stage.reuse && !stage.ends_with && stage.delay == 0;
  };
  return app.master_startup == 0 && app.master_heartbeat == 0 && app.master_linger == 0 && app.master_duration == 0 &&
         !has_training_keys(app) && std::ranges::all_of(app.stages, is_batch);
}

Behaviour::Behaviour(AppHost& host, const AppSpec& app)
    : host_{host},
      app_{app},
      stages_(app.stages.size()),
      stages_left_{app.stages.size()},
      heartbeat_{app.master_heartbeat} {
  for (StageIndex index = 0; index < std::ssize(stages_); ++index) {
    const StageSpec& spec = app.stages[index];
    stages_[index].work = make_work(spec);
    if (app.master_heartbeat > 0 && app.submission.gang_size == 0 && !takes_slices(app, spec))
      stages_[index].crossed.emplace();
    stages_[index].blockers = static_cast<int>(spec.after.size());
    for (const StageIndex earlier : spec.after) stages_[earlier].successors.push_back(index);
    if (spec.ends_with) stages_[*spec.ends_with].followers.push_back(index);
  }
}

std::unique_ptr<StageWork> Behaviour::make_work(const StageSpec& spec) {
  if (takes_slices(app_, spec)) {
    const int first_ask = app_.running ? spec.count : app_.submission.gang_size;
    return std::make_unique<WorkPool>(host_, spec, spec.after.empty() ? first_ask : 0);
  }
  Rendezvous* rendezvous = app_.rendezvous ? &rendezvous_.try_emplace(spec.after, host_, app_).first->second : nullptr;
  return std::make_unique<FixedTasks>(host_, app_, spec, rendezvous);
}

void Behaviour::master_started() {
  const bool is_warm = app_.running && host_.now() == 0;
  master_start_ = host_.now();
  master_ready_ = master_start_ + (is_warm ? 0 : app_.master_startup);
  heartbeat_.start_at(master_ready_);
  master_is_new_ = true;
}

void Behaviour::task_started(ContainerId container, StageIndex index) {
  Stage& stage = stages_[index];
  const bool is_wanted = !stage.crossed || stage.crossed->grant(stage.asked);
  --stage.asked;
  tasks_[container] = is_wanted ? std::optional{index} : std::nullopt;
  if (is_wanted) stage.work->add(container);
}

void Behaviour::begin_work(ContainerId container) {
  if (Stage* stage = stage_served_by(container)) {
    stage->work->begin(container);
    has_new_work_ = true;
  } else if (app_.master_heartbeat > 0) {
    // The master hears of it at one heartbeat, and gives it back at the next.
    host_.set_due(container, heartbeat_.first_from(host_.now()) + app_.master_heartbeat);
  }
}

void Behaviour::task_finished(ContainerId container) {
  if (Stage* stage = stage_served_by(container)) stage->work->finish(container);
  tasks_.erase(container);
}

void Behaviour::task_lost(ContainerId container, Waste::Kind kind) {
  if (Stage* stage = stage_served_by(container)) {
    stage->work->lose(container, kind);
    stage->lost_a_task = true;
  }
  tasks_.erase(container);
}

void Behaviour::task_dropped(ContainerId container) {
  if (Stage* stage = stage_served_by(container)) stage->work->drop(container);
  tasks_.erase(container);
}

/// The stage is then reviewed with the next answer.
Behaviour::Stage* Behaviour::stage_served_by(ContainerId container) {
  const std::optional<StageIndex> index = tasks_.at(container);
  if (!index) return nullptr;
  to_review_.insert(*index);
  return &stages_[*index];
}

WorkUnderWay Behaviour::work_of(ContainerId container) const {
  const std::optional<StageIndex> index = tasks_.at(container);
  return index ? stages_[*index].work->work_of(container) : WorkUnderWay{};
}

/// How far apart a gang lies is known only once all its members have started.
void Behaviour::follow_network() {
  if (!std::exchange(has_new_work_, false) || !has_slowdown(app_) || tasks_.empty()) return;
  const int slowdown = app_.slowdown.at(host_.span_of_app(tasks_.begin()->first));
  for (std::size_t index = 0; index < stages_.size(); ++index) {
    if (app_.stages[index].after.empty()) stages_[index].work->set_slowdown(slowdown);
  }
}

std::vector<Behaviour::NewAsk> Behaviour::answer() {
  follow_network();
  const Millis now = host_.now();
  if (now < master_ready_ || !heartbeat_.take(now)) return {};
  if (std::exchange(master_is_new_, false)) take_over();
  for (auto planned = planned_reviews_.begin(); planned != planned_reviews_.end() && planned->first <= now; ++planned) {
    to_review_.insert(planned->second);
  }
  reviewed_.clear();
  while (!to_review_.empty()) review(reviewed_.emplace_back(to_review_.extract(to_review_.begin()).value()));
  std::ranges::sort(reviewed_);
  reviewed_.erase(std::unique(reviewed_.begin(), reviewed_.end()), reviewed_.end());
  if (stages_left_ == 0 && tasks_.empty()) done_at_ = std::min(done_at_, now);

  std::vector<NewAsk> asks;
  for (const StageIndex index : reviewed_) {
    Stage& stage = stages_[index];
    const int count = count_to_ask(index);
    const bool asks_again = std::exchange(stage.lost_a_task, false) && count > 0;
    if (std::exchange(stage.asked, count) != count || asks_again) asks.push_back({index, count});
  }
  return asks;
}

int Behaviour::count_to_ask(StageIndex index) {
  Stage& stage = stages_[index];
  if (stage.phase != Stage::Phase::kOpen) return 0;
  const int needed = stage.work->take_ask().value_or(stage.asked);
  if (!stage.crossed) return needed;
  const int surplus = stage.crossed->take_surplus();
  if (stage.crossed->has_heard()) to_review_.insert(index);
  return needed + surplus;
}

Millis Behaviour::next_answer() const {
  if (master_is_new_ || master_ready_ == kForever) return master_ready_;
  const bool is_done_unawares = stages_left_ == 0 && tasks_.empty() && done_at_ == kForever;
  if (!to_review_.empty() || is_done_unawares) return heartbeat_.first_from(host_.now());
  return planned_reviews_.empty() ? leaves_at() : heartbeat_.first_from(planned_reviews_.begin()->first);
}

Millis Behaviour::leaves_at() const {
  if (master_is_new_) return kForever;
  return std::min(kForever, std::max(done_at_ + app_.master_linger, master_start_ + app_.master_duration));
}

/// A new master knows nothing of what the last one asked for.
void Behaviour::take_over() {
  const bool is_first = masters_++ == 0;
  Millis longest_delay = 0;
  for (const StageSpec& spec : app_.stages)
    longest_delay = std::max(longest_delay, spec.after.empty() ? spec.delay : 0);
  for (StageIndex index = 0; index < std::ssize(stages_); ++index) {
    Stage& stage = stages_[index];
    stage.asked = 0;
    if (stage.crossed) stage.crossed.emplace();
    if (stage.phase == Stage::Phase::kOpen) stage.work->open();
    to_review_.insert(index);
    if (!is_first || stage.blockers > 0) continue;
    // The members of a gang must be asked for together.
    const Millis delay = app_.submission.gang_size > 0 ? longest_delay : app_.stages[index].delay;
    make_ready(index, app_.running ? 0 : delay);
  }
}

void Behaviour::make_ready(StageIndex index, Millis delay) {
  stages_[index].phase = Stage::Phase::kDelayed;
  stages_[index].opens_at = host_.now() + delay;
  to_review_.insert(index);
}

void Behaviour::review(StageIndex index) {
  Stage& stage = stages_[index];
  if (stage.phase == Stage::Phase::kBlocked || stage.phase == Stage::Phase::kDone) return;
  if (stage.opens_at <= host_.now()) {
    stage.phase = Stage::Phase::kOpen;
    stage.opens_at = kForever;
    stage.work->open();
  }
  for (const ContainerId container : stage.work->review()) release(container);
  if (stage.partner_is_done || stage.work->is_done()) {
    complete(index);
  } else {
    plan_review(index, std::min(stage.opens_at, stage.work->next_review()));
  }
}

void Behaviour::complete(StageIndex index) {
  Stage& stage = stages_[index];
  stage.phase = Stage::Phase::kDone;
  --stages_left_;
  plan_review(index, kForever);
  for (const StageIndex follower : stage.followers) {
    stages_[follower].partner_is_done = true;
    to_review_.insert(follower);
  }
  std::optional<StageIndex> heir;
  for (const StageIndex later : stage.successors) {
    if (--stages_[later].blockers > 0) continue;
    make_ready(later, app_.stages[later].delay);
    if (!heir && can_inherit(app_, app_.stages[later], app_.stages[index])) heir = later;
  }
  const StageWork::Leftovers leftovers = stage.work->close();
  for (const ContainerId container : leftovers.reusable) {
    if (heir && stages_[*heir].work->inherit(container)) {
      tasks_[container] = heir;
    } else {
      release(container);
    }
  }
  for (const ContainerId container : leftovers.others) release(container);
}

/// Its process exits, and its node reports that like the end of any task.
void Behaviour::release(ContainerId container) {
  tasks_[container] = std::nullopt;
  host_.set_due(container, host_.now());
}

void Behaviour::plan_review(StageIndex index, Millis time) {
  const Millis before = std::exchange(stages_[index].review_at, time);
  if (before == time) return;
  planned_reviews_.erase({before, index});
  if (time < kForever) planned_reviews_.insert({time, index});
}

}  // namespace fairway
