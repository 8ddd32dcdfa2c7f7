#pragma once

#include "scheduler/capacity/state/app_state.h"

namespace fairway::capacity {

/// What a heartbeat must respect while gangs wait, or are bound to a rack or block.
class GangRules {
 public:
  virtual ~GangRules() = default;
  /// The app's asks count as pending, but are met only all at once.
  [[nodiscard]] virtual bool is_waiting(const AppState& app) const = 0;
  /// Whether a container of the ask on this node, or a reservation, could delay a gang or lie outside its own gang's
  /// domain. Time alone never turns a yes into a no, so heartbeats may be skipped on it.
  [[nodiscard]] virtual bool keeps_out(const AskState& ask, NodeId node, bool reserves) const = 0;
  /// Nor does it turn a no into a yes before this time.
  [[nodiscard]] virtual Millis lets_in_until(const AskState& ask) const = 0;
};

}  // namespace fairway::capacity
