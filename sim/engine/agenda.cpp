#include "sim/engine/agenda.h"

#include <algorithm>
#include <numeric>

namespace fairway {
namespace {

std::vector<std::uint32_t> reorder_by_submit_time(const Workload& workload) {
  std::uint32_t in_order = 1;
  while (in_order < workload.size() && workload.submit_time(in_order - 1) <= workload.submit_time(in_order)) ++in_order;
  if (in_order >= workload.size()) return {};

  std::vector<std::uint32_t> order(workload.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t left, std::uint32_t right) {
    return workload.submit_time(left) < workload.submit_time(right);
  });
  return order;
}

}  // namespace

Agenda::Agenda(const Scenario& scenario)
    : workload_{*scenario.workload}, by_submit_time_{reorder_by_submit_time(workload_)} {
  for (std::uint32_t index = 0; index < scenario.events.size(); ++index) {
    add({scenario.events[index].at, Step::Kind::kEvent, index});
  }
  for (const std::uint32_t index : workload_.dependent_apps()) {
    const std::vector<std::uint32_t> predecessors = workload_.app(index).after;
    blockers_[index] = predecessors.size();
    for (const std::uint32_t earlier : predecessors) successors_[earlier].push_back(index);
  }
  for (std::uint32_t place = 0; place < workload_.size() && workload_.submit_time(app_in_place(place)) == 0; ++place) {
    if (workload_.app(app_in_place(place)).running) running_apps_.push_back(app_in_place(place));
  }
  add_next_submission();
}

Step Agenda::take_next() {
  const Step step = steps_.top();
  steps_.pop();
  if (step.kind == Step::Kind::kSubmission && step.index == next_submission_) add_next_submission();
  return step;
}

void Agenda::app_ended(std::uint32_t index, bool has_finished, Millis now) {
  ++apps_ended_;
  const auto entry = successors_.find(index);
  if (entry == successors_.end()) return;
  if (!has_finished) return abandon_successors(index);
  for (const std::uint32_t later : entry->second) {
    if (--blockers_[later] == 0) add({std::max(now, workload_.submit_time(later)), Step::Kind::kSubmission, later});
  }
}

void Agenda::add_next_submission() {
  while (submissions_added_ < workload_.size()) {
    const std::uint32_t index = app_in_place(submissions_added_++);
    if (blockers_.contains(index) || std::ranges::binary_search(running_apps_, index)) continue;
    next_submission_ = index;
    add({workload_.submit_time(index), Step::Kind::kSubmission, index});
    return;
  }
}

void Agenda::abandon_successors(std::uint32_t index) {
  std::vector<std::uint32_t> unfinished{index};
  while (!unfinished.empty()) {
    const auto entry = successors_.find(unfinished.back());
    unfinished.pop_back();
    if (entry == successors_.end()) continue;
    for (const std::uint32_t later : entry->second) {
      if (abandoned_.insert(later).second) unfinished.push_back(later);
    }
  }
}

}  // namespace fairway
