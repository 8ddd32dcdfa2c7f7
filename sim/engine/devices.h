#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/gpu/device_ledger.h"
#include "sim/engine/device_change.h"
#include "sim/engine/simulation.h"

namespace fairway {

/// What the devices ask of the engine. Never called from within `container_started` or `container_ended`.
class DeviceHost {
 public:
  virtual ~DeviceHost() = default;
  /// A container that had to wait for its devices has them, and begins its work.
  virtual void begin_work(ContainerId container) = 0;
  /// Ends the container at once, as lost.
  virtual void lose_container(ContainerId container) = 0;
  /// The node has `lost` less from now on. What runs on it still fits.
  virtual void shrink_node(NodeId node, const Resources& lost) = 0;
};

/// The node managers' side of GPUs: a device ledger for each node that has any.
/// It is told only of nodes and containers with GPUs.
class Devices {
 public:
  /// A node with more has its GPUs counted, but not told apart.
  static constexpr std::int64_t kMaxPerNode = 4096;

  Devices(const RunView& run, const RunOptions& options, DeviceHost& host)
      : run_{run}, options_{options}, host_{host} {}

  void node_joined(NodeId node, const NodeSpec& spec);
  /// After the end of its containers.
  void node_lost(NodeId node);

  /// False when its work cannot begin yet. It is then not due until `begin_work` or `lose_container`.
  bool container_started(ContainerId id);
  void container_ended(ContainerId id);
  void apply(const DeviceEvent& event, const Origin& origin);

  /// `kForever` when nothing is to come. It can move earlier with any of the calls above.
  [[nodiscard]] Millis next_step() const { return timers_.empty() ? kForever : timers_.begin()->at; }
  /// Takes the steps that are due at the ledger's time.
  void step();

 private:
  struct Waiter {
    ContainerId container = kNoId;
    DeviceRequest request;
    Millis next_answer = 0;
    bool failed = false;  ///< It gets no devices, and its node has yet to report so.
  };
  /// A device that containers use in fractions. Its holder is the first of them, even after that one has ended.
  struct SharedGpu {
    DeviceHolder holder = 0;
    int users = 0;
  };
  struct NodeDevices {
    explicit NodeDevices(std::shared_ptr<const LinkMatrix> matrix) : links{std::move(matrix)} {}

    std::shared_ptr<const LinkMatrix> links;
    DeviceStore store;
    DeviceLedger ledger{store, links.get()};
    std::vector<Waiter> waiters;      ///< In order of allocation.
    std::map<int, SharedGpu> shared;  ///< By `Container::shared_gpu`.
  };
  struct Timer {
    enum class Action : std::uint8_t { kRelease, kAnswer };  // Releases first, so that a retry sees them.
    Millis at = 0;
    Action action = Action::kRelease;
    DeviceHolder holder = 0;
    NodeId node = 0;
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
    friend auto operator<=>(const Timer&, const Timer&) = default;
  };

  [[nodiscard]] NodeDevices* devices_of(NodeId node) const {
    return node < nodes_.size() ? nodes_[node].get() : nullptr;
  }
  [[nodiscard]] std::int64_t one_gpu() const { return run_.ledger().types().scale(kGpus); }
  [[nodiscard]] std::optional<DeviceHolder> holder_of(ContainerId id) const;
  bool try_launch(NodeId node, Waiter& waiter);
  void answer_at(Millis at, NodeId node, Waiter& waiter);
  void answer(NodeId node, DeviceHolder holder);
  void release(NodeId node, DeviceHolder holder);
  void finish_clean_ups(NodeId node);
  void fail_gpu(NodeId node, int device, const Origin& origin);
  void restart(NodeId node);
  void warn(Origin origin, std::string cause) const;
  void tell(const DeviceChange& change) const;
  [[nodiscard]] Millis now() const { return run_.ledger().now(); }

  const RunView& run_;
  const RunOptions& options_;
  DeviceHost& host_;
  std::vector<std::unique_ptr<NodeDevices>> nodes_;  ///< Null for a node that is lost or has no GPUs.
  std::set<Timer> timers_;
};

}  // namespace fairway
