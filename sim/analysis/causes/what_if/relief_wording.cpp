#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "sim/analysis/causes/what_if/reliefs.h"
#include "sim/io/text/figures.h"

namespace fairway {
namespace {

class ReliefWording {
 public:
  ReliefWording(Contest& contest, AppId app, const Relief& relief)
      : contest_{contest},
        ledger_{contest.ledger()},
        app_{app},
        record_{ledger_.app(app)},
        ask_{contest.bid(app)},
        relief_{relief},
        type_{scarcest_type()} {}

  [[nodiscard]] std::string text() const {
    const std::string free = amount(each_max(contest_.free(ask_.partition), {}));
    switch (relief_.cause) {
      case Cause::kUserLimit:
        return fmt::format("{} holds {} of {} against a user-limit of {}, so it gets little of the room that {}",
                           record_.submission->user, amount(contest_.holdings().of_user(app_, ask_.partition)),
                           path(record_.queue), amount(ask_.user_limit.value_or(Resources{})), room_to_come());
      case Cause::kQueueMaximum:
        return fmt::format("{} holds {} of its maximum of {}, so it gets little of the room that {}",
                           path(relief_.queue), amount(contest_.held(relief_.queue, ask_.partition)),
                           amount(ledger_.queues()[relief_.queue].shares[ask_.partition].maximum), room_to_come());
      case Cause::kBorrowed:
        return of_borrower();
      case Cause::kOrder:
        return of_rival();
      case Cause::kFragmentation:
        return fmt::format("{}, and {} is free in all, but too little of it on any one node", need(), free);
      case Cause::kGang:
        return fmt::format("{}, and there is room for only {} of them", need(), relief_.extra);
      default:
        return fmt::format("{}, with {} of {} free{}", need(), free, amount(ledger_.partitions()[ask_.partition].total),
                           slots_in(contest_.free(ask_.partition), ask_.size) > 0
                               ? " in scraps that would gain it little even on one node"
                               : "");
    }
  }

 private:
  /// The type of which the free room holds the fewest of its containers.
  [[nodiscard]] std::size_t scarcest_type() const {
    const Resources free = contest_.free(ask_.partition);
    std::size_t scarcest = kMemory;
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (ask_.size[type] == 0) continue;
      if (ask_.size[scarcest] == 0 || free[type] / ask_.size[type] < free[scarcest] / ask_.size[scarcest]) {
        scarcest = type;
      }
    }
    return scarcest;
  }

  [[nodiscard]] std::string amount(const Resources& amounts) const {
    return ledger_.types().describe(type_, amounts[type_]);
  }
  [[nodiscard]] const std::string& path(QueueId queue) const { return ledger_.queues()[queue].path; }
  [[nodiscard]] std::string_view room_to_come() const {
    return ask_.may_preempt ? "is freed, and preemption takes back no more than that limit allows" : "is freed";
  }

  [[nodiscard]] std::string need() const {
    if (ask_.is_gang) {
      return fmt::format("its gang needs {} tasks of {} at once", ask_.wanted, amount(ask_.size));
    }
    return fmt::format("{} needs {}", ask_.stage == kMasterStage ? "its master" : "a task", amount(ask_.size));
  }

  [[nodiscard]] std::string of_borrower() const {
    const Resources above = contest_.excess(relief_.rival_queue, ask_.partition);
    const auto type = above[type_] > 0
                          ? type_
                          : static_cast<std::size_t>(std::ranges::max_element(above.amounts) - above.amounts.begin());
    return fmt::format("{} holds {} of its guaranteed {}, while {} is {} above its own{}", path(record_.queue),
                       amount(contest_.held(record_.queue, ask_.partition)),
                       amount(contest_.guaranteed(record_.queue, ask_.partition)), path(relief_.rival_queue),
                       ledger_.types().describe(type, above[type]), ask_.may_preempt ? "" : ", and preemption is off");
  }

  [[nodiscard]] std::string of_rival() const {
    const App& rival = ledger_.app(relief_.rival);
    const std::string room = relief_.rival_containers == 0 ? "room" : count_of(relief_.rival_containers, "container");
    return fmt::format("{} ({} in {}) was given {} during this wait, since {}", rival.submission->name,
                       rival.submission->user, path(rival.queue), room,
                       rival.queue == record_.queue ? rule_within_leaf(rival) : rule_between_queues(rival));
  }

  [[nodiscard]] std::string rule_within_leaf(const App& rival) const {
    if (ask_.order == Contender::Order::kUnknown) return "the policy served it first";
    if (relief_.was_passed_over) return "its asks could be met while this one could not";
    const std::string setting = ask_.order_setting.empty() ? "" : fmt::format(" ({})", ask_.order_setting);
    if (ask_.order == Contender::Order::kFair) return "the queue serves first the app that holds least" + setting;
    const int priority = contest_.bid(relief_.rival).priority;
    if (priority > ask_.priority) return fmt::format("its priority is {} against {}", priority, ask_.priority);
    if (priority == ask_.priority &&
        std::tie(rival.submitted, rival.index) < std::tie(record_.submitted, record_.index)) {
      return "the queue serves the earlier app first" + setting;
    }
    return "its asks could be met while this one could not";
  }

  [[nodiscard]] std::string rule_between_queues(const App& rival) const {
    if (ask_.order == Contender::Order::kUnknown) return "the policy served it first";
    if (relief_.was_passed_over) return "its asks could be met while this one could not";
    const auto [theirs, ours] = where_paths_part(contest_.ledger().queues(), rival.queue, record_.queue);
    if (contest_.priority(theirs) > contest_.priority(ours)) {
      return fmt::format("{} has the priority {} and {} has {}", path(theirs), contest_.priority(theirs), path(ours),
                         contest_.priority(ours));
    }
    const auto use = [&](QueueId queue) {
      const double guaranteed = contest_.share(contest_.guaranteed(queue, ask_.partition));
      if (guaranteed <= 0) return path(queue) + " has no guarantee";
      return fmt::format("{} is at {:.0f}%", path(queue),
                         100 * contest_.share(contest_.held(queue, ask_.partition)) / guaranteed);
    };
    return fmt::format("room goes first to the queue that uses least of its guarantee ({}, {})", use(theirs),
                       use(ours));
  }

  Contest& contest_;
  const Ledger& ledger_;
  AppId app_;
  const App& record_;
  const Bid& ask_;
  const Relief& relief_;
  std::size_t type_;
};

}  // namespace

std::string describe_relief(Contest& contest, AppId app, const Relief& relief) {
  return ReliefWording{contest, app, relief}.text();
}

}  // namespace fairway
