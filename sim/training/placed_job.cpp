#include "sim/training/placed_job.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/engine/devices.h"
#include "sim/engine/simulation.h"

namespace fairway {
namespace {

class JobWatcher final : public Observer {
 public:
  JobWatcher(const AppSpec& spec, std::uint32_t index) : spec_{spec}, index_{index} {
    for (const StageSpec& stage : spec.stages) wanted_ += stage.count;
  }

  void container_started(const RunView& run, ContainerId id) override {
    const Ledger& ledger = run.ledger();
    const Container& container = ledger.container(id);
    if (complete_ || container.stage == kMasterStage || ledger.app(container.app).index != index_) return;
    const auto cpus = static_cast<int>(container.size->vcores() / ledger.types().scale(kVcores));
    Member member{container.stage, {ledger.nodes()[container.node].name, ledger.now(), std::max(cpus, 1)}};
    member.lacks_gpus = container.size->gpus() > 0;
    member.task.denied_gpus = working_gpus(ledger, container.node);
    members_.emplace(container.serial, std::move(member));
  }

  void container_ended(const RunView& run, ContainerId id) override {
    const Container& container = run.ledger().container(id);
    const auto member = members_.find(container.serial);
    if (complete_ || member == members_.end()) return;
    if (container.outcome == ContainerOutcome::kFinished) {
      one_finished_ = true;
    } else {
      members_.erase(member);
    }
  }

  void device_changed(const RunView& run, const DeviceChange& change) override {
    if (change.kind == DeviceChange::Kind::kFailed) failed_[change.node].insert(change.device);
    if (complete_ || change.kind != DeviceChange::Kind::kGranted) return;
    const auto member = members_.find(run.ledger().container(change.container).serial);
    if (member == members_.end()) return;
    member->second.lacks_gpus = false;
    member->second.task.gpus.push_back(change.device);
    std::erase(member->second.task.denied_gpus, change.device);
  }

  void app_ended(const RunView& run, AppId id) override {
    const App& app = run.ledger().app(id);
    if (app.index != index_) return;
    ending_ = name_of(app.outcome);
    if (app.refusal) ending_ += ": " + app.refusal->detail;
  }

  void settled(const RunView& /*run*/) override {
    if (complete_) return;
    most_placed_ = std::max(most_placed_, std::ssize(members_));
    complete_ = std::ssize(members_) >= wanted_ &&
                std::ranges::none_of(members_, [](const auto& member) { return member.second.lacks_gpus; });
  }

  [[nodiscard]] PlacedJob result() const {
    PlacedJob job{std::vector<std::vector<PlacedTask>>(spec_.stages.size()), {}, !one_finished_};
    for (const auto& [serial, member] : members_) job.stages[member.stage].push_back(member.task);
    if (!complete_) {
      job.shortfall =
          fmt::format("{} had at most {} of its {} tasks placed", spec_.submission.name, most_placed_, wanted_);
      if (!ending_.empty()) job.shortfall += ", and ended as " + ending_;
    }
    return job;
  }

 private:
  struct Member {
    StageIndex stage = 0;
    PlacedTask task;
    bool lacks_gpus = false;
  };

  std::vector<int> working_gpus(const Ledger& ledger, NodeId node) {
    const std::int64_t count =
        std::min(ledger.nodes()[node].total.gpus() / ledger.types().scale(kGpus), Devices::kMaxPerNode);
    std::vector<int> gpus;
    for (int device = 0; std::ssize(gpus) < count; ++device) {
      if (!failed_[node].contains(device)) gpus.push_back(device);
    }
    return gpus;
  }

  const AppSpec& spec_;
  std::uint32_t index_;
  std::ptrdiff_t wanted_ = 0;
  std::ptrdiff_t most_placed_ = 0;
  std::map<std::uint64_t, Member> members_;  ///< By serial, which is the order of their task indices.
  std::map<NodeId, std::set<int>> failed_;
  std::string ending_;
  bool one_finished_ = false;
  bool complete_ = false;
};

}  // namespace

PlacedJob place_job(const Scenario& scenario, std::uint32_t index, const Warn& warn) {
  const AppSpec spec = scenario.workload->app(index);
  JobWatcher watcher{spec, index};
  simulate(scenario, {.observers = {&watcher}, .warn = warn});
  return watcher.result();
}

}  // namespace fairway
