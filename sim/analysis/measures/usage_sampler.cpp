#include "sim/analysis/measures/usage_sampler.h"

#include <algorithm>
#include <functional>

#include "sim/analysis/measures/queue_names.h"

namespace fairway {

UsageSampler::UsageSampler(const std::vector<Expectation>& expectations) : samples_(expectations.size()) {
  for (std::size_t index = 0; index < expectations.size(); ++index) {
    const Expectation& expectation = expectations[index];
    if (expectation.at) due_.push_back({*expectation.at, index, &held_[{expectation.subject, expectation.name}]});
  }
  std::ranges::sort(due_, std::greater{}, &Due::at);
}

void UsageSampler::nodes_changed(const RunView& run) {
  sample_before(run.ledger().now());
  total_ = run.ledger().total();
}

void UsageSampler::app_submitted(const RunView& run, AppId id) {
  const Ledger& ledger = run.ledger();
  const App& app = ledger.app(id);
  if (id >= of_app_.size()) of_app_.resize(id + 1);
  of_app_[id].clear();
  const auto count_in = [&](SubjectKind kind, std::string_view name) {
    if (const auto found = held_.find({kind, name}); found != held_.end()) of_app_[id].push_back(&found->second);
  };
  count_in(SubjectKind::kCluster, "");
  count_in(SubjectKind::kUser, app.submission->user);
  count_in(SubjectKind::kApp, app.submission->name);
  for (QueueId queue = app.queue; queue != kNoId; queue = ledger.queues()[queue].parent) {
    for (const std::string_view name : names_of_queue(ledger.queues()[queue].path)) count_in(SubjectKind::kQueue, name);
  }
}

void UsageSampler::sample_before(Millis now) {
  for (; !due_.empty() && due_.back().at < now; due_.pop_back()) {
    samples_[due_.back().expectation] = {*due_.back().held, total_};
  }
}

void UsageSampler::hold(const Ledger& ledger, ContainerId id, std::int64_t sign) {
  sample_before(ledger.now());
  const Container& container = ledger.container(id);
  for (Resources* held : of_app_[container.app]) *held += *container.size * sign;
}

}  // namespace fairway
