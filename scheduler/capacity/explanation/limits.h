#pragma once

// Which limit keeps an app from being admitted, or an ask from a node that has room.

#include <map>
#include <optional>
#include <utility>

#include "scheduler/capacity/explanation/finding.h"
#include "scheduler/capacity/limits/queue_limits.h"

namespace fairway::capacity {

/// For an app that is held or waiting.
Finding admission_finding(const State& state, const AppState& app);

/// Remembers its answers, so it serves one state only.
class LimitSurvey {
 public:
  explicit LimitSurvey(const State& state) : state_{state} {}

  /// A limit that the config sets for the ask's own queues or user.
  std::optional<Finding> own_limit(const AskState& ask, Lane lane);
  /// Otherwise, what makes a walk stop short of the ask: reservations, and larger asks that come before it.
  std::optional<Finding> claim_of_others(const AskState& ask, Lane lane);

 private:
  /// How far a walk gets in one leaf.
  struct Reach {
    Amounts headroom;
    std::size_t apps = 0;                    ///< Of those admitted, in order.
    const AskState* stopped_by = nullptr;    ///< It lacks headroom, which ends the leaf's turn.
    const AskState* withheld_for = nullptr;  ///< The same in an earlier leaf, whose headroom this one may not use.
    bool jams_walk = false;  ///< Instead, `stopped_by` is proposed in every walk, and refused every time.
  };
  struct Descent {
    std::map<QueueId, Reach> leaves;
    const AskState* withheld_for = nullptr;
    bool is_jammed = false;
  };

  const Descent& descent(Lane lane);
  /// Returns the headroom that is withheld from the queues after this one.
  Amounts descend(const Queue& queue, const Amounts& allowed, Lane lane, Descent& descent);
  Reach reach_in(const Queue& queue, const Amounts& allowed, Lane lane);
  Amounts limit_of_user(const AppState& app, Lane lane);

  const State& state_;
  std::map<Lane, Descent> descents_;
  std::map<std::pair<QueueId, Lane>, Amounts> user_limits_;
};

}  // namespace fairway::capacity
