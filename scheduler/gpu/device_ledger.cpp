#include "scheduler/gpu/device_ledger.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scheduler/resource/resource_types.h"

namespace fairway {

bool DeviceStore::write(Record record) {
  if (writes_to_fail_ > 0) {
    --writes_to_fail_;
    return false;
  }
  records_.push_back(std::move(record));
  return true;
}

void DeviceStore::erase(DeviceHolder holder) {
  std::erase_if(records_, [&](const Record& record) { return record.holder == holder; });
}

void DeviceLedger::add(GpuDevice device) {
  const auto place = std::ranges::lower_bound(slots_, device, {}, &Slot::device);
  if (place == slots_.end() || place->device != device) slots_.insert(place, Slot{device});
}

std::optional<DeviceHolder> DeviceLedger::remove(GpuDevice device) {
  const auto slot = std::ranges::find(slots_, device, &Slot::device);
  if (slot == slots_.end()) return {};
  const Slot removed = *slot;
  slots_.erase(slot);
  if (removed.state == State::kFree) return {};
  return removed.holder;
}

DeviceAnswer DeviceLedger::assign(DeviceRequest& request) {
  if (request.count == 0) return {};
  if (request.count > free()) return refuse(request);

  std::vector<GpuDevice> taken = take(request);
  if (store_->write({request.holder, ResourceTypes::kGpuName, taken})) return {.allowed = std::move(taken)};
  release(request.holder);
  return {.status = DeviceAnswer::Status::kStoreFailed,
          .error = "the node could not write the grant to its state store"};
}

DeviceAnswer DeviceLedger::refuse(DeviceRequest& request) const {
  if (request.count > free() + releasing()) {
    return {.status = DeviceAnswer::Status::kShortage,
            .error = fmt::format("container {} needs {} GPUs, and {} are free", request.holder, request.count, free())};
  }
  // As in YARN, the limit is tested only between whole pauses.
  if (request.waited >= request.wait_limit) {
    return {.status = DeviceAnswer::Status::kTimeout,
            .error = fmt::format("its GPUs were still being released after {} s", request.waited / 1000)};
  }
  request.waited += DeviceRequest::kRetry;
  return {.status = DeviceAnswer::Status::kRetry};
}

std::vector<GpuDevice> DeviceLedger::take(const DeviceRequest& request) {
  std::vector<int> chosen;
  if (links_ != nullptr) {
    for (const Slot& slot : slots_) {
      if (slot.state == State::kFree) chosen.push_back(slot.device.index);
    }
    chosen = choose_by_links(*links_, chosen, request.count, request.choice);
  }
  std::vector<GpuDevice> taken;
  taken.reserve(request.count);
  for (Slot& slot : slots_) {
    if (std::ssize(taken) == request.count) break;
    if (slot.state != State::kFree) continue;
    if (links_ != nullptr && !std::ranges::binary_search(chosen, slot.device.index)) continue;
    slot.state = State::kHeld;
    slot.holder = request.holder;
    taken.push_back(slot.device);
  }
  return taken;
}

void DeviceLedger::begin_release(DeviceHolder holder) {
  for (Slot& slot : slots_) {
    if (slot.belongs_to(holder)) slot.state = State::kReleasing;
  }
}

void DeviceLedger::release(DeviceHolder holder) {
  for (Slot& slot : slots_) {
    if (slot.belongs_to(holder)) slot.state = State::kFree;
  }
  store_->erase(holder);
}

std::optional<std::string> DeviceLedger::recover(const DeviceStore::Record& record,
                                                 std::span<const DeviceHolder> known) {
  if (std::ranges::find(known, record.holder) == known.end()) {
    return fmt::format("container {} is not on the node", record.holder);
  }
  if (record.resource != ResourceTypes::kGpuName) return fmt::format("{} is not a GPU", record.resource);
  for (const GpuDevice device : record.devices) {
    const auto slot = std::ranges::find(slots_, device, &Slot::device);
    if (slot == slots_.end()) return fmt::format("GPU {}:{} is not on the node", device.index, device.minor);
    if (slot->state != State::kFree) return fmt::format("GPU {}:{} is in use", device.index, device.minor);
    slot->state = State::kHeld;
    slot->holder = record.holder;
  }
  return {};
}

std::vector<GpuDevice> DeviceLedger::devices() const {
  std::vector<GpuDevice> all(slots_.size());
  std::ranges::transform(slots_, all.begin(), &Slot::device);
  return all;
}

std::vector<GpuDevice> DeviceLedger::allowed(DeviceHolder holder) const {
  std::vector<GpuDevice> own;
  for (const Slot& slot : slots_) {
    if (slot.belongs_to(holder)) own.push_back(slot.device);
  }
  return own;
}

std::vector<GpuDevice> DeviceLedger::denied(DeviceHolder holder) const {
  std::vector<GpuDevice> others;
  for (const Slot& slot : slots_) {
    if (!slot.belongs_to(holder)) others.push_back(slot.device);
  }
  return others;
}

int DeviceLedger::count(State state) const { return static_cast<int>(std::ranges::count(slots_, state, &Slot::state)); }

}  // namespace fairway
