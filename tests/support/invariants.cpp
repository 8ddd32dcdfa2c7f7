#include "tests/support/invariants.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/app/behaviour.h"

namespace fairway::testing {
namespace {

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

std::vector<std::string> InvariantChecker::violations() const {
  std::vector<std::string> all = violations_;
  all.insert(all.end(), devices_.violations().begin(), devices_.violations().end());
  return all;
}

std::string InvariantChecker::report() const {
  std::string text;
  for (const std::string& violation : violations()) text += violation + "\n";
  return text;
}

void InvariantChecker::run_started(const RunView& run) {
  const Scenario& scenario = run.scenario();
  const Property* calculator = scenario.properties.find("yarn.scheduler.capacity.resource-calculator");
  const bool is_hadoops = scenario.policy == "capacity";
  on_heartbeats_ = is_hadoops && scenario.scheduling == Scheduling::kHeartbeat;
  counts_only_memory_ =
      is_hadoops && (calculator == nullptr || calculator->value.find("Dominant") == std::string::npos);
  gpus_may_be_late_ = scenario.gpu_release > 0;
  heartbeat_ms_ = scenario.heartbeat_ms;
  for (const NodeSpec& node : scenario.nodes) racks_[node.name] = node.rack;
  for (const ScenarioEvent& event : scenario.events) {
    for (const NodeSpec& node : event.add_nodes) racks_[node.name] = node.rack;
  }
}

void InvariantChecker::app_submitted(const RunView& run, AppId id) {
  follow_clock(run);
  const AppSpec& spec = run.spec(id);
  require(now_ >= spec.submit, "submitted early", spec.submission.name);
  const std::vector<int> none(spec.stages.size());
  apps_[id] = {.spec = spec, .running = none, .finished = none, .is_plain = is_plain(spec)};
}

void InvariantChecker::app_ended(const RunView& run, AppId id) {
  follow_clock(run);
  const AppCounts& app = apps_.at(id);
  const std::string& name = app.spec.submission.name;
  const bool has_finished = run.ledger().app(id).outcome == AppOutcome::kFinished;
  require(app.masters == 0, "container outlives its app", name);
  for (std::size_t stage = 0; stage < app.spec.stages.size(); ++stage) {
    require(app.running[stage] == 0, "container outlives its app", name);
    require(!has_finished || !app.is_plain || app.finished[stage] == app.spec.stages[stage].count,
            "finished with work left", name);
  }
  check_gangs();
  apps_.erase(id);
}

void InvariantChecker::container_started(const RunView& run, ContainerId id) {
  follow_clock(run);
  devices_.container_started(run, id);
  const Container& container = run.ledger().container(id);
  const Node& node = run.ledger().nodes()[container.node];
  AppCounts& app = apps_.at(container.app);
  Held held{.where = fmt::format("{} on {}", app.spec.submission.name, node.name),
            .node = container.node,
            .size = *container.size};

  used_[held.node] += held.size;
  if (!fits(used_[held.node], node.total)) crowded_[held.node] = held.where;
  require(node.live, "container on a lost node", held.where);
  if (container.stage != kMasterStage) count_gang_member(app, container.stage);
  const bool needs_heartbeat = on_heartbeats_ && app.spec.submission.gang_size == 0 && !(app.spec.running && now_ == 0);
  require(!needs_heartbeat || (now_ - node.first_heartbeat) % heartbeat_ms_ == 0, "started between heartbeats",
          held.where);
  if (container.stage == kMasterStage) {
    require(++app.masters == 1, "second master", held.where);
  } else {
    const StageSpec& stage = app.spec.stages[container.stage];
    ++app.running[container.stage];
    held.due = std::min(kForever, now_ + std::max<Millis>(1, app.is_plain ? stage.duration : 0));
    if (app.is_plain && (!gpus_may_be_late_ || held.size.gpus() == 0)) held.overdue = held.due + heartbeat_ms_;
    require(fits(stage.request.size, held.size), "smaller than its ask", held.where);
    check_place(run, node, stage.request, held.where);
    check_turn(app, container.stage, held.where);
  }
  held_[container.serial] = held;
}

void InvariantChecker::container_ended(const RunView& run, ContainerId id) {
  follow_clock(run);
  devices_.container_ended(run, id);
  const Container& container = run.ledger().container(id);
  const Held held = held_.at(container.serial);
  held_.erase(container.serial);
  used_[held.node] -= held.size;
  AppCounts& app = apps_.at(container.app);
  if (container.stage == kMasterStage) {
    --app.masters;
    return;
  }
  --app.running[container.stage];
  const auto has_none = [](const std::vector<int>& counts) { return std::ranges::max(counts) == 0; };
  // A gang that has lost every task forms anew.
  if (container.outcome != ContainerOutcome::kFinished && has_none(app.running) && has_none(app.finished))
    app.gang_has_formed = false;
  require(now_ < held.overdue, "held past its time", held.where);
  if (container.outcome == ContainerOutcome::kFinished) {
    ++app.finished[container.stage];
    require(now_ >= held.due, "finished early", held.where);
  }
}

void InvariantChecker::settled(const RunView& run) {
  follow_clock(run);
  devices_.settled(run);
  check_gangs();
  const std::vector<Node>& nodes = run.ledger().nodes();
  for (const auto& [id, where] : crowded_) require(fits(used_[id], nodes[id].total), "node overfilled", where);
  crowded_.clear();
  for (const auto& [id, used] : used_) {
    require(nodes[id].used == used, "ledger differs from the recount", nodes[id].name);
    require(nodes[id].live || used.is_zero(), "container on a lost node", nodes[id].name);
  }
}

void InvariantChecker::run_ended(const RunView& run) {
  settled(run);
  for (const auto& [serial, held] : held_) require(now_ < held.overdue, "held past its time", held.where);
}

void InvariantChecker::require(bool holds, const char* rule, const std::string& where) {
  if (!holds) violations_.push_back(fmt::format("{} ms: {}: {}", now_, rule, where));
}

void InvariantChecker::follow_clock(const RunView& run) {
  require(run.ledger().now() >= now_, "time goes back", std::to_string(run.ledger().now()));
  now_ = run.ledger().now();
}

void InvariantChecker::check_place(const RunView& run, const Node& node, const Request& request,
                                   const std::string& where) {
  if (request.label && !request.label->empty()) {
    require(run.ledger().partitions()[node.partition].label == *request.label, "outside its label", where);
  }
  if (!request.relax && !(request.nodes.empty() && request.racks.empty())) {
    require(contains(request.nodes, node.name) || contains(request.racks, racks_[node.name]),
            "outside its strict places", where);
  }
}

void InvariantChecker::count_gang_member(AppCounts& app, StageIndex stage) {
  if (app.spec.submission.gang_size == 0 || app.gang_has_formed || !app.spec.stages[stage].after.empty()) return;
  if (app.gang_members_arriving++ == 0) forming_gangs_.push_back(&app);
}

void InvariantChecker::check_gangs() {
  for (AppCounts* app : std::exchange(forming_gangs_, {})) {
    const Submission& submission = app->spec.submission;
    require(std::exchange(app->gang_members_arriving, 0) >= submission.gang_size, "part of a gang", submission.name);
    app->gang_has_formed = true;
  }
}

void InvariantChecker::check_turn(const AppCounts& app, StageIndex stage, const std::string& where) {
  const std::vector<StageSpec>& stages = app.spec.stages;
  require(app.masters > 0 || !app.spec.submission.master, "task without a master", where);
  if (!app.is_plain) return;
  require(app.running[stage] + app.finished[stage] <= stages[stage].count, "more tasks than asked for", where);
  for (const StageIndex earlier : stages[stage].after) {
    require(app.finished[earlier] == stages[earlier].count, "stage before its turn", where);
  }
}

bool InvariantChecker::fits(const Resources& size, const Resources& room) const {
  for (std::size_t type = 0; type < (counts_only_memory_ ? 1 : kMaxResourceTypes); ++type) {
    if (size[type] > room[type]) return false;
  }
  return true;
}

}  // namespace fairway::testing
