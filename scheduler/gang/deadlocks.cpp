#include "scheduler/gang/deadlocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <set>
#include <utility>

#include "scheduler/cluster/expected_end.h"
#include "scheduler/gang/gang_nodes.h"

namespace fairway {
namespace {

bool is_idle(const Container& container) { return container.stage != kMasterStage && container.due >= kForever; }

std::int64_t count_idle(const Ledger& ledger, AppId app) {
  return std::ranges::count_if(ledger.app(app).containers,
                               [&](ContainerId id) { return is_idle(ledger.container(id)); });
}

bool is_half_started(const Ledger& ledger, const App& app) {
  return app.unmet > 0 && std::ranges::any_of(app.containers, [&](ContainerId id) {
           const Container& container = ledger.container(id);
           return is_idle(container) && app.ask(container.stage).request->in_rendezvous;
         });
}

bool is_blocked(const Ledger& ledger, const App& app) {
  const auto is_due = [&](ContainerId id) { return ledger.container(id).due < kForever; };
  const auto is_master = [&](ContainerId id) { return ledger.container(id).stage == kMasterStage; };
  return app.unmet > 0 && std::ranges::none_of(app.containers, is_due) &&
         (std::ranges::all_of(app.containers, is_master) || is_half_started(ledger, app));
}

/// The room that there would be if only some jobs, and the services, kept their containers.
class Outlook {
 public:
  Outlook(const Ledger& ledger, std::span<const AppId> jobs) : ledger_{ledger} {
    for (const Node& node : ledger.nodes()) {
      Resources& room = room_.emplace_back(node.total);
      for (const ContainerId id : node.containers) {
        if (is_service(id)) room -= *ledger.container(id).size;
      }
    }
    for (const QueueSummary& queue : ledger.queues()) {
      Resources& room = queue_room_.emplace_back();
      for (const QueueSummary::Share& share : queue.shares) room += share.maximum;
    }
    for (const AppId job : jobs) change(job, -1);
  }

  void let_finish(AppId job) { change(job, +1); }

  /// Whether a cycle through `other` could be what keeps `job` from completing.
  [[nodiscard]] bool waits_for(AppId job, AppId other, QueueId full_queue) const {
    if (full_queue != kNoId) return is_within(ledger_, ledger_.app(other).queue, full_queue);
    return std::ranges::any_of(ledger_.app(other).containers, [&](ContainerId id) {
      const Container& container = ledger_.container(id);
      return is_idle(container) && std::ranges::any_of(ledger_.app(job).asks, [&](const Ask& ask) {
               return ask.count > 0 && suits(ask, container.node);
             });
    });
  }

  [[nodiscard]] bool nodes_suffice(AppId job) const {
    std::vector<Resources> room = room_;
    for (const Ask& ask : ledger_.app(job).asks) {
      int missing = ask.count;
      for (NodeId node = 0; missing > 0 && node < room.size(); ++node) {
        for (; missing > 0 && suits(ask, node) && fits(size_of(ask), room[node]); --missing) room[node] -= size_of(ask);
      }
      if (missing > 0) return false;
    }
    return true;
  }

  /// The lowest queue whose maximum leaves too little for the job's missing tasks.
  [[nodiscard]] QueueId full_queue(AppId job) const {
    Resources missing;
    for (const Ask& ask : ledger_.app(job).asks) {
      if (ask.count > 0) missing += size_of(ask) * ask.count;
    }
    for (QueueId queue = ledger_.app(job).queue; queue != kRootQueue; queue = ledger_.queues()[queue].parent) {
      if (!fits(missing, queue_room_[queue])) return queue;
    }
    return kNoId;
  }

