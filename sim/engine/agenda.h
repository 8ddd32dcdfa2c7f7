#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <queue>
#include <set>
#include <vector>

#include "sim/scenario/scenario.h"

namespace fairway {

/// One thing that the engine itself does. Within a millisecond, all of them come before the policy's own steps.
struct Step {
  enum class Kind { kEvent, kLifetimeOver, kSubmission };

  Millis time = 0;
  Kind kind = Kind::kEvent;
  std::uint32_t index = 0;  ///< Of the event or the app, in the file.

  friend auto operator<=>(const Step&, const Step&) = default;
};

/// The engine's steps in the order of the time model. It holds one submission at a time.
class Agenda {
 public:
  explicit Agenda(const Scenario& scenario);

  [[nodiscard]] Millis next_time() const { return steps_.empty() ? kForever : steps_.top().time; }
  Step take_next();
  void add(const Step& step) { steps_.push(step); }

  /// The apps that run at time 0, in file order. They have no step.
  [[nodiscard]] const std::vector<std::uint32_t>& running_apps() const { return running_apps_; }
  /// Submits the apps that waited only for this one or, if it did not finish, gives up on all that come after it.
  void app_ended(std::uint32_t index, bool has_finished, Millis now);
  /// How many apps have ended or will never be submitted.
  [[nodiscard]] std::uint32_t apps_over() const { return apps_ended_ + static_cast<std::uint32_t>(abandoned_.size()); }

 private:
  [[nodiscard]] std::uint32_t app_in_place(std::uint32_t place) const {
    return by_submit_time_.empty() ? place : by_submit_time_[place];
  }
  void add_next_submission();
  void abandon_successors(std::uint32_t index);

  const Workload& workload_;
  std::vector<std::uint32_t> by_submit_time_;  ///< Empty when the file is already in that order.
  std::uint32_t submissions_added_ = 0;
  std::uint32_t next_submission_ = kNoId;  ///< Of the apps that wait for no other.
  std::vector<std::uint32_t> running_apps_;
  std::map<std::uint32_t, std::size_t> blockers_;  ///< Of each app that comes after others, how many have yet to end.
  std::map<std::uint32_t, std::vector<std::uint32_t>> successors_;
  std::set<std::uint32_t> abandoned_;
  std::uint32_t apps_ended_ = 0;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> steps_;
};

}  // namespace fairway
