#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "sim/app/stage_work.h"
#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// A stage whose containers take one slice of work after another: an elastic stage, or a fixed one that reuses its
/// containers. Slices are not events. The pool works out what has become of them whenever it is looked at.
class WorkPool final : public StageWork {
 public:
  /// `first_ask` raises the start of an elastic stage's ramp.
  WorkPool(AppHost& host, const StageSpec& spec, int first_ask);

  void open() override;
  void add(ContainerId container) override { launching_.push_back(container); }
  void begin(ContainerId container) override;
  bool inherit(ContainerId container) override;
  void finish(ContainerId container) override { drop(container); }
  void lose(ContainerId container, Waste::Kind kind) override;
  void drop(ContainerId container) override;
  [[nodiscard]] WorkUnderWay work_of(ContainerId container) const override;

  std::vector<ContainerId> review() override;
  std::optional<int> take_ask() override;
  [[nodiscard]] bool is_done() const override { return pending() == 0 && busy_.empty(); }
  [[nodiscard]] Millis next_review() const override;
  Leftovers close() override;

 private:
  struct Busy {
    ContainerId container = kNoId;
    Millis end = 0;
    Millis start = 0;
    bool has_remainder = false;
  };
  struct Idle {
    ContainerId container = kNoId;
    Millis since = 0;
  };

  [[nodiscard]] std::int64_t pending() const { return whole_slices_ + (remainder_is_pending_ ? 1 : 0); }
  [[nodiscard]] int held() const { return static_cast<int>(launching_.size() + busy_.size() + idle_.size()); }
  void catch_up();
  void skip_whole_laps(Millis now);
  void employ(ContainerId container, Millis time);
  void employ_idle();
  ContainerId take_longest_idle();
  void ramp_up();

  AppHost& host_;
  Millis slice_ms_;
  Millis idle_timeout_ms_;
  int min_count_ = 0;
  int max_count_;
  int first_ask_;

  // The work that no container has taken. What does not fill a slice is taken last.
  std::int64_t whole_slices_;
  Millis remainder_ms_ = 0;
  bool remainder_is_pending_ = false;

  std::deque<Busy> busy_;  ///< By the end of the slice, which is never more than one slice away.
  std::deque<Idle> idle_;  ///< Longest first.
  std::vector<ContainerId> launching_;

  bool is_open_ = false;
  bool ask_is_stale_ = false;
  std::int64_t allowance_ = 0;  ///< How many containers the ramp allows so far.
  std::int64_t ramp_step_ = 1;
  Millis next_ramp_ = kForever;
};

}  // namespace fairway
