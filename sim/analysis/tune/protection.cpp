#include "sim/analysis/tune/protection.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scheduler/config/queues/queue_path.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/io/text/figures.h"

namespace fairway {
namespace {

/// "Clearly worse". The last is for apps that never finish, such as streams.
constexpr const char* kUsualRules[] = {"* wait-p95 +25% +2m", "* run-time-mean +25% +2m", "* pending-mean +100% +10m"};
/// A smaller cost is not worth a word.
constexpr double kNoticeablePart = 0.05;
constexpr double kNoticeableTime = 10'000;

bool has_target(const std::string& leaf, const Scenario& scenario) {
  return std::ranges::any_of(scenario.expectations, [&](const Expectation& target) {
    if (target.subject != SubjectKind::kQueue || !target.measure.info->is_cost()) return false;
    return names_queue(target.name, leaf);
  });
}

/// For each queue, by `QueueId`, whether each of its apps has a target, as an app or through its user.
std::vector<bool> queues_with_a_target_for_each_app(const Scenario& scenario, const Metrics& today) {
  std::set<std::uint32_t> apps;
  std::set<std::string> users;
  for (const Expectation& target : scenario.expectations) {
    if (!target.measure.info->is_cost()) continue;
    if (target.subject == SubjectKind::kUser) users.insert(target.name);
    if (target.subject != SubjectKind::kApp) continue;
    if (const auto app = scenario.workload->find(target.name)) apps.insert(*app);
  }
  std::vector<bool> is_covered(today.queues.size(), true);
  for (std::uint32_t index = 0; index < today.apps.size(); ++index) {
    const AppMetrics& app = today.apps[index];
    if (app.queue == kNoId || apps.contains(index) || users.contains(today.users[app.user].name)) continue;
    is_covered[app.queue] = false;
  }
  return is_covered;
}

std::string describe_cost(const Measure& measure, const Change& change) {
  return fmt::format("{} {} -> {}", measure.key(), measure.describe(change.before), measure.describe(change.after));
}

bool rule_names(const Gate& rule, std::string_view path) {
  for (; !path.empty(); path = parent_of(path)) {
    if (rule.of().name == "*" || names_queue(rule.of().name, path)) return true;
  }
  return false;
}

}  // namespace

Protection::Protection(const Scenario& scenario, const Metrics& today, const std::vector<std::string>& allowed) {
  const std::vector<bool> is_covered = queues_with_a_target_for_each_app(scenario, today);
  std::set<std::string> targeted;
  for (std::size_t id = 0; id < today.queues.size(); ++id) {
    const QueueMetrics& queue = today.queues[id];
    if (!queue.is_leaf || queue.apps == 0) continue;
    queues_.push_back({queue.name});
    if (is_covered[id] || has_target(queue.name, scenario)) targeted.insert(queue.name);
  }
  for (const std::string& text : allowed) {
    const Gate rule{text, "--allow"};
    const Measure measure = rule.of().measure.as_taken_of(SubjectKind::kQueue);
    bool is_used = false;
    for (Guarded& queue : queues_) {
      if (!rule_names(rule, queue.path) || std::ranges::count(measures_, measure) == 0) continue;
      is_used = true;
      queue.rules.push_back(rule);
      queue.guards_apps = queue.guards_apps && measure.info->name != "unfinished";
    }
    if (!is_used)
      throw InputError{
          {"--allow"}, quote(text) + " is not about a queue that has apps", "Write it as 'root.batch wait-p95 +30m'."};
  }
  for (Guarded& queue : queues_) {
    if (!queue.rules.empty() || targeted.contains(queue.path)) continue;
    for (const char* rule : kUsualRules) queue.rules.emplace_back(rule);
  }
}

std::vector<Harm> Protection::harms(const TrialRun& today, const TrialRun& tried) const {
  std::vector<Harm> all;
  all.reserve(queues_.size());
  for (const Guarded& queue : queues_) all.push_back(harm_to(queue, today, tried));
  std::vector<std::int64_t> unserved(queues_.size());
  for (const auto& [app, shortfall] : tried.unserved) {
    const auto before = today.unserved.find(app);
    if (all.empty() || (before != today.unserved.end() && before->second >= shortfall)) continue;
    const auto path = tried.queue_of_unserved.find(app);
    const auto queue = path == tried.queue_of_unserved.end() ? queues_.end()
                                                             : std::ranges::find(queues_, path->second, &Guarded::path);
    ++unserved[queue == queues_.end() ? 0 : queue - queues_.begin()];
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (unserved[index] == 0) continue;
    const auto apps = static_cast<double>(unserved[index]);
    all[index] = {std::max(all[index].size, apps / (apps + 1)), all[index].is_allowed && !queues_[index].guards_apps,
                  count_of(unserved[index], "app") + " refused, starved or left short"};
  }
  return all;
}

Harm Protection::harm_to(const Guarded& queue, const TrialRun& today, const TrialRun& tried) const {
  const auto before = today.queues.find(queue.path);
  const auto after = tried.queues.find(queue.path);
  Harm worst;
  if (before == today.queues.end() || after == tried.queues.end()) return worst;
  const auto change_in = [&](const Measure& measure) {
    const auto place = static_cast<std::size_t>(std::ranges::find(measures_, measure.as_taken_of(SubjectKind::kQueue)) -
                                                measures_.begin());
    return Change{measure, before->second[place], after->second[place]};
  };
  const auto weigh = [&](const Measure& measure, const Gate* rule) {
    const Change change = change_in(measure);
    if (change.before < 0 || change.after < 0) return;
    const double move = std::abs(change.after - change.before);
    const double size = move / std::max({change.before, change.after, 1e-9});
    const bool is_allowed = rule == nullptr || !rule->is_passed_by(change);
    if (is_allowed &&
        (rule != nullptr || change.after < change.before || size < kNoticeablePart || move < kNoticeableTime))
      return;
    if (std::pair{!is_allowed, size} <= std::pair{!worst.is_allowed, worst.size}) return;
    worst = {size, is_allowed, describe_cost(measure, change)};
  };
  for (const Gate& rule : queue.rules) weigh(rule.of().measure, &rule);
  for (const char* key : {"wait-p95", "run-time-mean"}) weigh(Measure::named(key), nullptr);
  if (!worst.text.empty()) return worst;
  // Work that is done again may delay nobody. It is then told, and has no weight in the search.
  const Measure lost = Measure::named("lost-work");
  const Change redone = change_in(lost);
  if (redone.after - redone.before > std::max(kNoticeableTime, kNoticeablePart * redone.after))
    worst.text = describe_cost(lost, redone);
  return worst;
}

}  // namespace fairway
