#include "sim/analysis/causes/failure_causes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/analysis/causes/wait_observer.h"
#include "sim/analysis/measures/queue_names.h"

namespace fairway {
namespace {

bool may_be_down_to_waiting(const Verdict& verdict) {
  const Expectation& expectation = verdict.expectation;
  const bool is_too_low = expectation.min && verdict.got < *expectation.min;
  const MeasureInfo& measure = *expectation.measure.info;
  if (verdict.passed() || measure.kind == MeasureInfo::Kind::kLoss) return false;
  return measure.kind == MeasureInfo::Kind::kTally || measure.is_use() == is_too_low;
}

/// The time that each cause cost the subjects of some verdicts, as far as it bears on their measures.
class FailureObserver final : public WaitObserver {
 public:
  FailureObserver(const std::vector<Verdict*>& verdicts, const Metrics& metrics)
      : WaitObserver{Detail::kCauseOnly}, metrics_{metrics} {
    for (Verdict* verdict : verdicts) tallies_.push_back({verdict});
  }

  void app_submitted(const RunView& run, AppId id) override {
    WaitObserver::app_submitted(run, id);
    const App& app = run.ledger().app(id);
    const Millis delay = app.submitted - run.spec(id).submit;
    if (delay > 0) charge(app, {{Cause::kPredecessor}, app.submitted - delay, app.submitted}, {0, delay});
  }

  void name_causes(const Workload& workload) const {
    for (const Tally& tally : tallies_) {
      const Cost* largest = std::ranges::max_element(tally.costs);
      if (*largest != Cost{}) tally.verdict->main_cause = static_cast<Cause>(largest - tally.costs.data());
      const Expectation& expectation = tally.verdict->expectation;
      const std::optional<std::uint32_t> app = workload.find(expectation.name);
      if (expectation.subject == SubjectKind::kApp && app && !metrics_.apps[*app].was_submitted() &&
          !workload.app(*app).after.empty()) {
        tally.verdict->main_cause = Cause::kPredecessor;
      }
    }
  }

 private:
  /// Apps that never get on, and then time.
  using Cost = std::pair<std::int64_t, Millis>;
  struct Tally {
    Verdict* verdict;
    std::array<Cost, kCauseCount> costs{};
  };

  [[nodiscard]] bool concerns(const Expectation& expectation, const App& app) const {
    if (expectation.subject == SubjectKind::kApp) return app.submission->name == expectation.name;
    if (expectation.subject == SubjectKind::kUser) return app.submission->user == expectation.name;
    if (expectation.subject == SubjectKind::kCluster) return true;
    for (QueueId queue = metrics_.apps[app.index].queue; queue != kNoId; queue = metrics_.queues[queue].parent) {
      if (names_queue(expectation.name, metrics_.queues[queue].name)) return true;
    }
    return false;
  }

  [[nodiscard]] bool follows(const App& app) const override {
    return std::ranges::any_of(tallies_, [&](const Tally& tally) { return concerns(tally.verdict->expectation, app); });
  }

  void waited(const RunView& run, AppId app, const Spell& spell) override {
    charge(run.ledger().app(app), spell, {spell.is_endless ? 1 : 0, spell.length()});
  }

  void refused(const RunView& run, AppId id, const Reason& reason) override {
    const App& app = run.ledger().app(id);
    charge(app, {reason, run.ledger().now(), kForever, phase_of(app)}, {1, 0});
  }

  void charge(const App& app, const Spell& spell, const Cost& cost) {
    for (Tally& tally : tallies_) {
      const Expectation& expectation = tally.verdict->expectation;
      if (!concerns(expectation, app) || spell.to < metrics_.warmup) continue;
      const std::string_view measure = expectation.measure.info->name;
      if (spell.reason.cause == Cause::kPredecessor && measure != "end" && measure != "deadlines-missed") continue;
      if (expectation.measure.info->name == "wait" && spell.phase == Phase::kRunning) continue;
      if (expectation.measure.info->name == "admission" && spell.phase != Phase::kBeforeStart) continue;
      if (const auto& at = expectation.at; at && (spell.from > *at || (spell.to < *at && !spell.is_endless))) continue;
      Cost& sum = tally.costs[static_cast<std::size_t>(spell.reason.cause)];
      sum = {sum.first + cost.first, sum.second + cost.second};
    }
  }

  const Metrics& metrics_;
  std::vector<Tally> tallies_;
};

}  // namespace

void name_causes_of_failures(const Scenario& scenario, Evaluation& evaluation) {
  std::vector<Verdict*> failures;
  for (Verdict& verdict : evaluation.verdicts) {
    if (may_be_down_to_waiting(verdict)) failures.push_back(&verdict);
  }
  if (failures.empty()) return;
  FailureObserver observer{failures, evaluation.metrics};
  simulate(scenario, {.observers = {&observer}});
  observer.name_causes(*scenario.workload);
}

}  // namespace fairway
