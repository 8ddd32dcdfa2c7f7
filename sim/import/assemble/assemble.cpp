#include <fmt/format.h>

#include <algorithm>

#include "scheduler/config/releases/configured_scheduling.h"
#include "scheduler/policies.h"
#include "sim/import/assemble/admission.h"
#include "sim/import/assemble/anonymiser.h"
#include "sim/import/assemble/cluster_choice.h"
#include "sim/import/assemble/config_choice.h"
#include "sim/import/import.h"
#include "sim/io/text/dates.h"
#include "sim/scenario/reading/size_reader.h"

namespace fairway {
namespace {

constexpr std::size_t kMostFilesNamed = 12;

bool lacks_root(const std::string& queue) {
  return queue.find('.') != std::string::npos && !queue.starts_with("root.");
}

/// Up to whole vcores and GPUs, which stay counted in thousandths.
std::shared_ptr<PackedWorkload> without_fractions(const Workload& apps, ImportNotes& notes) {
  auto rounded = std::make_shared<PackedWorkload>();
  for (std::uint32_t index = 0; index < apps.size(); ++index) {
    AppSpec app = apps.app(index);
    bool changed = false;
    for (StageSpec& stage : app.stages) {
      Resources& size = stage.request.size;
      const Resources asked = size;
      to_whole_units(size);
      for (const std::size_t type : {kVcores, kGpus}) size[type] *= ResourceTypes::kFractionScale;
      changed = changed || size != asked;
    }
    if (changed) notes.assumed("app", "with fractions of a vcore or GPU: rounded up, as YARN needs");
    rounded->add(app);
  }
  return rounded;
}

std::vector<std::string> comments_on(const Findings& findings, std::optional<Millis> date, std::string_view command) {
  if (findings.options.anonymise) return {fmt::format("Made by fairway {}, and anonymised.", command)};
  std::vector<std::string> comments{
      fmt::format("Made by fairway {}{}", command, findings.files.empty() ? "." : " from:")};
  for (std::size_t index = 0; index < std::min(findings.files.size(), kMostFilesNamed); ++index) {
    comments.push_back("  " + findings.files[index]);
  }
  if (findings.files.size() > kMostFilesNamed)
    comments.push_back(fmt::format("  and {} more", findings.files.size() - kMostFilesNamed));
  if (date) comments.push_back(fmt::format("Time 0 is {}.", spell_date(*date)));
  for (const ImportNotes::Note& note : findings.notes.all()) {
    if (note.kind == ImportNotes::Kind::kAssumed) comments.push_back("Assumed: " + note.sentence());
  }
  return comments;
}

void refuse_nothing(const Findings& findings) {
  if (findings.apps.size() > 0 || !findings.nodes.empty() || !findings.node_history.empty() ||
      !findings.guessed_nodes.empty() || !merged_settings(findings).entries().empty()) {
    return;
  }
  std::string skipped;
  for (const ImportNotes::Note& note : findings.notes.all()) {
    if (note.kind == ImportNotes::Kind::kSkipped)
      skipped += fmt::format("{}Skipped {}.", skipped.empty() ? "" : " ", note.sentence());
  }
  throw InputError{{findings.files.size() == 1 ? findings.files.front() : ""},
                   "found no apps, nodes or scheduler settings",
                   skipped};
}

/// Without any word of the release or the mode, the scenario keeps its defaults.
void choose_release(Findings& findings, const Properties& properties, ScenarioDraft& draft) {
  Scenario& scenario = draft.scenario;
  if (!policy_named(scenario.policy).has_heartbeats) return;
  const Warn note = [&](const Diagnostic& warning) { findings.notes.assumed(warning.cause); };
  const std::string& given = findings.options.release;
  const std::string& version = given.empty() ? findings.version : given;
  try {
    if (!version.empty()) scenario.release = Release::named(version, {"--release"}, note);
    draft.names_release = !version.empty();
  } catch (const InputError& error) {
    if (!given.empty()) throw;
    note(error.diagnostic());
  }
  const bool is_configured = properties.find(kAsyncKey) != nullptr || properties.find(kMultiNodeKey) != nullptr;
  if (is_configured || draft.names_release) scenario.scheduling = configured_scheduling(properties, scenario.release);
  if (!is_configured) scenario.scheduling = findings.scheduling.value_or(scenario.scheduling);
}

/// A queue's path works only from its root, so "eng.etl" becomes "root.eng.etl".
std::shared_ptr<PackedWorkload> with_rooted_queues(const Workload& apps) {
  auto rooted = std::make_shared<PackedWorkload>();
  for (std::uint32_t index = 0; index < apps.size(); ++index) {
    AppSpec app = apps.app(index);
    if (lacks_root(app.submission.queue)) app.submission.queue.insert(0, "root.");
    rooted->add(app);
  }
  return rooted;
}

}  // namespace

ImportedScenario assemble(Findings& findings, std::string_view command) {
  refuse_nothing(findings);
  ImportedScenario result;
  Scenario& scenario = result.draft.scenario;
  scenario.types = findings.types;
  scenario.policy = findings.options.policy.empty() ? findings.policy : findings.options.policy;
  if (scenario.policy == findings.policy) scenario.placement = findings.placement;
  scenario.heartbeat_ms = findings.heartbeat_ms;
  scenario.heartbeat_seed = findings.heartbeat_seed;

  Selection selection = select_apps(findings);
  Demand demand{*selection.apps};
  if (demand.has_fractions && !policy_named(scenario.policy, {"--policy"}).has_fractions) {
    selection.apps = without_fractions(*selection.apps, findings.notes);
    demand = Demand{*selection.apps};
  }
  if (std::ranges::any_of(demand.queues, [](const auto& queue) { return lacks_root(queue.first); })) {
    selection.apps = with_rooted_queues(*selection.apps);
    demand = Demand{*selection.apps};
  }
  scenario.workload = selection.apps;
  // An assumed cluster suits the workload as it was, or --scale would not change the load.
  for (double& amount : demand.peak) amount /= findings.options.scale;
  choose_cluster(findings, selection, demand, scenario);
  const Properties properties = choose_config(findings, demand, scenario);
  share_labels(demand, properties, findings, scenario);
  choose_release(findings, properties, result.draft);
  if (!findings.options.anonymise) scenario.groups = findings.groups;
  result.draft.config = QueueOutline::of(properties);
  result.from_totals = std::move(selection.from_totals);

  if (findings.options.anonymise) anonymise(result.draft, findings.notes);
  if (selection.origin >= kEarliestDate) result.date = selection.origin;
  result.draft.comments = comments_on(findings, result.date, command);
  result.tasks = demand.tasks;
  result.last_submit = demand.last_submit;
  return result;
}

}  // namespace fairway
