#include "sim/analysis/measures/usage_sampler.h"

#include "sim/analysis/measures/queue_names.h"

namespace fairway {
namespace {

bool covers(const Expectation& expectation, const App& app, const Ledger& ledger) {
  switch (expectation.subject) {
    case Expectation::Subject::kCluster:
      return true;
    case Expectation::Subject::kUser:
      return expectation.name == app.submission->user;
    case Expectation::Subject::kApp:
      return expectation.name == app.submission->name;
    case Expectation::Subject::kQueue:
      break;
  }
  for (QueueId id = app.queue; id != kNoId; id = ledger.queues()[id].parent) {
    if (names_queue(expectation.name, ledger.queues()[id].path)) return true;
  }
  return false;
}

}  // namespace

UsageSampler::UsageSampler(const std::vector<Expectation>& expectations)
    : expectations_{expectations}, samples_(expectations.size()) {
  for (std::size_t index = 0; index < expectations.size(); ++index) {
    if (const auto at = expectations[index].at) timed_.push_back({index, *at});
  }
}

void UsageSampler::cluster_changed(const RunView& run) {
  for (const Timed& timed : timed_) {
    if (run.ledger().now() <= timed.at) samples_[timed.expectation].total = run.ledger().total();
  }
}

void UsageSampler::app_submitted(const RunView& run, AppId id) {
  const Ledger& ledger = run.ledger();
  if (id >= of_app_.size()) of_app_.resize(id + 1);
  of_app_[id].clear();
  for (const Timed& timed : timed_) {
    if (covers(expectations_[timed.expectation], ledger.app(id), ledger)) of_app_[id].push_back(timed);
  }
}

void UsageSampler::hold(const Ledger& ledger, ContainerId id, std::int64_t sign) {
  const Container& container = ledger.container(id);
  for (const Timed& timed : of_app_[container.app]) {
    if (ledger.now() <= timed.at) samples_[timed.expectation].held += *container.size * sign;
  }
}

}  // namespace fairway
