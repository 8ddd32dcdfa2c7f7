#include "scheduler/capacity/gangs/gangs.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "scheduler/capacity/state/accounts.h"
#include "scheduler/gang/topology.h"

namespace fairway::capacity {
namespace {

/// The app's first asks, by priority, up to the size of its gang.
std::vector<GangAsk> members_of(const AppState& app, int size) {
  std::vector<GangAsk> asks;
  for (AskState* ask : app.open_asks) {
    if (size > 0) asks.push_back({ask, std::min(size, ask->count)});
    size -= ask->count;
  }
  return asks;
}

}  // namespace

Gangs::Gangs(State& state, std::string placement, std::uint64_t seed)
    : state_{state}, nodes_{state, std::move(placement), seed} {
  read_timing();
}

std::optional<Reason> Gangs::asks_changed(AppState& app, std::span<const StageIndex> stages) {
  const App& record = state_.ledger.app(app.id);
  if (record.submission->gang_size == 0 || stages.front() == kMasterStage) return std::nullopt;
  const Millis since = is_waiting(app) ? waiting_[app.queue->id][&app].since : state_.ledger.now();
  stop_waiting(app);
  // A gang forms at its first ask, and again when it has lost all its tasks.
  const std::set<StageIndex>& own = member_stages_.try_emplace(app.id, stages.begin(), stages.end()).first->second;
  const bool holds_tasks = record.containers.size() > (record.submission->master ? 1U : 0U);
  if (holds_tasks || std::ranges::none_of(app.open_asks, [&](auto* ask) { return own.contains(ask->stage); })) {
    return std::nullopt;
  }
  // One that was made for a task beyond `min-available` would start that task alone.
  for (const AskState* ask : app.open_asks) cancel_reservations(state_, *ask);
  Waiting& gang = waiting_[app.queue->id][&app] = {members_of(app, record.submission->gang_size)};
  gang.size = total_of(gang.asks).size;
  gang.since = since;
  if (timing_) next_claim_ = std::min(next_claim_, since + timing_->wait);
  waiting_ids_.insert(app.id);
  anchors_.erase(app.id);
  publish_rules();
  has_news_ = true;
  plan_is_stale_ = plan_is_stale_ || (next_ && next_->awaits(app.id));
  // One that has run before may wait for lost nodes to return.
  return record.first_task || state_.ledger.live_nodes() == 0 ? std::nullopt : why_it_never_fits(app, gang);
}

void Gangs::attempt_ended(AppState& app) {
  stop_waiting(app);
  plan_is_stale_ = plan_is_stale_ || (next_ && next_->awaits(app.id));
  look_again();
}

void Gangs::app_removed(AppId app) {
  member_stages_.erase(app);
  reclaimer_.app_removed(app);
  anchors_.erase(app);
  publish_rules();
}

void Gangs::publish_rules() { state_.gangs = waiting_.empty() && anchors_.empty() ? nullptr : this; }

void Gangs::due_changed(ContainerId container) {
  nodes_.note_change(state_.ledger.container(container).node);
  has_news_ = true;
  if (next_) state_.note_change();
}

void Gangs::cluster_changed() {
  nodes_.start_over();
  read_timing();
  for (auto& [leaf, gangs] : waiting_) {
    for (auto& [app, gang] : gangs) gang.shapes.parts.clear();
  }
  plan_is_stale_ = true;
  look_again();
}

void Gangs::look_again() {
  hopeless_.clear();
  has_news_ = true;
  has_news_for_retry_ = true;
}

bool Gangs::try_to_start_one() {
  for (const NodeId node : state_.changed_nodes()) nodes_.note_change(node);
  if (waiting_.empty()) return false;
  return start_in_free_room() || (next_reclaim_time() <= state_.ledger.now() && reclaim_for_one());
}

// It acts only on news that both engines get at the same steps, never on the passing of time.
bool Gangs::start_in_free_room() {
  if (!has_news_ && state_.changed_nodes().empty()) return false;
  without_room_.clear();
  if (follow_kept_room(nodes_.catch_up())) return true;

  const Amounts free = free_in_all();
  const Amounts spare = free - free_but_kept();
  std::set<std::pair<Kind, bool>> tried;
  for (const QueueId leaf : leaves_by_need()) {
    for (auto& [app, gang] : waiting_[leaf]) {
      // Most of a long backlog is ruled out by these sums.
      if (next_ && !state_.calculator.fits(gang.size, free)) continue;
      if (app->standing != AppState::Standing::kAdmitted || is_next(*app)) continue;
      const bool passes = next_ && may_use_kept_room(gang);
      if (next_ && !passes && !state_.calculator.fits(gang.size, spare)) continue;
      if (!tried.emplace(Kind{app->user, shapes_of(gang)}, passes).second) continue;
      if (start(*app, gang) || (!next_ && keep_room(*app, gang) && start(*app, gang))) return true;
    }
  }
  has_news_ = false;
  return false;
}

Amounts Gangs::free_in_all() const {
  Amounts free = state_.ledger.total();
  for (PartitionId partition = 0; partition < state_.partition_count(); ++partition) {
    const QueueAccount& account = state_.root().accounts[partition];
    free -= account.used - account.reserved;
  }
  return free;
}

Amounts Gangs::free_but_kept() const {
  Amounts kept;
  if (!next_) return kept;
  for (const auto& [node, need] : next_->room().needs())
    kept += each_min(next_->withheld_on(node), state_.nodes[node].free);
  return kept;
}

/// Starts the gang that room is kept for, or plans anew if its plan no longer holds.
bool Gangs::follow_kept_room(const std::set<NodeId>& changed_nodes) {
  if (!next_) return false;
  AppState& app = next_->app();
  Waiting& gang = waiting_[app.queue->id][&app];
  if (start(app, gang)) return true;
  const bool is_crowded_out = std::ranges::any_of(changed_nodes, [&](NodeId node) {
    return next_->room().needs().contains(node) &&
           !state_.calculator.fits(next_->withheld_on(node), state_.nodes[node].free);
  });
  return (plan_is_stale_ || is_crowded_out || next_->room().start() < state_.ledger.now()) && keep_room(app, gang) &&
         start(app, gang);
}

bool Gangs::keep_room(AppState& app, Waiting& gang) {
  Kind kind{app.user, shapes_of(gang)};
  if (!next_ && hopeless_.contains(kind)) return false;
  next_ = NextGang::plan(state_, nodes_, app, gang.asks);
  plan_is_stale_ = false;
  without_room_.clear();
  state_.note_change();
  if (!next_) {
    hopeless_.insert(std::move(kind));
    return false;
  }
  // A reservation is fulfilled with no questions asked, and meanwhile counts against its queue's limits.
  for (const NodeId node : nodes_.reserved_nodes()) {
    const AskState& ask = *state_.nodes[node].reservation.ask;
    const bool is_in_the_way =
        next_->room().needs().contains(node) || !next_->limits_spare(*ask.app, ask.partition, {});
    if (!is_in_the_way || goes_before_next(ask, {})) continue;
    cancel_reservation(state_, node);
    nodes_.note_change(node);
  }
  nodes_.catch_up();
  return true;
}

bool Gangs::start(AppState& app, Waiting& gang) {
  const Gang& shapes = shapes_of(gang);
  const bool must_spare = next_ && !is_next(app) && !may_use_kept_room(gang);
  for (const CapacityLimit& limit : limits_of_gang(state_, app, gang.asks)) {
    if (!limit.admits_gang_beside(state_, limit.used())) return false;
    if (must_spare && !next_->limits_spare(app, limit.partition, limit.gang)) return false;
  }
  if (!without_room_.emplace(shapes, must_spare).second) return false;
  NodeCopy::Fence fence{nodes_};
  if (must_spare) {
    for (const auto& [node, need] : next_->room().needs()) fence.withhold(node, next_->withheld_on(node));
  }
  for (const NodeId node : nodes_.reserved_nodes()) fence.withhold(node, state_.ledger.nodes()[node].total);
  if (!gang_fits(nodes_.placer(), shapes)) return false;

  start_members(app, choose_gang(nodes_.placer(), shapes).value_or(std::vector<GangMember>{}));
  return true;
}

void Gangs::start_members(AppState& app, std::span<const GangMember> members) {
  assert(!members.empty());
  if (is_next(app)) newest_next_started_ = std::max(newest_next_started_, app.sequence);
  if (state_.ledger.app(app.id).submission->topology.required != NetworkLevel::kCluster) {
    anchors_[app.id] = members.front().spot.node;
  }
  stop_waiting(app);
  for (const GangMember& member : members) {
    AskState& ask = app.ask(member.stage);
    start_container(state_, ask, member.spot.node);
    charge(state_, app, ask.partition, ask.size);
  }
}

void Gangs::stop_waiting(AppState& app) {
  if (waiting_ids_.erase(app.id) == 0) return;
  const auto leaf = waiting_.find(app.queue->id);
  leaf->second.erase(&app);
  if (leaf->second.empty()) waiting_.erase(leaf);
  if (is_next(app)) next_.reset();
  publish_rules();
  state_.note_change();
  look_again();
}

/// Least used first, against its guarantee.
std::vector<QueueId> Gangs::leaves_by_need() const {
  std::vector<QueueId> leaves;
  for (const auto& [leaf, gangs] : waiting_) leaves.push_back(leaf);
  std::ranges::stable_sort(leaves, {}, [&](QueueId leaf) {
    const Queue& queue = state_.queues[leaf];
    const PartitionId partition = waiting_.at(leaf).begin()->second.asks.front().ask->partition;
    const Amounts guarantee = each_max(queue.share(partition).guaranteed, state_.config.minimum_allocation);
    return state_.calculator.divide(state_.ledger.total(), queue.accounts[partition].used, guarantee);
  });
  return leaves;
}

const Gang& Gangs::shapes_of(Waiting& gang) {
  if (gang.shapes.parts.empty()) {
    gang.shapes = nodes_.gang_of(gang.asks);
    for (const GangPart& part : gang.shapes.parts) nodes_.placer().expect(part.shape, part.count);
  }
  return gang.shapes;
}

/// An app that one gang has overtaken waits for no other, or a stream of gangs would starve it.
bool Gangs::goes_before_next(const AskState& ask, const Amounts& growth) const {
  return (ask.app->sequence < newest_next_started_ && ask.app->sequence < next_->app().sequence) ||
         next_->yields_to(ask, growth);
}

bool Gangs::may_use_kept_room(const Waiting& gang) const {
  return std::ranges::all_of(gang.asks, [&](const GangAsk& part) {
    return next_->lets_backfill(*part.ask, kNoId) || goes_before_next(*part.ask, gang.size);
  });
}

bool Gangs::is_outside_its_domain(const AskState& ask, NodeId node) const {
  const auto anchor = anchors_.find(ask.app->id);
  if (anchor == anchors_.end() || !member_stages_.at(ask.app->id).contains(ask.stage)) return false;
  const Ledger& ledger = state_.ledger;
  return distance(ledger.nodes()[anchor->second], ledger.nodes()[node]) >
         ledger.app(ask.app->id).submission->topology.required;
}

bool Gangs::keeps_out(const AskState& ask, NodeId node, bool reserves) const {
  if (is_outside_its_domain(ask, node)) return true;
  if (!next_ || goes_before_next(ask, ask.size)) return false;
  if (!reserves && next_->lets_backfill(ask, node)) return false;
  if (next_->room().needs().contains(node)) {
    if (reserves || !state_.calculator.fits(ask.size + next_->withheld_on(node), state_.nodes[node].free)) return true;
  }
  return !next_->limits_spare(*ask.app, state_.partition_of(node), ask.size);
}

}  // namespace fairway::capacity
