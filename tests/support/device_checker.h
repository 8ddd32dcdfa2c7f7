#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/engine/observer.h"

namespace fairway::testing {

/// Recounts who has which GPU from the events of a run, and shares nothing with the nodes' ledgers.
class DeviceChecker final : public Observer {
 public:
  void device_changed(const RunView& run, const DeviceChange& change) override;
  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void settled(const RunView& run) override;

  [[nodiscard]] const std::vector<std::string>& violations() const { return violations_; }

 private:
  using Place = std::pair<NodeId, int>;
  struct Device {
    std::int64_t in_use = 0;  ///< In the scenario's scale.
    bool is_taken = false;    ///< In use, or being cleaned up.
  };

  void require(const RunView& run, bool holds, const char* rule, NodeId node);
  void grant(const RunView& run, const DeviceChange& change);

  std::map<Place, Device> devices_;
  std::map<NodeId, std::set<int>> failed_;
  std::map<ContainerId, std::set<int>> held_;  ///< For each running container with GPUs.
  std::vector<std::string> violations_;
};

}  // namespace fairway::testing
