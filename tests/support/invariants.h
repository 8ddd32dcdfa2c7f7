#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/engine/observer.h"
#include "tests/support/device_checker.h"

namespace fairway::testing {

/// Judges a run under any policy; counts and times of tasks only where an app is a plain batch. It recounts everything
/// from starts and ends of containers, so a wrong ledger cannot vouch for itself. It does not judge queue and user
/// limits, which Hadoop itself overshoots.
class InvariantChecker final : public Observer {
 public:
  /// Each is "TIME ms: RULE: where"; those of the `DeviceChecker` follow.
  [[nodiscard]] std::vector<std::string> violations() const;
  /// All of them, a line each; empty if there are none.
  [[nodiscard]] std::string report() const;

  void run_started(const RunView& run) override;
  void app_submitted(const RunView& run, AppId id) override;
  void app_ended(const RunView& run, AppId id) override;
  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void device_changed(const RunView& run, const DeviceChange& change) override { devices_.device_changed(run, change); }
  void settled(const RunView& run) override;
  void run_ended(const RunView& run) override;

 private:
  struct AppCounts {
    AppSpec spec;
    int masters = 0;
    std::vector<int> running;
    std::vector<int> finished;
    bool is_plain = true;
    bool gang_has_formed = false;
    int gang_members_arriving = 0;  ///< In this step, to an app that held no task.
  };
  struct Held {
    std::string where;
    NodeId node = 0;
    Resources size;
    Millis due = kForever;
    Millis overdue = kForever;
  };

  void require(bool holds, const char* rule, const std::string& where);
  void follow_clock(const RunView& run);
  void check_place(const RunView& run, const Node& node, const Request& request, const std::string& where);
  void count_gang_member(AppCounts& app, StageIndex stage);
  void check_gangs();
  void check_turn(const AppCounts& app, StageIndex stage, const std::string& where);
  [[nodiscard]] bool fits(const Resources& size, const Resources& room) const;

  bool on_heartbeats_ = true;
  bool counts_only_memory_ = false;
  bool gpus_may_be_late_ = false;
  Millis heartbeat_ms_ = 0;
  std::map<std::string, std::string> racks_;
  Millis now_ = 0;
  std::map<AppId, AppCounts> apps_;
  std::vector<AppCounts*> forming_gangs_;
  std::map<std::uint64_t, Held> held_;  ///< By serial.
  std::map<NodeId, Resources> used_;
  /// Overfull in this step. Lazy preemption ends its victims just after the start.
  std::map<NodeId, std::string> crowded_;
  std::vector<std::string> violations_;
  DeviceChecker devices_;
};

}  // namespace fairway::testing
