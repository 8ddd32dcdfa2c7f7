#include "sim/engine/behaviour_host.h"

#include <algorithm>

#include "scheduler/gang/topology.h"

namespace fairway {

void BehaviourHost::set_due(ContainerId id, Millis due) {
  const Container& container = ledger_.container(id);
  due = std::max(due, container.start + 1);
  if (due == container.due) return;
  ledger_.set_due(id, due);
  changed_dues_.push_back({id, container.serial});
}

void BehaviourHost::note_waste(const Waste& waste) {
  if (waste.ms > 0) observers_.tell(waste);
}

NetworkLevel BehaviourHost::span_of_app(ContainerId id) const {
  return span_of(ledger_, ledger_.app(ledger_.container(id).app));
}

Millis BehaviourHost::take_due(ContainerId id) {
  if (!changed_dues_.empty() && changed_dues_.back().id == id) changed_dues_.pop_back();
  return ledger_.container(id).due;
}

void BehaviourHost::announce_dues() {
  for (const auto& [id, serial] : changed_dues_) {
    const Container& container = ledger_.container(id);
    if (container.serial == serial && container.outcome == ContainerOutcome::kRunning) policy_.due_changed(id);
  }
  changed_dues_.clear();
}

void BehaviourHost::move_timer(AppId app, Millis from, Millis to) {
  if (from == to) return;
  const std::uint32_t index = ledger_.app(app).index;
  timers_.erase({from, index});
  if (to < kForever) timers_[{to, index}] = app;
}

}  // namespace fairway
