#include "scheduler/cluster/records.h"

#include <array>

namespace fairway {

QueueSummary::Share QueueSummary::whole_share() const {
  Share whole;
  for (const Share& share : shares) {
    whole.guaranteed += share.guaranteed;
    whole.maximum += share.maximum;
    whole.master_limit += share.master_limit;
  }
  return whole;
}

std::string_view name_of(AppOutcome outcome) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"waiting", "running", "finished", "rejected", "failed", "killed"});
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(ContainerOutcome outcome) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"running", "finished", "preempted", "lost", "killed"});
  return kNames.at(static_cast<std::size_t>(outcome));
}

}  // namespace fairway
