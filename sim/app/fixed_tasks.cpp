#include "sim/app/fixed_tasks.h"

namespace fairway {

FixedTasks::FixedTasks(AppHost& host, const AppSpec& app, const StageSpec& spec, Rendezvous* rendezvous)
    : host_{host}, app_{app}, duration_{spec.duration}, rendezvous_{rendezvous}, unfinished_{spec.count} {
  if (rendezvous_ != nullptr) rendezvous_->expect(unfinished_);
}

void FixedTasks::begin(ContainerId container) {
  TaskProgress& progress = held_[container].emplace();
  if (rendezvous_ != nullptr) {
    rendezvous_->arrive(container, duration_);
    return;
  }
  if (!interrupted_.empty()) {
    progress = interrupted_.front();
    interrupted_.pop_front();
  }
  progress.began = host_.now();
  host_.set_due(container, progress.due(duration_));
}

void FixedTasks::finish(ContainerId container) {
  drop(container);
  --unfinished_;
}

void FixedTasks::lose(ContainerId container, Waste::Kind kind) {
  const std::optional<TaskProgress> before = held_.extract(container).mapped();
  if (!before) return;
  if (rendezvous_ != nullptr) {
    rendezvous_->lose(container, kind);
    return;
  }
  TaskProgress& progress = interrupted_.emplace_back(*before);
  host_.note_waste({container, Waste::Kind::kRestart, progress.spent_restarting(host_.now())});
  host_.note_waste({container, kind, progress.roll_back(host_.now(), app_)});
  if (progress.saved_ms > before->saved_ms && duration_ < kForever) host_.note_progress();
}

void FixedTasks::drop(ContainerId container) {
  const std::optional<TaskProgress> progress = held_.extract(container).mapped();
  if (!progress) return;
  if (rendezvous_ != nullptr) {
    rendezvous_->leave(container);
  } else {
    host_.note_waste({container, Waste::Kind::kRestart, progress->spent_restarting(host_.now())});
  }
}

WorkUnderWay FixedTasks::work_of(ContainerId container) const {
  const auto held = held_.find(container);
  if (held == held_.end() || !held->second) return {};
  const TaskProgress* progress = rendezvous_ != nullptr ? rendezvous_->progress() : &*held->second;
  if (progress == nullptr) return {};
  return {duration_ < kForever ? progress->began : kForever, progress->unsaved(host_.now(), app_)};
}

void FixedTasks::set_slowdown(int thousandths) {
  if (rendezvous_ != nullptr) return rendezvous_->set_slowdown(thousandths);
  for (auto& [container, progress] : held_) {
    if (!progress || progress->began != host_.now()) continue;
    progress->slowdown = thousandths;
    host_.set_due(container, progress->due(duration_));
  }
}

StageWork::Leftovers FixedTasks::close() {
  Leftovers leftovers;
  int absent = unfinished_;
  for (const auto& [container, progress] : held_) {
    leftovers.others.push_back(container);
    absent -= progress ? 1 : 0;
  }
  for (const ContainerId container : leftovers.others) drop(container);
  if (rendezvous_ != nullptr) rendezvous_->expect(-absent);
  unfinished_ = 0;
  return leftovers;
}

}  // namespace fairway
