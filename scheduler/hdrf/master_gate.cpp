#include "scheduler/hdrf/master_gate.h"

#include <fmt/format.h>

#include <algorithm>

namespace fairway {

void MasterGate::arrive(AppId app) {
  const App& record = ledger_.app(app);
  Entry entry{{claims_.home_of(app, kMasterStage), record.queue}, record.ask(kMasterStage).request->size};
  for (StageIndex stage = 0; stage < record.stage_count(); ++stage) {
    entry.largest_task = each_max(entry.largest_task, record.ask(stage).request->size);
  }
  if (entries_.emplace(app, entry).second) lines_[entry.leaf].push_back(app);
  may_open_ = true;
}

void MasterGate::leave(AppId app) {
  const auto found = entries_.find(app);
  if (found == entries_.end()) return;
  const Entry& entry = found->second;
  if (entry.is_through) {
    charge(entry, -1);
  } else if (std::erase(lines_[entry.leaf], app); lines_[entry.leaf].empty()) {
    lines_.erase(entry.leaf);
  }
  entries_.erase(found);
  may_open_ = true;
}

std::optional<AppId> MasterGate::let_one_through() {
  if (!may_open_) return std::nullopt;
  auto first = lines_.end();
  double lowest = 0;
  for (auto line = lines_.begin(); line != lines_.end(); ++line) {
    if (limiting_queue(entries_.at(line->second.front()))) continue;
    const auto [partition, leaf] = line->first;
    const double level =
        dominant_share(to_fluid(masters_in(partition, leaf)), to_fluid(ledger_.partitions()[partition].total)) /
        claims_.tree(partition).rule(leaf).weight;
    if (first != lines_.end() && level >= lowest) continue;
    first = line;
    lowest = level;
  }
  may_open_ = first != lines_.end();
  if (!may_open_) return std::nullopt;
  const AppId app = first->second.front();
  first->second.pop_front();
  if (first->second.empty()) lines_.erase(first);
  entries_.at(app).is_through = true;
  charge(entries_.at(app), 1);
  return app;
}

Resources MasterGate::masters_in(PartitionId partition, QueueId queue) const {
  const auto found = masters_.find({partition, queue});
  return found == masters_.end() ? Resources{} : found->second;
}

std::optional<QueueId> MasterGate::limiting_queue(const Entry& entry) const {
  const auto [partition, leaf] = entry.leaf;
  const ShareTree& tree = claims_.tree(partition);
  const bool is_first = masters_in(partition, leaf).is_zero();
  for (QueueId queue = leaf; queue != kNoId; queue = tree.rule(queue).parent) {
    const Resources masters = masters_in(partition, queue);
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (entry.master[type] == 0 || masters[type] == 0) continue;
      const std::int64_t held = masters[type] + entry.master[type];
      const std::int64_t left = tree.rule(queue).maximum[type] - held;
      // A task that would not fit beside its own master either runs under another label, or never.
      const bool crowds_task = entry.largest_task[type] > left && entry.largest_task[type] <= left + masters[type];
      if (crowds_task || (!is_first && held > left)) return queue;
    }
  }
  return std::nullopt;
}

void MasterGate::charge(const Entry& entry, int sign) {
  const auto [partition, leaf] = entry.leaf;
  for (QueueId queue = leaf; queue != kNoId; queue = claims_.tree(partition).rule(queue).parent) {
    masters_[{partition, queue}] += entry.master * sign;
  }
}

Reason MasterGate::explain(AppId app) const {
  const auto [partition, leaf] = entries_.at(app).leaf;
  const QueueId queue = limiting_queue(entries_.at(lines_.at({partition, leaf}).front())).value_or(leaf);
  return {Cause::kAmLimit,
          fmt::format("masters in {} hold {} of its maximum of {}; they may take half, and must leave room for a task",
                      ledger_.queues()[queue].path, ledger_.types().describe(masters_in(partition, queue)),
                      ledger_.types().describe(claims_.tree(partition).rule(queue).maximum)),
          queue};
}

}  // namespace fairway
