#include <fmt/format.h>

#include "scheduler/capacity/gangs/gangs.h"
#include "scheduler/gang/topology.h"

namespace fairway::capacity {
namespace {

std::string describe(const State& state, std::span<const GangAsk> asks) {
  const auto [members, size] = total_of(asks);
  return describe_gang(state.ledger, members, size);
}

}  // namespace

std::optional<Reason> Gangs::why_it_never_fits(const AppState& app, const Waiting& gang) {
  const Ledger& ledger = state_.ledger;
  const char* beside = ledger.app(app.id).containers.empty() ? "" : " beside its master";
  if (auto reason = nodes_.why_it_never_fits(app, gang.asks)) return reason;
  for (const CapacityLimit& limit : limits_of_gang(state_, app, gang.asks)) {
    if (limit.admits_gang_beside(state_, app.accounts[limit.partition].used)) continue;
    return Reason{Cause::kGang,
                  fmt::format("{}{}, and {}", describe(state_, gang.asks), beside, limit.describe(state_)),
                  limit.queue->id};
  }
  return std::nullopt;
}

std::optional<Reason> Gangs::explain(const AppState& app) const {
  if (app.standing != AppState::Standing::kAdmitted) return std::nullopt;
  if (is_waiting(app)) {
    const std::vector<GangAsk>& asks = waiting_.at(app.queue->id).at(state_.apps[app.id].get()).asks;
    for (const CapacityLimit& limit : limits_of_gang(state_, app, asks)) {
      if (limit.queue->parent == nullptr || limit.admits_gang_beside(state_, limit.used())) continue;
      if (limit.user == nullptr && limit.most == state_.total(limit.partition)) continue;
      return Reason{Cause::kGang, fmt::format("{}, and {}", describe(state_, asks), limit.describe(state_)),
                    limit.queue->id};
    }
    const App& record = state_.ledger.app(app.id);
    Gang gang{{}, record.submission->topology};
    for (const auto& [ask, count] : asks) {
      gang.parts.push_back({ask->stage, 0, count, nodes_.counted(ask->size), ask->partition});
    }
    if (auto reason = why_network_blocks(state_.ledger, record, gang)) return reason;
    const bool is_first = is_next(app) || !next_;
    return Reason{Cause::kGang, describe(state_, asks) + (is_first ? ", and the nodes lack that room"
                                                                   : ", and another gang is ahead of it")};
  }
  if ((!next_ && !anchors_.contains(app.id)) || app.open_asks.empty()) return std::nullopt;
  const AskState& ask = *app.open_asks.front();
  bool has_room = false;
  bool has_room_in_domain = false;
  for (NodeId node = 0; node < state_.nodes.size(); ++node) {
    if (!state_.ledger.nodes()[node].live || state_.partition_of(node) != ask.partition ||
        !state_.calculator.fits(ask.size, state_.nodes[node].free)) {
      continue;
    }
    if (!keeps_out(ask, node, false)) return std::nullopt;
    has_room = true;
    has_room_in_domain = has_room_in_domain || !is_outside_its_domain(ask, node);
  }
  if (!has_room) return std::nullopt;
  if (!has_room_in_domain || !next_) return no_room_in_domain(state_.ledger.app(app.id));
  return Reason{Cause::kGang, fmt::format("the free room is kept for the gang of {}",
                                          state_.ledger.app(next_->app().id).submission->name)};
}

}  // namespace fairway::capacity
