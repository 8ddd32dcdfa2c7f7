#include "sim/report/html/html_account.h"

#include <fmt/format.h>

#include <sstream>

#include "scheduler/policies.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/text/figures.h"
#include "sim/report/html/html_list.h"
#include "sim/report/render/cells.h"
#include "sim/report/render/shortened.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

using AccountJson = nlohmann::ordered_json;

constexpr std::size_t kLongestSentence = 600;
constexpr std::size_t kMostAppsOfFinding = 8;

class FindingWriter {
 public:
  FindingWriter(const RunAccount& run, const CauseTotals& causes)
      : run_{run}, metrics_{run.evaluation.metrics}, causes_{causes} {}

  [[nodiscard]] AccountJson of_verdict(const Verdict& verdict) const {
    const VerdictText text{verdict, metrics_.types};
    const Expectation& expectation = verdict.expectation;
    AccountJson finding{
        {"text",
         shortened(fmt::format("An expectation failed, for {}: {}.", text.title, text.comparison()), kLongestSentence)},
        {"details", AccountJson::array()}};
    if (verdict.main_cause) finding["details"].push_back({{"text", meaning_of(*verdict.main_cause)}});
    const std::vector<QueueId> queues = queues_named(expectation.name, metrics_.queues);
    if (expectation.subject == SubjectKind::kQueue && !queues.empty()) {
      finding["details"].push_back({{"name", shortened(metrics_.queues[queues.front()].name)},
                                    {"link", link_to_queue(shortened(metrics_.queues[queues.front()].name))}});
    }
    if (const std::optional<std::uint32_t> app = app_concerned(expectation, queues))
      finding["details"].push_back(of_app(*app));
    return finding;
  }

  [[nodiscard]] AccountJson of_statement(const Statement& statement) const {
    AccountJson finding{{"text", shortened(statement.text, kLongestSentence)}, {"details", AccountJson::array()}};
    for (std::size_t place = 0; place < std::min(statement.apps.size(), kMostAppsOfFinding); ++place)
      finding["details"].push_back(of_app(statement.apps[place]));
    if (statement.apps.size() > kMostAppsOfFinding)
      finding["details"].push_back({{"text", fmt::format("And {} more.", statement.apps.size() - kMostAppsOfFinding)}});
    return finding;
  }

 private:
  /// The subject itself, or the one of its apps that was pending longest.
  [[nodiscard]] std::optional<std::uint32_t> app_concerned(const Expectation& expectation,
                                                           const std::vector<QueueId>& queues) const {
    if (expectation.subject == SubjectKind::kApp) return run_.scenario.workload->find(expectation.name);
    std::optional<std::uint32_t> worst;
    for (std::uint32_t index = 0; index < metrics_.apps.size(); ++index) {
      const AppMetrics& app = metrics_.apps[index];
      if (!app.was_submitted() || app.pending <= (worst ? metrics_.apps[*worst].pending : 0)) continue;
      bool is_covered =
          expectation.subject == SubjectKind::kCluster ||
          (expectation.subject == SubjectKind::kUser && metrics_.users[app.user].name == expectation.name);
      for (QueueId queue = app.queue; expectation.subject == SubjectKind::kQueue && queue != kNoId;
           queue = metrics_.queues[queue].parent) {
        is_covered = is_covered || std::ranges::count(queues, queue) > 0;
      }
      if (is_covered) worst = index;
    }
    return worst;
  }

  [[nodiscard]] std::string cause_of(std::uint32_t index, const AppSpec& spec) const {
    const AppMetrics& app = metrics_.apps[index];
    const auto setback = metrics_.setbacks.find(index);
    if (setback != metrics_.setbacks.end() && setback->second.cause)
      return fmt::format("{}: {}.", name_of(*setback->second.cause), setback->second.detail);
    const auto causes = causes_.of_app(index);
    const Millis held_back = std::min(app.submitted, metrics_.end) - spec.submit;
    if (held_back > app.pending)
      return fmt::format("It was held back for {} by its predecessors.", describe_time(held_back));
    if (causes.empty()) return "It never lacked a container.";
    return fmt::format("It was pending for {}, mostly on {}. {}", describe_time(app.pending),
                       name_of(causes.front().first), meaning_of(causes.front().first));
  }

  [[nodiscard]] AccountJson of_app(std::uint32_t index) const {
    const AppSpec spec = run_.scenario.workload->app(index);
    const AppMetrics& app = metrics_.apps[index];
    const std::string name = shortened(spec.submission.name);
    AccountJson detail{
        {"name", name}, {"link", link_to_app(name)}, {"text", shortened(cause_of(index, spec), kLongestSentence)}};
    if (!app.accepted) return detail;
    const std::string queue = shortened(metrics_.queues[app.queue].name);
    const Millis end = std::min(app.ended, metrics_.end);
    detail["span"] = fmt::format("{} from {} to {}", queue, describe_time(app.submitted), describe_time(end));
    detail["spanLink"] = link_to_span(queue, app.submitted, end);
    return detail;
  }

  const RunAccount& run_;
  const Metrics& metrics_;
  const CauseTotals& causes_;
};

}  // namespace

AccountJson page_account(const RunAccount& run, const CauseTotals& causes, std::size_t bytes) {
  const FindingWriter writer{run, causes};
  BoundedList findings{bytes / 5};
  BoundedList headline{bytes / 20};
  std::size_t all_findings = run.evaluation.failures();
  for (const Statement& statement : run.summary.headline) {
    all_findings += statement.is_trouble ? 1 : 0;
    statement.is_trouble ? findings.add(writer.of_statement(statement))
                         : headline.add(shortened(statement.text, kLongestSentence));
  }
  for (const Verdict& verdict : run.evaluation.verdicts) {
    if (!verdict.passed() && !findings.add(writer.of_verdict(verdict))) break;
  }
  BoundedList inputs{bytes / 20};
  const auto add_input = [&](const std::array<std::string, 2>& pair) { inputs.add(pair); };
  add_input({"Scenario", shortened(run.scenario.file, kLongestSentence)});
  if (!run.changes.empty()) add_input({"Changed by", shortened(run.changes, 4 * kLongestSentence)});
  const bool has_release = policy_named(run.scenario.policy).has_heartbeats;
  add_input({"Policy", run.scenario.policy +
                           (has_release ? fmt::format(", as Hadoop {} schedules by {}", run.scenario.release.name(),
                                                      name_of(run.scenario.scheduling))
                                        : "")});
  if (!run.scenario.apps_file.empty()) add_input({"Apps", shortened(run.scenario.apps_file, kLongestSentence)});
  if (!run.scenario.replay_check.empty())
    add_input({"Accuracy", shortened(run.scenario.replay_check, kLongestSentence)});
  for (const std::string& file : run.scenario.config_files) add_input({"Config", shortened(file, kLongestSentence)});
  BoundedList warnings{bytes / 10};
  for (const Diagnostic& warning : run.warnings) warnings.add(shortened(warning.text(), kLongestSentence));

  std::ostringstream html;
  const std::size_t share = bytes / 4 / (run.summary.sections.size() + 1);
  write_html(html, run.summary.expectations, share);
  for (const Section& section : run.summary.sections) write_html(html, section, share);
  return {{"findings", {{"all", all_findings}, {"rows", findings.items()}}},
          {"headline", headline.items()},
          {"inputs", inputs.items()},
          {"warnings", {{"all", run.warnings.size()}, {"rows", warnings.items()}}},
          {"html", html.str()}};
}

}  // namespace fairway
