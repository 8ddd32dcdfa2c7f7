#include "tests/support/device_checker.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/engine/devices.h"

namespace fairway::testing {
namespace {

std::int64_t one_gpu(const RunView& run) { return run.ledger().types().scale(kGpus); }
std::int64_t gpus_of(const RunView& run, ContainerId id) { return run.ledger().container(id).size->gpus(); }
std::int64_t share_of_each(const RunView& run, ContainerId id) { return std::min(gpus_of(run, id), one_gpu(run)); }

}  // namespace

void DeviceChecker::container_started(const RunView& run, ContainerId id) {
  const Node& node = run.ledger().nodes()[run.ledger().container(id).node];
  if (gpus_of(run, id) > 0 && node.total.gpus() / one_gpu(run) <= Devices::kMaxPerNode) held_[id] = {};
}

void DeviceChecker::device_changed(const RunView& run, const DeviceChange& change) {
  if (change.kind == DeviceChange::Kind::kGranted) return grant(run, change);
  Device& device = devices_[{change.node, change.device}];
  if (change.kind == DeviceChange::Kind::kFailed) {
    require(run, failed_[change.node].insert(change.device).second, "a device fails once", change.node);
  } else {
    require(run, std::exchange(device.is_taken, false), "only a taken device is freed", change.node);
  }
}

void DeviceChecker::grant(const RunView& run, const DeviceChange& change) {
  const NodeId node = change.node;
  Device& device = devices_[{node, change.device}];
  const std::int64_t ever_had = run.ledger().nodes()[node].total.gpus() / one_gpu(run) + std::ssize(failed_[node]);
  require(run, change.device >= 0 && change.device < ever_had, "a granted device exists", node);
  require(run, !failed_[node].contains(change.device), "a failed device is not granted", node);
  require(run, run.ledger().container(change.container).node == node, "a device is on its container's node", node);
  require(run, !device.is_taken || device.in_use > 0, "a device is not granted while it is cleaned up", node);
  device.is_taken = true;
  device.in_use += share_of_each(run, change.container);
  require(run, device.in_use <= one_gpu(run), "a device is not overbooked", node);
  held_[change.container].insert(change.device);
}

void DeviceChecker::container_ended(const RunView& run, ContainerId id) {
  const auto held = held_.extract(id);
  if (held.empty()) return;
  const Container& container = run.ledger().container(id);
  const bool worked = container.outcome == ContainerOutcome::kFinished && container.stage != kMasterStage &&
                      !run.spec(container.app).stages[container.stage].ends_with;
  require(run, !worked || !held.mapped().empty(), "no work is done without devices", container.node);
  for (const int device : held.mapped()) devices_[{container.node, device}].in_use -= share_of_each(run, id);
}

void DeviceChecker::settled(const RunView& run) {
  for (const auto& [id, devices] : held_) {
    const NodeId node = run.ledger().container(id).node;
    require(run, devices.empty() || std::ssize(devices) * share_of_each(run, id) == gpus_of(run, id),
            "a container has all its devices or none", node);
    for (const int device : devices)
      require(run, devices_[{node, device}].is_taken, "a running container keeps its devices", node);
  }
}

void DeviceChecker::require(const RunView& run, bool holds, const char* rule, NodeId node) {
  if (holds) return;
  violations_.push_back(fmt::format("at {} ms on {}: {}", run.ledger().now(), run.ledger().nodes()[node].name, rule));
}

}  // namespace fairway::testing
