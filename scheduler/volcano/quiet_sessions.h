#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>

#include "scheduler/volcano/actions/session.h"

namespace fairway::volcano {

/// Finds out when sessions have begun to repeat. One that binds nothing, evicts nothing and changes no phase can still
/// move the start of the node search and nominate nodes, and preempt's first queue changes from one to the next.
class QuietSessions {
 public:
  /// After every `length` sessions all is as it was, except that the search starts `drift` nodes later.
  struct Cycle {
    std::int64_t length = 1;
    std::size_t drift = 0;
  };

  /// Something has changed that a session could act on.
  void disturb() {
    if (!seen_.empty()) *this = {};
  }
  /// Session `number` was quiet, and began its search at `start`.
  void note(std::int64_t number, std::size_t start, const Decisions& decisions, const State& state);
  /// It holds from the end of any session until the next disturbance.
  [[nodiscard]] const std::optional<Cycle>& cycle() const { return cycle_; }

 private:
  /// Each session's number, by its start, turn and nominations.
  std::map<std::tuple<std::size_t, std::int64_t, std::uint64_t>, std::int64_t> seen_;
  std::uint64_t nominations_ = 0;
  /// The latest sessions in a row for which the start made no difference.
  std::int64_t indifferent_ = 0;
  std::size_t start_before_indifferent_ = 0;
  std::optional<Cycle> cycle_;
};

}  // namespace fairway::volcano
