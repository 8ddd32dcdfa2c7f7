#include "scheduler/gang/reclaim/victims.h"

#include <map>
#include <span>
#include <utility>

namespace fairway::reclaim {
namespace {

class VictimLister {
 public:
  VictimLister(const GangNodes& nodes, AppId app, PartitionId partition)
      : nodes_{nodes}, ledger_{nodes.ledger()}, id_{app}, app_{ledger_.app(app)}, partition_{partition} {}

  std::vector<Victim> list() && {
    std::vector<ContainerId> tasks = app_.containers;
    // The most needed first, which puts a master at the front.
    std::ranges::sort(tasks, {}, [&](ContainerId id) {
      return std::tuple{!is_master(id), request_of(id).priority, ledger_.container(id).serial};
    });
    std::vector<ContainerId> all{tasks.rbegin(), tasks.rend()};
    const bool has_master = !tasks.empty() && is_master(tasks.front());
    if (has_master) tasks.erase(tasks.begin());

    add_spare_tasks(tasks);
    std::vector<ContainerId> together;
    for (const ContainerId id : tasks) {
      if (app_.submission->gang_size > 0 || request_of(id).in_rendezvous) {
        together.push_back(id);
      } else {
        add({id}, Harm::kStops, {});
      }
    }
    add(std::move(together), Harm::kStops, spare_size_);
    if (has_master) add(std::move(all), Harm::kLosesMaster, spare_size_);
    return std::move(victims_);
  }

 private:
  [[nodiscard]] bool is_master(ContainerId id) const { return ledger_.container(id).stage == kMasterStage; }
  [[nodiscard]] const Request& request_of(ContainerId id) const {
    return *app_.ask(ledger_.container(id).stage).request;
  }
  [[nodiscard]] bool is_here(ContainerId id) const {
    return ledger_.nodes()[ledger_.container(id).node].partition == partition_;
  }
  [[nodiscard]] Resources charge_of(ContainerId id) const {
    return is_here(id) && nodes_.is_charged(id) ? *ledger_.container(id).size : Resources{};
  }

  /// Those of an elastic stage beyond its minimum, and those of a gang beyond `min-available`.
  void add_spare_tasks(std::span<const ContainerId> tasks) {
    const int gang_size = app_.submission->gang_size;
    const auto beyond_gang = static_cast<int>(std::ssize(tasks) - gang_size);
    if (beyond_gang <= 0) return;
    const int first_spare_priority = request_of(tasks[static_cast<std::size_t>(gang_size)]).priority;
    std::map<StageIndex, std::vector<ContainerId>> stages;
    for (const ContainerId id : tasks) stages[ledger_.container(id).stage].push_back(id);
    int beyond_minimums = 0;
    std::vector<ContainerId> eligible;
    for (const auto& [stage, own] : stages) {
      const Request& request = *app_.ask(stage).request;
      const bool may_shrink = request.min_count || (gang_size > 0 && !request.in_rendezvous);
      const int spare = static_cast<int>(own.size()) - request.min_count.value_or(0);
      if (!may_shrink || spare <= 0 || request.priority < first_spare_priority) continue;
      beyond_minimums += spare;
      eligible.insert(eligible.end(), own.rbegin(), own.rend());
    }
    const int spare_tasks = std::min(beyond_gang, beyond_minimums);
    for (int place = 0; place < std::ssize(eligible); ++place) {
      const ContainerId id = eligible[static_cast<std::size_t>(place)];
      if (place < spare_tasks) spare_size_ += charge_of(id);
      add({id}, Harm::kShrinks, {}, spare_tasks);
    }
  }

  void add(std::vector<ContainerId> containers, Harm harm, const Resources& inessential, int spare_tasks = 0) {
    if (std::ranges::none_of(containers, [&](ContainerId id) { return is_here(id); })) return;
    Victim victim{.app = id_, .containers = std::move(containers), .spare_tasks = spare_tasks};
    std::get<Harm>(victim.loss.rank) = harm;
    for (const ContainerId id : victim.containers) {
      const double share = share_of(ledger_, partition_, *ledger_.container(id).size);
      victim.share += share;
      victim.essential += charge_of(id);
      // One millisecond more, so that the smaller of two victims with nothing to lose goes.
      (harm == Harm::kShrinks ? victim.loss.shrunk_work : victim.loss.stopped_work) +=
          share * static_cast<double>(ledger_.time_at_risk(id) + 1);
    }
    victim.essential = each_max(victim.essential - inessential, {});
    victims_.push_back(std::move(victim));
  }

  const GangNodes& nodes_;
  const Ledger& ledger_;
  AppId id_;
  const App& app_;
  PartitionId partition_;
  Resources spare_size_;
  std::vector<Victim> victims_;
};

}  // namespace

double share_of(const Ledger& ledger, PartitionId partition, const Resources& size) {
  constexpr double kLeastShare = 1e-12;
  const Resources& total = ledger.partitions()[partition].total;
  double share = kLeastShare;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (total[type] == 0 || (size.gpus() > 0 && type != kGpus)) continue;
    share = std::max(share, static_cast<double>(size[type]) / static_cast<double>(total[type]));
  }
  return share;
}

std::vector<Victim> victims_of(const GangNodes& nodes, AppId app, PartitionId partition) {
  return VictimLister{nodes, app, partition}.list();
}

}  // namespace fairway::reclaim
