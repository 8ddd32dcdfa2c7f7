#include "sim/engine/devices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

namespace fairway {

using Change = DeviceChange::Kind;

void Devices::node_joined(NodeId node, const NodeSpec& spec) {
  const std::int64_t count = spec.size.gpus() / one_gpu();
  if (count > kMaxPerNode) {
    warn({}, fmt::format("the GPUs of a node with more than {} are counted, but not told apart", kMaxPerNode));
    return;
  }
  if (node >= nodes_.size()) nodes_.resize(node + 1);
  nodes_[node] = std::make_unique<NodeDevices>(spec.gpu_links);
  for (int index = 0; index < count; ++index) nodes_[node]->ledger.add({index, index});
}

void Devices::node_lost(NodeId node) {
  if (devices_of(node) == nullptr) return;
  finish_clean_ups(node);
  nodes_[node].reset();
}

bool Devices::container_started(ContainerId id) {
  const Container& container = run_.ledger().container(id);
  NodeDevices* devices = devices_of(container.node);
  if (devices == nullptr) return true;

  const auto count = static_cast<int>((container.size->gpus() + one_gpu() - 1) / one_gpu());
  const bool spread =
      devices->links && container.stage != kMasterStage && run_.spec(container.app).stages[container.stage].spread_gpus;
  Waiter waiter{id, {container.serial, count, spread ? LinkChoice::kSpread : LinkChoice::kPack}};
  if (try_launch(container.node, waiter)) return true;
  // The scheduler hears of a failed launch with the node's next heartbeat.
  answer_at(now() + (waiter.failed ? run_.scenario().heartbeat_ms : DeviceRequest::kRetry), container.node, waiter);
  devices->waiters.push_back(waiter);
  return false;
}

void Devices::container_ended(ContainerId id) {
  const Container& container = run_.ledger().container(id);
  NodeDevices* devices = devices_of(container.node);
  if (devices == nullptr) return;

  if (const auto waiter = std::ranges::find(devices->waiters, id, &Waiter::container);
      waiter != devices->waiters.end()) {
    timers_.erase({waiter->next_answer, Timer::Action::kAnswer, container.serial, container.node});
    devices->waiters.erase(waiter);
    return;
  }
  DeviceHolder holder = container.serial;
  if (container.shared_gpu >= 0) {
    SharedGpu& shared = devices->shared.at(container.shared_gpu);
    if (--shared.users > 0) return;
    holder = shared.holder;
    devices->shared.erase(container.shared_gpu);
  }
  if (const Millis clean_up = run_.scenario().gpu_release; clean_up > 0) {
    devices->ledger.begin_release(holder);
    timers_.insert({now() + clean_up, Timer::Action::kRelease, holder, container.node});
  } else {
    release(container.node, holder);
  }
}

void Devices::step() {
  while (next_step() <= now()) {
    const Timer timer = timers_.extract(timers_.begin()).value();
    if (timer.action == Timer::Action::kRelease) {
      release(timer.node, timer.holder);
    } else {
      answer(timer.node, timer.holder);
    }
  }
}

void Devices::apply(const DeviceEvent& event, const Origin& origin) {
  const std::vector<Node>& nodes = run_.ledger().nodes();
  const auto found =
      std::ranges::find_if(nodes, [&](const Node& node) { return node.live && node.name == event.node; });
  const auto node = static_cast<NodeId>(found - nodes.begin());
  if (devices_of(node) == nullptr) {
    const char* why = found == nodes.end() ? "is not in the cluster at that time" : "has no GPUs";
    warn(origin, fmt::format("this event has no effect: node {} {}", event.node, why));
    return;
  }
  switch (event.kind) {
    case DeviceEvent::Kind::kFailGpu:
      return fail_gpu(node, event.number, origin);
    case DeviceEvent::Kind::kFailStoreWrites:
      return nodes_[node]->store.fail_next_writes(event.number);
    case DeviceEvent::Kind::kRestartNode:
      return restart(node);
  }
}

std::optional<DeviceHolder> Devices::holder_of(ContainerId id) const {
  const Container& container = run_.ledger().container(id);
  const NodeDevices& devices = *nodes_[container.node];
  if (std::ranges::find(devices.waiters, id, &Waiter::container) != devices.waiters.end()) return {};
  return container.shared_gpu < 0 ? container.serial : devices.shared.at(container.shared_gpu).holder;
}

bool Devices::try_launch(NodeId node, Waiter& waiter) {
  NodeDevices& devices = *nodes_[node];
  const int slot = run_.ledger().container(waiter.container).shared_gpu;
  const auto shared = devices.shared.find(slot);
  const DeviceAnswer answer = shared == devices.shared.end()
                                  ? devices.ledger.assign(waiter.request)
                                  : DeviceAnswer{.allowed = devices.ledger.allowed(shared->second.holder)};
  if (slot >= 0 && !answer.allowed.empty()) {
    ++devices.shared.try_emplace(slot, SharedGpu{waiter.request.holder}).first->second.users;
  }
  for (const GpuDevice device : answer.allowed) tell({Change::kGranted, node, device.index, waiter.container});
  if (!answer.error.empty()) {
    waiter.failed = true;
    const Ledger& ledger = run_.ledger();
    warn({}, fmt::format("at {} s, a container of {} failed to start on {}: {}", now() / 1000,
                         ledger.app(ledger.container(waiter.container).app).submission->name, ledger.nodes()[node].name,
                         answer.error));
  }
  return answer.status == DeviceAnswer::Status::kGranted;
}

void Devices::answer_at(Millis at, NodeId node, Waiter& waiter) {
  waiter.next_answer = at;
  timers_.insert({at, Timer::Action::kAnswer, waiter.request.holder, node});
}

void Devices::answer(NodeId node, DeviceHolder holder) {
  std::vector<Waiter>& waiters = nodes_[node]->waiters;
  const auto waiter = std::ranges::find(waiters, holder, [](const Waiter& each) { return each.request.holder; });
  assert(waiter != waiters.end());
  const ContainerId container = waiter->container;
  if (!waiter->failed && try_launch(node, *waiter)) {
    waiters.erase(waiter);
    host_.begin_work(container);
  } else if (waiter->failed) {
    host_.lose_container(container);
  } else {
    answer_at(now() + DeviceRequest::kRetry, node, *waiter);
  }
}

void Devices::release(NodeId node, DeviceHolder holder) {
  DeviceLedger& ledger = nodes_[node]->ledger;
  if (!options_.observers.empty()) {
    for (const GpuDevice device : ledger.allowed(holder)) tell({Change::kFreed, node, device.index});
  }
  ledger.release(holder);
}

void Devices::finish_clean_ups(NodeId node) {
  for (auto timer = timers_.begin(); timer != timers_.end();) {
    if (timer->node == node && timer->action == Timer::Action::kRelease) {
      release(node, timer->holder);
      timer = timers_.erase(timer);
    } else {
      ++timer;
    }
  }
}

void Devices::fail_gpu(NodeId node, int device, const Origin& origin) {
  const Ledger& ledger = run_.ledger();
  NodeDevices& devices = *nodes_[node];
  const int before = devices.ledger.total();
  const std::optional<DeviceHolder> holder = devices.ledger.remove({device, device});
  if (devices.ledger.total() == before) {
    warn(origin,
         fmt::format("this event has no effect: node {} has no working GPU {}", ledger.nodes()[node].name, device));
    return;
  }
  if (holder) tell({Change::kFreed, node, device});
  tell({Change::kFailed, node, device});

  for (const ContainerId id : std::vector{ledger.nodes()[node].containers}) {
    if (holder && ledger.container(id).size->gpus() > 0 && holder_of(id) == holder) host_.lose_container(id);
  }
  // A container that still waits for devices may have been counting on this one.
  int awaited = 0;
  for (const Waiter& waiter : devices.waiters) awaited += waiter.request.count;
  while (awaited > devices.ledger.free() + devices.ledger.releasing()) {
    awaited -= devices.waiters.back().request.count;
    host_.lose_container(devices.waiters.back().container);
  }
  host_.shrink_node(node, Resources::of(0, 0, one_gpu()));
}

void Devices::restart(NodeId node) {
  finish_clean_ups(node);
  NodeDevices& devices = *nodes_[node];
  std::vector<DeviceHolder> running;
  for (const ContainerId id : run_.ledger().nodes()[node].containers) {
    if (run_.ledger().container(id).size->gpus() == 0) continue;
    if (const std::optional<DeviceHolder> holder = holder_of(id)) running.push_back(*holder);
  }

  DeviceLedger recovered{devices.store, devices.links.get()};
  for (const GpuDevice device : devices.ledger.devices()) recovered.add(device);
  for (const DeviceStore::Record& record : devices.store.records()) {
    if (const std::optional<std::string> error = recovered.recover(record, running)) {
      warn({}, fmt::format("node {} could not recover a grant: {}", run_.ledger().nodes()[node].name, *error));
    }
  }
  devices.ledger = std::move(recovered);
  for (Waiter& waiter : devices.waiters) waiter.request.waited = 0;
}

void Devices::warn(Origin origin, std::string cause) const { options_.warn({std::move(origin), std::move(cause)}); }

void Devices::tell(const DeviceChange& change) const {
  for (Observer* observer : options_.observers) observer->device_changed(run_, change);
}

}  // namespace fairway
