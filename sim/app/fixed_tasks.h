#pragma once

#include <deque>
#include <map>
#include <optional>

#include "sim/app/rendezvous.h"
#include "sim/app/stage_work.h"
#include "sim/app/task_progress.h"

namespace fairway {

/// A stage with one container for each task.
class FixedTasks final : public StageWork {
 public:
  /// `rendezvous` is null for tasks that work on their own.
  FixedTasks(AppHost& host, const AppSpec& app, const StageSpec& spec, Rendezvous* rendezvous);

  void add(ContainerId container) override { held_[container] = std::nullopt; }
  void begin(ContainerId container) override;
  void finish(ContainerId container) override;
  void lose(ContainerId container, Waste::Kind kind) override;
  void drop(ContainerId container) override;
  [[nodiscard]] WorkUnderWay work_of(ContainerId container) const override;
  void set_slowdown(int thousandths) override;

  std::optional<int> take_ask() override { return unfinished_ - static_cast<int>(held_.size()); }
  [[nodiscard]] bool is_done() const override { return unfinished_ == 0; }
  Leftovers close() override;

 private:
  AppHost& host_;
  const AppSpec& app_;
  Millis duration_;
  Rendezvous* rendezvous_;
  int unfinished_;
  std::map<ContainerId, std::optional<TaskProgress>> held_;  ///< Empty until the container has begun.
  std::deque<TaskProgress> interrupted_;                     ///< The next containers resume these, oldest first.
};

}  // namespace fairway
