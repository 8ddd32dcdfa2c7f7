#pragma once

#include <utility>
#include <vector>

#include "scheduler/volcano/state/state.h"

namespace fairway::volcano {

/// Asks the plugins which pods of a node may be evicted for another.
class VictimChooser {
 public:
  explicit VictimChooser(const State& state) : state_{state} {}

  /// Whether evicting all that the plugins allow would make room for `taker`.
  bool can_clear(NodeId node, const Pod& taker, VictimScope scope);
  /// Those pods, after a true answer. There may be none, if the room is there already.
  [[nodiscard]] const std::vector<Pod*>& victims() const { return victims_; }

 private:
  [[nodiscard]] bool is_in_scope(const Pod& pod, const Pod& taker, VictimScope scope) const;
  void poll_tiers(const std::vector<Voters>& tiers, const Pod& taker);
  void poll(Plugin plugin, const Pod& taker);
  void poll_gang();
  void poll_drf(const Pod& taker);
  void poll_quotas(Plugin plugin, const Pod& taker);

  const State& state_;
  std::vector<Pod*> candidates_;
  std::vector<Pod*> allowed_;  ///< By the plugin that was asked last.
  std::vector<Pod*> victims_;
  std::vector<std::pair<QueueId, Amounts>> left_to_queues_;
};

}  // namespace fairway::volcano
