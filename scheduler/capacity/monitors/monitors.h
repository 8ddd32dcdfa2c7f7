#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// One of Hadoop's scheduling monitors, which edit the schedule in rounds.
class Monitor {
 public:
  virtual ~Monitor() = default;
  /// Read again after every round.
  [[nodiscard]] virtual Millis interval_ms() const = 0;
  /// Runs a round at the ledger's time. Returns the earliest time at which another round could do anything, or write
  /// any cache differently, if `State::changes` stood still: `kForever` if never, and 0 if in doubt.
  virtual Millis run_round(State& state) = 0;
  /// How long it may go without starting or ending a container and still have something in hand.
  [[nodiscard]] virtual Millis longest_pause_ms() const { return interval_ms(); }
};

/// The monitors that the config turns on, and when each runs next.
class Monitors {
 public:
  explicit Monitors(State& state) : state_{state} {}

  /// Starts the monitors that the live config newly names, with a round at once, and stops those that it does not.
  /// Throws `InputError`.
  void follow_config();

  /// `kForever` if no round is needed until something changes.
  /// None is skipped at `timer`, or it would be made up for after what the timer does.
  Millis next_round_time(Millis timer);
  /// Runs the round that `next_round_time` gave.
  void run_round();

  [[nodiscard]] Millis longest_pause_ms() const;
  [[nodiscard]] std::int64_t rounds() const { return rounds_; }

 private:
  struct Running {
    std::string name;
    std::unique_ptr<Monitor> monitor;
    Millis next_round = 0;  ///< The first that has been neither run nor skipped.
    Millis idle_until = 0;
    std::int64_t idle_at = -1;  ///< The state's count of changes.
  };

  [[nodiscard]] static Millis first_round_from(const Running& running, Millis time);

  State& state_;
  std::vector<Running> running_;  ///< In the order of their rounds within a millisecond.
  std::size_t next_ = 0;
  std::int64_t rounds_ = 0;
};

}  // namespace fairway::capacity
