#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/time.h"
#include "scheduler/gpu/links.h"

namespace fairway {

struct GpuDevice {
  int index = 0;
  int minor = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
  friend auto operator<=>(const GpuDevice&, const GpuDevice&) = default;
};

/// Names a container for as long as it holds devices, which may be past its end.
using DeviceHolder = std::uint64_t;

/// What a node writes to disk of each grant, so that it survives a restart.
class DeviceStore {
 public:
  struct Record {
    DeviceHolder holder = 0;
    std::string_view resource;
    std::vector<GpuDevice> devices;
  };

  /// False when the write fails.
  bool write(Record record);
  void erase(DeviceHolder holder);
  void fail_next_writes(std::int64_t count) { writes_to_fail_ += count; }
  [[nodiscard]] const std::vector<Record>& records() const { return records_; }

 private:
  std::vector<Record> records_;
  std::int64_t writes_to_fail_ = 0;
};

/// A container's request for devices, from its first attempt to its last.
struct DeviceRequest {
  static constexpr Millis kRetry = 1000;

  DeviceHolder holder = 0;
  int count = 0;
  LinkChoice choice = LinkChoice::kPack;
  Millis wait_limit = 120'000;
  Millis waited = 0;
};

struct DeviceAnswer {
  enum class Status : std::uint8_t {
    kGranted,
    kRetry,     ///< Enough are being released. Ask again after `DeviceRequest::kRetry`; nothing is reserved.
    kShortage,  ///< Too few, even with those being released.
    kTimeout,
    kStoreFailed,
  };
  Status status = Status::kGranted;
  std::vector<GpuDevice> allowed;
  std::string error;  ///< Of the last three.
};

/// Which container has which GPU of one node. The scheduler only counts GPUs; the node picks them at launch.
class DeviceLedger {
 public:
  /// `store` and `links` outlive the ledger. `links` is by device index, and null where it is not known.
  explicit DeviceLedger(DeviceStore& store, const LinkMatrix* links = nullptr) : store_{&store}, links_{links} {}

  /// Does nothing for a device that is already there.
  void add(GpuDevice device);
  /// Takes a device out for good, and returns who held it.
  std::optional<DeviceHolder> remove(GpuDevice device);

  /// Grants all that is asked or nothing. `kRetry` adds the coming pause to `request.waited`.
  DeviceAnswer assign(DeviceRequest& request);
  /// The holder has ended, and keeps its devices until it has been cleaned up.
  void begin_release(DeviceHolder holder);
  void release(DeviceHolder holder);
  /// Marks a stored grant again after a restart, or says why not. Devices marked before a failure stay marked.
  std::optional<std::string> recover(const DeviceStore::Record& record, std::span<const DeviceHolder> known);

  [[nodiscard]] std::vector<GpuDevice> devices() const;
  [[nodiscard]] std::vector<GpuDevice> allowed(DeviceHolder holder) const;
  /// Every other device, busy or free.
  [[nodiscard]] std::vector<GpuDevice> denied(DeviceHolder holder) const;
  [[nodiscard]] int total() const { return static_cast<int>(slots_.size()); }
  [[nodiscard]] int used() const { return total() - free(); }
  [[nodiscard]] int free() const { return count(State::kFree); }
  [[nodiscard]] int releasing() const { return count(State::kReleasing); }

 private:
  enum class State : std::uint8_t { kFree, kHeld, kReleasing };
  struct Slot {
    GpuDevice device;
    State state = State::kFree;
    DeviceHolder holder = 0;

    [[nodiscard]] bool belongs_to(DeviceHolder other) const { return state != State::kFree && holder == other; }
  };

  [[nodiscard]] int count(State state) const;
  [[nodiscard]] DeviceAnswer refuse(DeviceRequest& request) const;
  std::vector<GpuDevice> take(const DeviceRequest& request);

  DeviceStore* store_;
  const LinkMatrix* links_;
  std::vector<Slot> slots_;  ///< In order of device.
};

}  // namespace fairway
