#include "sim/analysis/measures/verdict.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "scheduler/base/quantities.h"
#include "scheduler/base/spelling.h"
#include "sim/analysis/measures/group_statistics.h"
#include "sim/analysis/measures/queue_names.h"

namespace fairway {
namespace {

/// Shares and hours are sums of many products, so one that should equal its bound may differ in the last digits.
constexpr double kTolerance = 1e-9;

[[noreturn]] void refuse(const Expectation& expectation, const std::string& cause, std::string fix = {}) {
  throw InputError{expectation.origin, "this expectation matches nothing: " + cause, std::move(fix)};
}

[[noreturn]] void refuse_name(const Expectation& expectation, const std::vector<std::string>& known) {
  const std::optional<std::string> nearest = nearest_word(expectation.name, known);
  refuse(expectation, "there is no " + std::string{name_of(expectation.subject)} + " '" + expectation.name + "'",
         nearest ? "did you mean '" + *nearest + "'?" : "");
}

class SubjectFinder {
 public:
  SubjectFinder(const Workload& workload, const Metrics& metrics) : workload_{workload}, metrics_{metrics} {
    for (const QueueMetrics& queue : metrics.queues) {
      for (const std::string_view name : names_of_queue(queue.name)) queues_[name].push_back(&queue);
    }
    for (const GroupMetrics& user : metrics.users) users_[user.name] = &user;
  }

  [[nodiscard]] GroupMetrics find(const Expectation& expectation) const {
    if (expectation.subject == SubjectKind::kQueue) return *find_queue(expectation);
    if (expectation.subject == SubjectKind::kUser) return *find_in(users_, expectation);
    return expectation.subject == SubjectKind::kApp ? find_app(expectation) : metrics_.cluster;
  }

 private:
  template <class Found>
  static const Found& find_in(const std::map<std::string_view, Found>& by_name, const Expectation& expectation) {
    if (const auto found = by_name.find(expectation.name); found != by_name.end()) return found->second;
    std::vector<std::string> known;
    known.reserve(by_name.size());
    for (const auto& entry : by_name) known.emplace_back(entry.first);
    refuse_name(expectation, known);
  }

  [[nodiscard]] const GroupMetrics* find_queue(const Expectation& expectation) const {
    const std::vector<const GroupMetrics*>& found = find_in(queues_, expectation);
    if (found.front()->name == found.back()->name) return found.back();
    throw InputError{expectation.origin,
                     "queue '" + expectation.name + "' may be " + found.front()->name + " or " + found.back()->name,
                     "give the full path"};
  }

  [[nodiscard]] GroupMetrics find_app(const Expectation& expectation) const {
    if (const auto index = workload_.find(expectation.name)) return group_of_one(metrics_, *index);
    std::vector<std::string> known;
    for (std::uint32_t app = 0; app < workload_.size(); ++app) known.push_back(workload_.app(app).submission.name);
    refuse_name(expectation, known);
  }

  const Workload& workload_;
  const Metrics& metrics_;
  std::map<std::string_view, std::vector<const GroupMetrics*>> queues_;
  std::map<std::string_view, const GroupMetrics*> users_;
};

/// As if the run had been that one moment.
ResourceUse use_at(const UsageSample& sample) {
  ResourceUse use{.peak = sample.held, .dominant_share = dominant_share(sample.held, sample.total)};
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    use.mean[type] = static_cast<double>(sample.held[type]);
    if (sample.total[type] > 0) use.utilisation[type] = use.mean[type] / static_cast<double>(sample.total[type]);
  }
  return use;
}

/// For a measure that the run has no value of.
double stand_in(const Expectation& expectation, const GroupMetrics& group) {
  const std::string_view name = expectation.measure.info->name;
  if (name == "cost") refuse(expectation, "the scenario has no prices", "add 'prices: {vcores: 0.04}'");
  if (name == "run-time" && group.wait.count > 0) return kEndless;  // None of its apps finished.
  if (!expectation.can_fail()) return NAN;
  if (expectation.measure.info->variants != MeasureInfo::Variants::kStatistic) {
    refuse(expectation, group.apps == 0 ? group.name + " has no apps" : "the run has no " + expectation.key);
  }
  refuse(expectation, "no app of " + group.name + " was submitted in the time that is measured");
}

double miss_of(double got, double min, double max) {
  const double bound = std::min(std::max(got, min), max);
  const double distance = std::abs(got - bound);
  return distance <= kTolerance ? 0 : distance / std::max(got, bound);
}

Verdict judge_one(const Expectation& expectation, const GroupMetrics& group, const Metrics& metrics) {
  if (group.apps == 0 && expectation.is_of_every_app) refuse(expectation, group.name + " has no apps");
  double got = expectation.measure.of(group, metrics);
  if (std::isnan(got)) got = stand_in(expectation, group);
  if (std::isnan(got)) return {expectation, got, 0, group.outcomes};
  const double min = expectation.is_of_every_app ? static_cast<double>(group.apps) : expectation.min.value_or(0);
  return {expectation, got, miss_of(got, min, expectation.max.value_or(HUGE_VAL)), group.outcomes};
}

}  // namespace

std::vector<Verdict> judge(const Scenario& scenario, const Metrics& metrics, const std::vector<UsageSample>& samples) {
  if (scenario.expectations.empty()) return {};
  const SubjectFinder subjects{*scenario.workload, metrics};
  std::vector<Verdict> verdicts;
  for (const Expectation& expectation : scenario.expectations) {
    GroupMetrics group = subjects.find(expectation);
    if (expectation.at && *expectation.at > scenario.until) {
      refuse(expectation, "the run stops at " + spell_time(scenario.until) + ", before " + spell_time(*expectation.at),
             "raise until:, or lower at:");
    }
    if (expectation.at) group.use = use_at(samples[verdicts.size()]);
    verdicts.push_back(judge_one(expectation, group, metrics));
  }
  return verdicts;
}

double measured(const Expectation& expectation, const Workload& workload, const Metrics& metrics) {
  return judge_one(expectation, SubjectFinder{workload, metrics}.find(expectation), metrics).got;
}

bool needs_use_by_user_and_app(const Expectation& expectation) {
  return !expectation.at && expectation.subject >= SubjectKind::kUser && expectation.measure.info->is_use();
}

}  // namespace fairway