 private:
  static const Resources& size_of(const Ask& ask) { return ask.granted != nullptr ? *ask.granted : ask.request->size; }
  /// Room below zero shows a type that the scheduler does not count.
  static bool fits(const Resources& size, const Resources& room) {
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (room[type] >= 0 && size[type] > room[type]) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_service(ContainerId id) const {
    const Container& container = ledger_.container(id);
    return is_endless(*ledger_.app(container.app).ask(container.stage).request);
  }
  [[nodiscard]] bool suits(const Ask& ask, NodeId id) const {
    const Node& node = ledger_.nodes()[id];
    const std::optional<std::string>& label = ask.request->label;
    return node.live && size_of(ask).fits_in(node.total) &&
           (!label || label->empty() || *label == ledger_.partitions()[node.partition].label);
  }
  void change(AppId job, int sign) {
    for (const ContainerId id : ledger_.app(job).containers) {
      const Container& container = ledger_.container(id);
      if (container.due < kForever) continue;
      if (!is_service(id)) room_[container.node] += *container.size * sign;
      for (QueueId queue = ledger_.app(job).queue; queue != kNoId; queue = ledger_.queues()[queue].parent) {
        queue_room_[queue] += *container.size * sign;
      }
    }
  }

  const Ledger& ledger_;
  std::vector<Resources> room_;
  std::vector<Resources> queue_room_;
};

}  // namespace

bool is_deadlocked(const Ledger& ledger, PartitionId partition) {
  std::set<AppId> blocked;
  for (const Node& node : ledger.nodes()) {
    if (node.partition != partition) continue;
    for (const ContainerId id : node.containers) {
      const AppId app = ledger.container(id).app;
      if (blocked.insert(app).second && !is_blocked(ledger, ledger.app(app))) return false;
    }
  }
  return !blocked.empty();
}

std::vector<std::vector<AppId>> find_deadlocks(const Ledger& ledger, std::vector<AppId> apps) {
  std::vector<AppId> jobs = std::move(apps);
  std::erase_if(jobs, [&](AppId id) { return !is_half_started(ledger, ledger.app(id)); });
  if (jobs.size() < 2) return {};

  Outlook outlook{ledger, jobs};
  const auto finishes = [&](AppId job) {
    const bool can_complete = outlook.nodes_suffice(job) && outlook.full_queue(job) == kNoId;
    if (can_complete) outlook.let_finish(job);
    return can_complete;
  };
  while (std::erase_if(jobs, finishes) > 0) {
  }

  std::vector<std::pair<std::size_t, std::size_t>> waits;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    const QueueId full_queue = outlook.nodes_suffice(jobs[job]) ? outlook.full_queue(jobs[job]) : kNoId;
    for (std::size_t other = 0; other < jobs.size(); ++other) {
      if (other != job && outlook.waits_for(jobs[job], jobs[other], full_queue)) waits.emplace_back(job, other);
    }
  }
  const boost::compressed_sparse_row_graph<> graph{boost::edges_are_sorted, waits.begin(), waits.end(), jobs.size()};
  std::vector<std::size_t> component(jobs.size());
  const auto component_map = boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph));
  std::vector<std::vector<AppId>> cycles(boost::strong_components(graph, component_map));
  for (std::size_t job = 0; job < jobs.size(); ++job) cycles[component[job]].push_back(jobs[job]);
  std::erase_if(cycles, [](const std::vector<AppId>& cycle) { return cycle.size() < 2; });
  std::ranges::sort(cycles, {}, [&](const std::vector<AppId>& cycle) { return ledger.app(cycle.front()).index; });
  return cycles;
}

Resources held_idle(const Ledger& ledger, AppId app) {
  Resources held;
  for (const ContainerId id : ledger.app(app).containers) {
    if (is_idle(ledger.container(id))) held += *ledger.container(id).size;
  }
  return held;
}

std::string describe_deadlock(const Ledger& ledger, AppId app, std::span<const AppId> cycle) {
  const std::int64_t held = count_idle(ledger, app);
  const App& other = ledger.app(cycle[cycle.front() == app ? 1 : 0]);
  return fmt::format("it holds {} of its {} tasks idle, and waits for what {}{} holds in the same way", held,
                     held + ledger.app(app).unmet, other.submission->name,
                     cycle.size() > 2 ? fmt::format(" or one of {} more", cycle.size() - 2) : "");
}

}  // namespace fairway
