#include "scheduler/capacity/state/state.h"

#include "scheduler/config/properties/property_reader.h"

namespace fairway::capacity {

State::State(const PolicySetup& setup)
    : ledger{setup.ledger},
      groups{setup.groups},
      warn{setup.warn},
      scheduling{setup.scheduling},
      tree{setup.properties, ledger.types(), ledger.partitions(), setup.release},
      clock{setup.heartbeat_ms},
      calendar{setup.heartbeat_ms} {
  news.skips = !setup.every_heartbeat;
  if (scheduling == Scheduling::kHeartbeat) return;
  const Millis interval =
      PropertyReader{setup.properties, kCapacityPrefix}.int64("schedule-asynchronously.scheduling-interval-ms", 5);
  constexpr std::uint64_t kShifts = 1 << 30;
  passes =
      std::make_unique<PassClock>(std::clamp<Millis>(interval, 1, INT32_MAX), setup.pass_seed.value_or(0) % kShifts);
}

}  // namespace fairway::capacity
