#include "sim/analysis/causes/what_if/contest.h"

#include <algorithm>
#include <functional>
#include <string>

namespace fairway {

std::int64_t slots_in(const Resources& room, const Resources& size) {
  std::int64_t slots = kCountless;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (size[type] <= 0) continue;
    if (room[type] < size[type]) return 0;
    slots = std::min(slots, room[type] / size[type]);
  }
  return slots;
}

StageIndex first_unmet_stage(const App& app) {
  const Ask* first = nullptr;
  for (const Ask& ask : app.asks) {
    if (ask.count > 0 && (first == nullptr || ask.request->priority < first->request->priority)) first = &ask;
  }
  return first == nullptr ? kMasterStage : static_cast<StageIndex>(first - app.asks.data()) + kMasterStage;
}

const Bid& Contest::bid(AppId app) {
  const auto [entry, is_new] = bids_.try_emplace(app);
  Bid& bid = entry->second;
  if (!is_new) return bid;
  const App& record = ledger_.app(app);
  bid.stage = first_unmet_stage(record);
  bid.is_gang = record.submission->gang_size > 0 && bid.stage != kMasterStage &&
                record.containers.size() <= (record.submission->master ? 1U : 0U);
  // A gang is judged by the stage that needs most.
  const auto need_of = [&](StageIndex stage) {
    return share(record.ask(stage).request->size * record.ask(stage).count);
  };
  for (StageIndex stage = 0; bid.is_gang && stage < record.stage_count(); ++stage) {
    if (need_of(stage) > need_of(bid.stage)) bid.stage = stage;
  }
  bid.priority = record.submission->priority.value_or(0);
  if (const Ask& ask = record.ask(bid.stage); ask.count > 0) {
    bid.wanted = ask.count;
    bid.size = ask.granted != nullptr ? *ask.granted : ask.request->size;
    const std::string label = ask.request->label.value_or(record.submission->label.value_or(""));
    bid.partition = ledger_.find_partition(label).value_or(kDefaultPartition);
  }
  if (policy_ != nullptr) policy_->describe_contender(app, bid);
  const std::vector<StageSpec>& stages = run_.spec(app).stages;
  if (!bid.is_admitted && bid.stage == kMasterStage && !stages.empty() && !stages.front().request.label) {
    bid.stage = 0;
    bid.size = stages.front().request.size;
    bid.wanted = stages.front().count;
  }
  bid.size = counted(bid.size);
  return bid;
}

const std::vector<QueueId>& Contest::borrowers(PartitionId partition) {
  const auto [entry, is_new] = borrowers_.try_emplace(partition);
  std::vector<QueueId>& leaves = entry->second;
  if (!is_new) return leaves;
  const auto above = [&](QueueId queue) { return share(excess(queue, partition)); };
  for (QueueId queue = 0; queue < ledger_.queues().size(); ++queue) {
    if (ledger_.queues()[queue].is_leaf && above(queue) > 0) leaves.push_back(queue);
  }
  std::ranges::stable_sort(leaves, std::greater{}, above);
  work += std::ssize(ledger_.queues());
  return leaves;
}

double Contest::share(const Resources& amounts) const {
  double largest = 0;
  for (std::size_t type = 0; type < types_; ++type) {
    if (amounts[type] <= 0 || ledger_.total()[type] <= 0) continue;
    largest = std::max(largest, static_cast<double>(amounts[type]) / static_cast<double>(ledger_.total()[type]));
  }
  return largest;
}

}  // namespace fairway
