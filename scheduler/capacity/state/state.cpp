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
  measure_cluster();
  news.skips = !setup.every_heartbeat;
  if (scheduling == Scheduling::kHeartbeat) return;
  const Millis interval =
      PropertyReader{setup.properties, kCapacityPrefix}.int64("schedule-asynchronously.scheduling-interval-ms", 5);
  constexpr std::uint64_t kShifts = 1 << 30;
  passes =
      std::make_unique<PassClock>(std::clamp<Millis>(interval, 1, INT32_MAX), setup.pass_seed.value_or(0) % kShifts);
}

void State::measure_cluster() {
  cluster = {calculator, ledger.total(), config.minimum_allocation};
  totals.resize(ledger.partitions().size());
  for (PartitionId partition = 0; partition < totals.size(); ++partition) {
    totals[partition] = ledger.partitions()[partition].total;
  }
}

}  // namespace fairway::capacity
