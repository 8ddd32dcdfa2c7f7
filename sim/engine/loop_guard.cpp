#include "sim/engine/loop_guard.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "scheduler/base/quantities.h"
#include "scheduler/base/time_units.h"

namespace fairway {
namespace {

std::string join_first_few(std::vector<std::string> items) {
  constexpr std::size_t kMostNamed = 5;
  if (const std::size_t count = items.size(); count > kMostNamed) {
    items.resize(kMostNamed);
    items.push_back(fmt::format("{} more", count - kMostNamed));
  }
  if (items.size() == 1) return items.front();
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

}  // namespace

void LoopGuard::container_ended(ContainerId id) {
  const Container& container = ledger_.container(id);
  if (container.outcome != ContainerOutcome::kPreempted && container.outcome != ContainerOutcome::kLost) return;
  ++losses_;
  const App& app = ledger_.app(container.app);
  Losses& own = by_app_[app.index];
  if (own.containers++ == 0) {
    own.app = app.submission->name;
    own.first = ledger_.now();
  }
  if (std::exchange(own.last, ledger_.now()) != ledger_.now()) ++own.times;
  own.are_preempted = own.are_preempted && container.outcome == ContainerOutcome::kPreempted;
}

bool LoopGuard::is_looping(bool has_more_in_store) {
  constexpr std::int64_t kLeastWindow = 1000;
  constexpr std::int64_t kTurnovers = 20;
  const bool has_progressed = std::exchange(progress_, apps_.progress()) != apps_.progress();
  const bool time_has_passed = ledger_.now() > since_;
  if (!has_progressed && !(time_has_passed && (has_more_in_store || apps_.has_work_under_way_since(since_)))) {
    return true;
  }
  window_ = kLeastWindow;
  for (const Node& node : ledger_.nodes()) window_ += kTurnovers * std::ssize(node.containers);
  losses_ = 0;
  by_app_.clear();
  since_ = ledger_.now();
  return false;
}

std::string LoopGuard::describe_loop() const {
  std::vector<Losses> losers;
  losers.reserve(by_app_.size());
  for (const auto& entry : by_app_) losers.push_back(entry.second);
  std::ranges::stable_sort(losers, std::greater{}, &Losses::containers);
  std::vector<std::string> turns;
  for (const Losses& losses : losers) {
    Millis period = (losses.last - losses.first) / std::max<std::int64_t>(1, losses.times - 1);
    if (period > kSecond) period = (period + kSecond / 2) / kSecond * kSecond;
    turns.push_back(fmt::format("{} ({} {}{})", losses.app, losses.containers,
                                losses.are_preempted ? "preempted" : "lost",
                                period > 0 ? ", about every " + spell_time(period) : ""));
  }
  std::vector<std::string> waiting;
  for (const AppId id : apps_.ids()) {
    const App& app = ledger_.app(id);
    if (app.unmet > 0 && !by_app_.contains(app.index)) waiting.push_back(app.submission->name);
  }
  const char* verb = waiting.size() == 1 ? "waits" : "wait";
  return fmt::format("since {} no work got done, and containers were granted and taken away again for {}{}",
                     spell_time(since_), join_first_few(turns),
                     waiting.empty() ? "" : fmt::format(", while {} still {}", join_first_few(waiting), verb));
}

}  // namespace fairway
