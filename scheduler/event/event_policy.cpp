#include "scheduler/event/event_policy.h"

#include <algorithm>
#include <utility>

#include "scheduler/event/container_allocator.h"
#include "scheduler/event/weighted_queues.h"

namespace fairway {

EventPolicy::EventPolicy(const PolicySetup& setup)
    : ledger_{setup.ledger}, queues_{std::make_unique<WeightedQueues>(setup)} {
  const auto started = [this](ContainerId id) {
    acted_ = true;
    note_due(id);
    if (const AppId app = ledger_.container(id).app; ledger_.app(app).unmet == 0) note_waiting(app);
    container_started(id);
  };
  const auto ending = [this](ContainerId id) {
    acted_ = true;
    wake_at(ledger_.now());
    container_ending(id);
  };
  allocator_ = std::make_unique<ContainerAllocator>(setup, started, ending);
}

EventPolicy::~EventPolicy() = default;

void EventPolicy::nodes_joined(std::span<const NodeId> nodes) {
  for (const NodeId node : nodes) allocator_->add_node(node);
  publish_queues();
}

void EventPolicy::node_lost(NodeId node) {
  const std::vector<ContainerId> containers = ledger_.nodes()[node].containers;
  for (const ContainerId id : containers) lose_container(id);
  allocator_->remove_node(node);
  publish_queues();
}

void EventPolicy::node_shrunk(NodeId node, const Resources& lost) {
  allocator_->shrink_node(node, lost);
  publish_queues();
}

std::optional<std::string> EventPolicy::reconfigure(const Properties& properties) {
  if (auto refusal = queues_->reconfigure(properties)) return refusal;
  publish_queues();
  return std::nullopt;
}

void EventPolicy::publish_queues() {
  ledger_.publish_queues(queues_->summarise());
  cluster_changed();
  wake_at(ledger_.now());
}

Admission EventPolicy::submit(AppId app) {
  const std::size_t known = ledger_.queues().size();
  Admission admission = queues_->admit(*ledger_.app(app).submission);
  if (queues_->size() != known) publish_queues();
  if (!admission.refusal) allocator_->add_app(app);
  return admission;
}

void EventPolicy::end_attempt(AppId app, bool keep_tasks) {
  note_waiting(app);
  std::vector<ContainerId> containers = ledger_.app(app).containers;
  std::ranges::sort(containers, {}, [&](ContainerId id) { return ledger_.container(id).serial; });
  for (const ContainerId id : containers) {
    if (!keep_tasks || ledger_.container(id).stage == kMasterStage) allocator_->end(id, ContainerOutcome::kKilled);
  }
  wake_at(ledger_.now());
}

void EventPolicy::remove_app(AppId app) { queues_->app_left(ledger_.app(app).queue); }

std::optional<Reason> EventPolicy::asks_changed(AppId app, std::span<const StageIndex> stages) {
  if (stages.empty()) return std::nullopt;
  const App& record = ledger_.app(app);
  for (const StageIndex stage : stages) {
    if (record.ask(stage).count == 0 || allocator_->knows(app, stage)) continue;
    const auto partition = queues_->partition_of(record, stage);
    if (const auto* refusal = std::get_if<Reason>(&partition)) return *refusal;
    if (auto refusal = allocator_->learn(app, stage, std::get<PartitionId>(partition))) return refusal;
  }
  note_waiting(app);
  wake_at(ledger_.now());
  // One that has run before may wait for lost nodes to return.
  return !record.first_task && allocator_->awaits_gang(app) ? allocator_->gang_never_fits(app) : std::nullopt;
}

void EventPolicy::note_waiting(AppId app) {
  const App& record = ledger_.app(app);
  if (record.unmet > 0) {
    waiting_[{record.submitted, record.index}] = app;
  } else {
    waiting_.erase({record.submitted, record.index});
  }
}

std::vector<AppId> EventPolicy::waiting_apps() const {
  std::vector<AppId> apps;
  apps.reserve(waiting_.size());
  for (const auto& entry : waiting_) apps.push_back(entry.second);
  return apps;
}

bool EventPolicy::start(AppId app, StageIndex stage) {
  if (ledger_.app(app).ask(stage).count == 0) return false;
  if (allocator_->awaits_gang(app)) {
    const auto members = choose_gang(allocator_->placer(), allocator_->gang_of(app));
    if (members) allocator_->start_gang(app, *members);
    return members.has_value();
  }
  return std::ranges::any_of(allocator_->shapes(app, stage), [&](ShapeId shape) {
    const std::optional<Spot> spot = allocator_->choose(app, stage, shape);
    if (spot) allocator_->start(app, stage, shape, *spot);
    return spot.has_value();
  });
}

bool EventPolicy::start_on(AppId app, StageIndex stage, NodeId node) {
  if (ledger_.app(app).ask(stage).count == 0 || allocator_->awaits_gang(app)) return false;
  return std::ranges::any_of(allocator_->shapes(app, stage), [&](ShapeId shape) {
    const std::optional<Spot> spot = allocator_->placer().choose_among(shape, {&node, 1});
    if (spot) allocator_->start(app, stage, shape, *spot);
    return spot.has_value();
  });
}

void EventPolicy::preempt(ContainerId container) { allocator_->end(container, ContainerOutcome::kPreempted); }

void EventPolicy::lose_container(ContainerId container) { allocator_->end(container, ContainerOutcome::kLost); }

void EventPolicy::wake_at(Millis time) { wake_ = std::min(wake_, time); }

void EventPolicy::due_changed(ContainerId container) { note_due(container); }

void EventPolicy::note_due(ContainerId id) {
  const Container& container = ledger_.container(id);
  if (container.due < kForever) dues_.push({container.due, container.serial, id});
}

Millis EventPolicy::next_due() {
  for (; !dues_.empty(); dues_.pop()) {
    const Due& due = dues_.top();
    const Container& container = ledger_.container(due.container);
    if (container.serial == due.serial && container.due == due.time &&
        container.outcome == ContainerOutcome::kRunning) {
      return due.time;
    }
  }
  return kForever;
}

// Ending and starting are separate steps, so that apps have asked for their next stages before room is handed out.
bool EventPolicy::advance(Millis horizon) {
  // With nothing due and no event to come, a policy that only ever wakes itself would keep the run going for ever.
  constexpr int kMostIdleWakes = 1'000'000;
  int idle_wakes = 0;
  for (acted_ = false; !acted_;) {
    if (horizon >= kForever && next_due() >= kForever && ++idle_wakes > kMostIdleWakes) return false;
    const Millis time = std::max(ledger_.now(), std::min(next_due(), wake_));
    if (time >= horizon) return false;
    ledger_.advance_clock(time);
    while (next_due() <= time) allocator_->end(dues_.top().container, ContainerOutcome::kFinished);
    if (acted_) break;
    wake_ = kForever;
    schedule();
  }
  return true;
}

}  // namespace fairway
