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
  add_next_submission();
}

Step Agenda::take_next() {
  const Step step = steps_.top();
  steps_.pop();
  if (step.kind == Step::Kind::kSubmission) add_next_submission();
  return step;
}

void Agenda::add_next_submission() {
  if (submissions_added_ == workload_.size()) return;
  const std::uint32_t index = by_submit_time_.empty() ? submissions_added_ : by_submit_time_[submissions_added_];
  ++submissions_added_;
  add({workload_.submit_time(index), Step::Kind::kSubmission, index});
}

}  // namespace fairway
