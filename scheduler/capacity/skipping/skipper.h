#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Chooses which heartbeats and offers run the rules, and accounts for the others. Each mode of scheduling has one.
class Skipper {
 public:
  virtual ~Skipper() = default;

  /// Call it after a node shrinks or the config changes.
  virtual void survey_nodes() = 0;
  virtual void nodes_joined(std::span<const NodeId> /*nodes*/) { survey_nodes(); }
  virtual void node_lost(NodeId /*node*/) { survey_nodes(); }
  /// Runs the next heartbeat or pass before `limit` that can change something. With none, moves there and says false.
  virtual bool visit_next(Moment limit) = 0;

  /// How many heartbeats it has run.
  [[nodiscard]] std::int64_t visited() const { return visited_; }

 protected:
  std::int64_t visited_ = 0;
};

std::unique_ptr<Skipper> make_heartbeat_skipper(State& state);
std::unique_ptr<Skipper> make_async_skipper(State& state);
std::unique_ptr<Skipper> make_multi_node_skipper(State& state);

}  // namespace fairway::capacity
