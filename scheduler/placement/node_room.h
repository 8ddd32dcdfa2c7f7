#pragma once

// What a placement sees of an ask and of a node.

#include <cstdint>
#include <vector>

#include "scheduler/base/ids.h"
#include "scheduler/resource/resources.h"

namespace fairway {

/// Placements count GPUs in thousandths of a device, whatever unit the ledger uses.
inline constexpr std::int64_t kWholeGpu = 1000;
/// In place of a shared device's number: one that nobody uses yet.
inline constexpr int kIdleDevice = -1;

using GpuModelId = std::uint32_t;

/// One kind of container, and the nodes that it accepts.
struct Shape {
  Resources size;
  PartitionId partition = kDefaultPartition;
  std::vector<GpuModelId> models;  ///< Empty: any.
  std::vector<HostId> hosts;       ///< With `racks`, the only places allowed, unless both are empty.
  std::vector<RackId> racks;

  [[nodiscard]] bool shares_gpu() const { return size.gpus() > 0 && size.gpus() < kWholeGpu; }
  [[nodiscard]] std::int64_t whole_gpus() const { return size.gpus() / kWholeGpu; }
  [[nodiscard]] bool accepts(GpuModelId model) const;
};

/// A device that holds fractional containers.
struct SharedDevice {
  int number = 0;  ///< Unique within its node while it is shared.
  std::int64_t free = 0;
};

struct NodeRoom {
  Resources free;
  PartitionId partition = kDefaultPartition;
  bool live = true;
  std::int64_t idle_devices = 0;
  GpuModelId model = 0;
  HostId host = 0;
  RackId rack = 0;
  std::vector<SharedDevice> shared;  ///< In order of first use.
  /// The GPU containers that it holds, each by its count of whole devices, in ascending order.
  std::vector<std::int64_t> tenants;
  Resources total;

  /// Whether the shape may run here at all, given the room.
  [[nodiscard]] bool suits(const Shape& shape) const;
  [[nodiscard]] bool fits(const Shape& shape) const {
    return shape.size.fits_in(free) && suits(shape) && (shape.size.gpus() == 0 || has_devices_for(shape));
  }
  [[nodiscard]] bool has_devices_for(const Shape& shape) const;
  /// Whether it lacks, for the shape, some resource that `freed` has.
  [[nodiscard]] bool is_short_of(const Shape& shape, const Resources& freed) const;
  /// The device with the least room that takes a fractional shape.
  [[nodiscard]] SharedDevice tightest_device(const Shape& shape) const;

  /// `device` matters for a fractional shape only. Returns the number of the device that it then shares.
  int take(const Shape& shape, int device);
  void release(const Shape& shape, int device);
};

}  // namespace fairway
