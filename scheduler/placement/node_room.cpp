#include "scheduler/placement/node_room.h"

#include <algorithm>
#include <cassert>

namespace fairway {
namespace {

bool has(const std::vector<std::uint32_t>& ids, std::uint32_t id) {
  return std::find(ids.begin(), ids.end(), id) != ids.end();
}

auto find_device(std::vector<SharedDevice>& devices, int number) {
  return std::find_if(devices.begin(), devices.end(), [&](const auto& device) { return device.number == number; });
}

}  // namespace

bool Shape::accepts(GpuModelId model) const { return models.empty() || has(models, model); }

bool NodeRoom::suits(const Shape& shape) const {
  if (!live || partition != shape.partition || !shape.accepts(model)) return false;
  return (shape.hosts.empty() && shape.racks.empty()) || has(shape.hosts, host) || has(shape.racks, rack);
}

bool NodeRoom::has_devices_for(const Shape& shape) const {
  if (!shape.shares_gpu()) return idle_devices >= shape.whole_gpus();
  return idle_devices > 0 || tightest_device(shape).number != kIdleDevice;
}

bool NodeRoom::is_short_of(const Shape& shape, const Resources& freed) const {
  Resources lacking = shape.size - free;
  if (shape.size.gpus() > 0 && !has_devices_for(shape)) lacking[kGpus] = 1;
  return !each_max(each_min(lacking, freed), {}).is_zero();
}

SharedDevice NodeRoom::tightest_device(const Shape& shape) const {
  SharedDevice tightest{kIdleDevice, kWholeGpu};
  for (const SharedDevice& device : shared) {
    if (device.free >= shape.size.gpus() && device.free < tightest.free) tightest = device;
  }
  return tightest;
}

int NodeRoom::take(const Shape& shape, int device) {
  free -= shape.size;
  if (shape.size.gpus() == 0) return kIdleDevice;
  tenants.insert(std::upper_bound(tenants.begin(), tenants.end(), shape.whole_gpus()), shape.whole_gpus());
  if (!shape.shares_gpu()) {
    idle_devices -= shape.whole_gpus();
    return kIdleDevice;
  }
  if (device == kIdleDevice) {
    device = 0;
    while (find_device(shared, device) != shared.end()) ++device;
  }
  if (find_device(shared, device) == shared.end()) {
    --idle_devices;
    shared.push_back({device, kWholeGpu});
  }
  find_device(shared, device)->free -= shape.size.gpus();
  return device;
}

void NodeRoom::release(const Shape& shape, int device) {
  free += shape.size;
  if (shape.size.gpus() == 0) return;
  tenants.erase(std::lower_bound(tenants.begin(), tenants.end(), shape.whole_gpus()));
  idle_devices += shape.whole_gpus();
  if (!shape.shares_gpu()) return;
  const auto used = find_device(shared, device);
  assert(used != shared.end());
  used->free += shape.size.gpus();
  if (used->free == kWholeGpu) {
    shared.erase(used);
    ++idle_devices;
  }
}

}  // namespace fairway
