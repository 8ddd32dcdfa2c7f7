#include "scheduler/capacity/preemption/selectors/within_queues.h"

#include <map>
#include <utility>
#include <vector>

#include "scheduler/capacity/preemption/selectors/debts.h"
#include "scheduler/capacity/preemption/shares/app_shares.h"

namespace fairway::capacity::preemption {
namespace {

/// How much of what `giver` can still spare is open to `taker`.
Amounts open_to(const Round& round, const AppShare& taker, AppShare& giver) {
  const State& state = round.state;
  const Amounts spare = giver.spares - giver.owed;
  if (giver.user == taker.user) return giver.app->priority < taker.app->priority ? spare : Amounts{};
  UserShare& user = *giver.user;
  if (state.compare(user.tasks, user.limit) <= 0) return round.settings.user_limit_first ? Amounts{} : spare;
  if (giver.app->priority != taker.app->priority) return spare;
  // Between equals, a user gives only what is above the limit, and only once.
  const Amounts excess = user.has_paid_excess ? Amounts{} : user.tasks - user.selected - user.limit;
  if (state.compare(excess, spare) >= 0) return spare;
  user.has_paid_excess = true;
  return excess;
}

/// Sets each app's `owed`: the most deserving takes first, from the least deserving.
void match_apps(const Round& round, std::vector<AppShare>& apps) {
  std::vector<AppShare*> givers;
  for (AppShare& app : apps) {
    if (round.is_positive(app.spares)) givers.push_back(&app);
  }
  for (auto taker = apps.rbegin(); taker != apps.rend(); ++taker) {
    if (!round.is_positive(taker->lacks)) continue;
    for (AppShare* giver : givers) {
      if (taker->lacks.is_zero()) break;
      if (round.state.compare(giver->spares, giver->owed) <= 0) continue;
      const Amounts open = open_to(round, *taker, *giver);
      if (!round.is_positive(open)) continue;
      const Amounts taken = round.state.min(taker->lacks, open);
      taker->lacks -= taken;
      giver->owed += taken;
    }
  }
}

class WithinQueuesStep {
 public:
  explicit WithinQueuesStep(Round& round) : round_{round}, state_{round.state} {}

  void run() {
    for_each_underserved([&](Queue& queue, PartitionId partition) {
      AppShares shares = share_among_apps(round_, queue, partition);
      match_apps(round_, shares.apps);
      if (!shares.users.empty()) shares_.emplace(std::pair{queue.id, partition}, std::move(shares));
    });
    // Hadoop credits a victim to every app of its leaf.
    for (const Victim& victim : round_.selection.by_attempt()) {
      round_.require_name(victim.queue);
      if (AppShares* shares = shares_of(victim.queue, state_.partition_of(victim.node))) {
        for (AppShare& app : shares->apps) {
          if (!app.owed.is_zero()) credit(round_, app.owed, victim);
        }
      }
    }
    for_each_underserved([&](const Queue& queue, PartitionId partition) {
      if (const AppShares* shares = shares_of(queue.id, partition)) collect(*shares, partition);
    });
  }

 private:
  template <class Visit>
  void for_each_underserved(Visit visit) {
    for (const PartitionId partition : round_.partitions) {
      for (const QueueId leaf : round_.underserved[partition]) visit(state_.queues[leaf], partition);
    }
  }

  AppShares* shares_of(QueueId queue, PartitionId partition) {
    const auto entry = shares_.find({queue, partition});
    return entry == shares_.end() ? nullptr : &entry->second;
  }

  /// The apps' debts are pooled, so the first debtor may pay for all.
  void collect(const AppShares& shares, PartitionId partition) {
    Amounts sum;
    for (const AppShare& app : shares.apps) sum += app.owed;
    Debts debts{round_, round_.settings.conservative_within_queue};
    debts.add(partition, sum);
    std::map<const User*, Amounts> holdings;
    for (const AppShare& app : shares.apps) {
      if (app.owed.is_zero()) continue;
      const User* user = app.app->user;
      take_tasks(*app.app, debts, holdings.try_emplace(user, user->accounts[partition].used).first->second);
    }
  }

  void take_tasks(const AppState& app, Debts& debts, Amounts& user_holds) {
    for (containers_.open(state_, app); !containers_.empty() && !debts.empty();) {
      const Victim victim = running_victim(state_, containers_.take());
      if (victim.is_master || round_.selection.contains(victim) || round_.is_condemned(victim)) continue;
      round_.require_name(victim.queue);
      if (round_.settings.user_limit_first && is_within_limit(app, victim, user_holds - victim.size)) return;
      if (debts.collect(victim)) user_holds -= victim.size;
    }
  }

  /// By the limit of the partition in which the victim runs, if that has been worked out.
  bool is_within_limit(const AppState& app, const Victim& victim, const Amounts& holding) {
    const AppShares* shares = shares_of(victim.queue, state_.partition_of(victim.node));
    if (shares == nullptr) return false;
    const UserShare& user = shares->users.at(app.user);
    return state_.compare(holding, user.limit + user.masters) <= 0;
  }

  Round& round_;
  State& state_;
  std::map<std::pair<QueueId, PartitionId>, AppShares> shares_;
  LeastNeededFirst containers_;
};

}  // namespace

void select_within_queues(Round& round) { WithinQueuesStep{round}.run(); }

}  // namespace fairway::capacity::preemption
