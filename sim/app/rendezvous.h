#pragma once

#include <cstdint>
#include <map>

#include "sim/app/stage_work.h"
#include "sim/app/task_progress.h"

namespace fairway {

/// Tasks that work only while every one of them has a container.
class Rendezvous {
 public:
  Rendezvous(AppHost& host, const AppSpec& app) : host_{host}, app_{app} {}

  /// Changes the number of members that have yet to arrive.
  void expect(int change);
  void arrive(ContainerId container, Millis duration);
  /// The member is not replaced.
  void leave(ContainerId container);
  /// The others keep their containers, fall back to the last checkpoint and wait for its replacement.
  void lose(ContainerId container, Waste::Kind kind);
  /// If the members began to work in this millisecond.
  void set_slowdown(int thousandths);
  /// Null while a member is missing.
  [[nodiscard]] const TaskProgress* progress() const { return missing_ == 0 ? &progress_ : nullptr; }

 private:
  struct Member {
    Millis duration = 0;
    Millis waits_since = 0;
  };

  void start();
  void stop(Waste::Kind kind);

  AppHost& host_;
  const AppSpec& app_;
  std::map<ContainerId, Member> members_;
  std::int64_t missing_ = 0;
  TaskProgress progress_;
};

}  // namespace fairway
