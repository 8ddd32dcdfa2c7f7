#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scheduler/capacity/explanation/finding.h"
#include "scheduler/capacity/explanation/limits.h"
#include "scheduler/capacity/explanation/room.h"
#include "scheduler/capacity/limits/parallel_apps.h"

namespace fairway::capacity {
namespace {

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class Wording {
 public:
  Wording(const State& state, const AppState& app, const AskState* ask, const Finding& finding)
      : state_{state},
        app_{app},
        ask_{ask},
        finding_{finding},
        size_{ask != nullptr ? ask->size : app.master_size},
        idle_{idle_in(state, finding.partition)} {
    // Only the types that bind are spoken of, where there are any.
    if (finding.obstacle == Obstacle::kFull || finding.obstacle == Obstacle::kBorrowed ||
        finding.obstacle == Obstacle::kDeadlock) {
      choose_types(size_ - idle_);
    } else if (finding.obstacle == Obstacle::kUserLimit) {
      choose_types(finding.held - finding.limit);
    } else if (finding.queue != nullptr && finding.obstacle != Obstacle::kAdmissionNotRevisited) {
      choose_types(finding.held + (finding.rival != nullptr ? finding.rival->size : size_) - finding.limit);
    }
    if (types_.empty()) choose_types(size_);
  }

  [[nodiscard]] std::string text() const {
    switch (cause_of(finding_.obstacle)) {
      case Cause::kMaxParallelApps:
        return of_parallel_apps();
      case Cause::kAmLimit:
      case Cause::kUserAmLimit:
        return of_masters();
      case Cause::kUserLimit:
        return of_user_limit();
      case Cause::kQueueMaximum:
        return of_maximum();
      case Cause::kReservation:
        return of_reservations();
      case Cause::kLabel:
        return of_label();
      case Cause::kLocality:
      case Cause::kHeartbeat:
        return of_delay();
      default:
        return of_room();
    }
  }

 private:
  void choose_types(const Amounts& positive) {
    const std::size_t types = state_.calculator.is_dominant() ? state_.ledger.types().size() : 1;
    for (std::size_t type = 0; type < types; ++type) {
      if (positive[type] > 0) types_.push_back(type);
    }
  }

  [[nodiscard]] std::string amount(const Amounts& amounts) const {
    std::string text;
    for (const std::size_t type : types_) {
      text += (text.empty() ? "" : " + ") + state_.ledger.types().describe(type, amounts[type]);
    }
    return text;
  }

  [[nodiscard]] const std::string& name_of_app(const AppState& app) const {
    return state_.ledger.app(app.id).submission->name;
  }
  [[nodiscard]] const std::string& path() const { return finding_.queue->config->path; }
  [[nodiscard]] std::string nodes_of(PartitionId partition) const {
    if (state_.partition_count() == 1) return "the cluster";
    const std::string& label = state_.ledger.partitions()[partition].label;
    return label.empty() ? "the unlabelled nodes" : "the nodes labelled " + label;
  }
  [[nodiscard]] std::string on_label() const {
    return finding_.partition == kDefaultPartition ? "" : " on " + nodes_of(finding_.partition);
  }

  /// "a task needs 2 GiB (the minimum allocation rounds 1568 MiB up to 2048)".
  [[nodiscard]] std::string need() const {
    const bool is_task = ask_ != nullptr && ask_->stage != kMasterStage;
    std::string text = fmt::format("{} needs {}", is_task ? "a task" : "its master", amount(size_));
    if (ask_ == nullptr) return text;
    const Amounts asked = state_.ledger.app(app_.id).ask(ask_->stage).request->size;
    for (const std::size_t type : types_) {
      if (asked[type] >= size_[type]) continue;
      return fmt::format(
          "{} (the minimum allocation rounds {} up to {})", text,
          type == kMemory ? fmt::format("{} MiB", asked[type]) : state_.ledger.types().describe(type, asked[type]),
          size_[type]);
    }
    return text;
  }

  [[nodiscard]] std::string of_parallel_apps() const {
    const auto miscount = [](int by_hadoop, int truly) {
      if (by_hadoop == truly) return std::string{};
      return fmt::format("; Hadoop counts {}, since it miscounts when a queue's limit and a user's bind together",
                         by_hadoop);
    };
    if (const Queue* queue = finding_.queue; queue != nullptr) {
      return fmt::format("{} runs {}, and its max-parallel-apps is {}{}", path(),
                         counted(queue->truly_runnable_apps, "app"), queue->config->max_parallel_apps,
                         miscount(queue->runnable_apps, queue->truly_runnable_apps));
    }
    const std::string& user = app_.user->name;
    const ParallelApps& of_user = state_.parallel_apps.at(user);
    const int limit = max_parallel_apps_of(state_, user);
    if (of_user.runnable < limit) return "max-parallel-apps held it, and YARN looks again only when another app ends";
    return fmt::format("{} runs {}, and that user's max-parallel-apps is {}{}", user,
                       counted(of_user.truly_runnable, "app"), limit,
                       miscount(of_user.runnable, of_user.truly_runnable));
  }

  [[nodiscard]] std::string of_masters() const {
    const QueueShare& share = finding_.queue->share(finding_.partition);
    const std::string holding = fmt::format("{}{} hold {} against a limit of {}", path(), on_label(),
                                            amount(finding_.held), amount(finding_.limit));
    if (finding_.obstacle == Obstacle::kUserMasterLimit) {
      return fmt::format(
          "the masters of {} in {} (maximum-am-resource-percent {} and user-limit-factor {}, of a guarantee of {}), "
          "and {}",
          app_.user->name, holding, share.max_master_fraction, finding_.queue->config->user_limit_factor,
          amount(share.guaranteed), need());
    }
    return fmt::format("the masters in {} (maximum-am-resource-percent {}), and {}{}", holding,
                       share.max_master_fraction, need(),
                       finding_.obstacle == Obstacle::kMasterLimit
                           ? ""
                           : "; that would fit now, but YARN looks again only when an app joins or leaves the queue");
  }

  [[nodiscard]] std::string of_user_limit() const {
    const std::string& user = app_.user->name;
    if (finding_.obstacle == Obstacle::kUserForgotten) {
      return fmt::format(
          "YARN has dropped {} from the users of {}, and passes over the app until that user submits "
          "another",
          user, path());
    }
    const QueueConfig& config = *finding_.queue->config;
    const auto users = std::ssize(finding_.queue->leaf->active_users);
    std::string source = fmt::format("user-limit-factor {}", config.user_limit_factor);
    if (users > 1 && config.minimum_user_limit_percent < 100) {
      source +=
          fmt::format("; minimum-user-limit-percent {} with {} users asking", config.minimum_user_limit_percent, users);
    }
    if (app_.user->weight != 1) source += fmt::format("; weight {}", app_.user->weight);
    return fmt::format("{} holds {} of {}{} against a user limit of {} ({}), with {} idle", user, amount(finding_.held),
                       path(), on_label(), amount(finding_.limit), source, amount(idle_));
  }

  [[nodiscard]] std::string of_maximum() const {
    const std::string wanted = finding_.rival == nullptr
                                   ? need()
                                   : fmt::format("{}, which is ahead of it, needs {}",
                                                 name_of_app(*finding_.rival->app), amount(finding_.rival->size));
    return fmt::format("{} holds {}{} of its maximum-capacity of {}, and {}, with {} idle", path(),
                       amount(finding_.held), on_label(), amount(finding_.limit), wanted, amount(idle_));
  }

  [[nodiscard]] std::string of_room() const {
    const std::string nodes = nodes_of(finding_.partition);
    switch (finding_.obstacle) {
      case Obstacle::kNoNodes:
        return "the cluster has no nodes";
      case Obstacle::kNodesTooSmall:
        return fmt::format("{}, which no node of {} could hold even when empty", need(), nodes);
      case Obstacle::kScattered:
        return fmt::format(
            "{}, and no one node has that much, though {} is free in all{}", need(), amount(idle_),
            ask_->reservations.empty() ? "" : "; it has reserved " + counted(std::ssize(ask_->reservations), "node"));
      case Obstacle::kBorrowed:
        return fmt::format("{} holds {}{} of its guaranteed {}, while {}", path(), amount(finding_.held), on_label(),
                           amount(finding_.limit), borrower());
      case Obstacle::kDeadlock:
        return fmt::format(
            "{}, with {} free, and every container on {} belongs to an app that is itself waiting "
            "for more, so none will end",
            need(), amount(idle_), nodes);
      default:
        return fmt::format("{}, with {} of {} free on {}{}", need(), amount(idle_),
                           amount(state_.total(finding_.partition)), nodes, next_limit());
    }
  }

  [[nodiscard]] std::string borrower() const {
    const Queue* largest = finding_.queue;
    std::size_t of_type = types_.front();
    double largest_share = 0;
    for (const Queue& queue : state_.queues) {
      if (!queue.leaf || !queue.config->live || &queue == finding_.queue) continue;
      for (const std::size_t type : types_) {
        const double share = static_cast<double>(excess_of(queue, finding_.partition)[type]) /
                             static_cast<double>(std::max<std::int64_t>(state_.total(finding_.partition)[type], 1));
        if (share <= largest_share) continue;
        largest = &queue;
        of_type = type;
        largest_share = share;
      }
    }
    return fmt::format("{} is {} above its own{}", largest->config->path,
                       state_.ledger.types().describe(of_type, excess_of(*largest, finding_.partition)[of_type]),
                       largest->config->preemption_disabled ? " and is not preempted" : "");
  }

  [[nodiscard]] std::string next_limit() const {
    const std::optional<Finding> limit = LimitSurvey{state_}.own_limit(*ask_, {ask_->partition});
    if (limit && limit->obstacle == Obstacle::kUserLimit) return "; given room, the user limit would hold it back";
    if (!limit || limit->obstacle != Obstacle::kQueueMaximum) return "";
    return fmt::format("; given room, the maximum-capacity of {} would hold it back", limit->queue->config->path);
  }

  [[nodiscard]] std::string of_reservations() const {
    const std::string room = fmt::format("{} and {} is free", need(), amount(idle_));
    if (finding_.obstacle == Obstacle::kKeptForLargerAsk) {
      return fmt::format("{}, but that is kept for {} in {}, which comes first and needs {}", room,
                         name_of_app(*finding_.rival->app), finding_.rival->app->queue->config->path,
                         amount(finding_.rival->size));
    }
    if (finding_.obstacle == Obstacle::kBoundToReservation) {
      return room + ", but it waits for the nodes that it has reserved (reservations-continue-look-all-nodes false)";
    }
    std::int64_t nodes = 0;
    std::set<std::string> apps;
    for (NodeId node = 0; node < state_.nodes.size(); ++node) {
      if (!state_.nodes[node].is_reserved() || state_.partition_of(node) != finding_.partition) continue;
      ++nodes;
      apps.insert(name_of_app(*state_.nodes[node].reservation.ask->app));
    }
    const std::string holders = apps.size() == 1 ? *apps.begin() : counted(std::ssize(apps), "app");
    if (finding_.obstacle == Obstacle::kNodesReserved) {
      return fmt::format("{}, but every node with room is among the {} reserved for {}", room, nodes, holders);
    }
    return fmt::format("{}, but the {} reserved on {} for {} counts as used", room, amount(finding_.held),
                       counted(nodes, "node"), holders);
  }

  [[nodiscard]] std::string of_label() const {
    if (finding_.obstacle == Obstacle::kLabelNotServed) {
      const bool is_accessible = finding_.queue->accounts[finding_.partition].accessible;
      return fmt::format("the {} of {} keep it off {}",
                         is_accessible ? "exclusive-enforced-partitions" : "accessible-node-labels", path(),
                         nodes_of(finding_.partition));
    }
    const bool is_shared = state_.is_shared(finding_.partition) && ask_->partition == kDefaultPartition;
    return fmt::format("{} on {}, which have {} free, while {} have {} free; {}", need(), nodes_of(ask_->partition),
                       amount(idle_in(state_, ask_->partition)), nodes_of(finding_.partition), amount(idle_),
                       is_shared ? "tasks may borrow a shared label, but masters may not"
                                 : "an ask runs only under the label that it names");
  }

  [[nodiscard]] std::string of_delay() const {
    const SchedulerConfig& config = state_.config;
    switch (finding_.obstacle) {
      case Obstacle::kNamedPlacesFull:
        return need() + ", and only nodes that it does not name have room (relax false)";
      case Obstacle::kStrictRack:
        return fmt::format("its rack has room, but with relax false it never gets past the node-locality-delay of {}",
                           config.node_locality_delay);
      case Obstacle::kLocalityDelay:
        return fmt::format(
            "there is room, but it lets heartbeats pass in the hope of a nearer node "
            "(node-locality-delay {}, rack-locality-additional-delay {})",
            config.node_locality_delay, config.rack_locality_additional_delay);
      default:
        return fmt::format(
            "there is room{}, but a node is given containers only when it heartbeats "
            "(maximum-offswitch-assignments {})",
            on_label(), config.max_off_switch_per_heartbeat);
    }
  }

  const State& state_;
  const AppState& app_;
  const AskState* ask_;
  const Finding& finding_;
  Amounts size_;
  Amounts idle_;
  std::vector<std::size_t> types_;
};

}  // namespace

std::string describe(const State& state, const AppState& app, const AskState* ask, const Finding& finding) {
  return Wording{state, app, ask, finding}.text();
}

}  // namespace fairway::capacity
