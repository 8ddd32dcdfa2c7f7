#include "sim/analysis/experiment/evaluation.h"

#include <algorithm>

#include "scheduler/base/quantities.h"

namespace fairway {

std::size_t Evaluation::failures() const {
  return std::count_if(verdicts.begin(), verdicts.end(), [](const Verdict& verdict) { return !verdict.passed(); });
}

Evaluation evaluate(const Scenario& scenario, RunOptions run, MetricsOptions measuring) {
  const std::vector<Expectation>& expectations = scenario.expectations;
  measuring.use_by_user_and_app |= std::any_of(expectations.begin(), expectations.end(), needs_use_by_user_and_app);
  MetricsCollector collector{measuring};
  UsageSampler sampler{expectations};
  run.observers.push_back(&collector);
  if (sampler.has_work()) run.observers.push_back(&sampler);

  Evaluation evaluation{.result = simulate(scenario, run)};
  if (evaluation.result.ending == Ending::kStopped) return evaluation;
  evaluation.metrics = collector.finish(scenario, evaluation.result);
  if (measuring.warmup > 0 && measuring.warmup >= evaluation.result.end) {
    throw InputError{{scenario.file},
                     "the run ended at " + spell_time(evaluation.result.end) + ", within the warm-up of " +
                         spell_time(measuring.warmup) + ", so nothing was measured",
                     "shorten --warmup"};
  }
  evaluation.verdicts = judge(scenario, evaluation.metrics, sampler.samples());
  return evaluation;
}

}  // namespace fairway
