#include <algorithm>
#include <cmath>

#include "sim/analysis/diff/run_figures.h"
#include "sim/io/documents/json_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kWhat = "a saved run";
constexpr int kFormatVersion = 1;
constexpr const char* kSaveAgain = "Save it with 'fairway run SCENARIO --json', for one scenario.";

std::int64_t count_in(const YamlNode& map, std::string_view key) { return map.require(key, kWhat).whole(0, kForever); }

/// Null is a time that never came.
Millis time_in(const YamlNode& map, std::string_view key) {
  const bool is_null = map.find(key) == nullptr && std::ranges::count(map.fields, key, &YamlField::key) > 0;
  return is_null ? kForever : count_in(map, key);
}

const YamlNode& part_of(const YamlNode& map, std::string_view key) { return *map.require(key, kWhat).value; }

Distribution read_distribution(const YamlNode& map) {
  const std::int64_t count = count_in(map, "count");
  if (count == 0) return {};
  return {count, time_in(map, "mean"), time_in(map, "p50"), time_in(map, "p95"), time_in(map, "max")};
}

/// The first release saved no `measures`. These are the ones that its other fields give exactly.
bool is_in_every_saved_run(const Measure& measure) {
  constexpr std::string_view kNames[] = {"wait",  "admission",   "pending",   "run-time",   "end",
                                         "share", "preemptions", "lost-work", "unfinished", "deadlines-missed"};
  return std::ranges::count(kNames, measure.info->name) > 0;
}

/// Lays the subject's `measures` over the values that its other fields gave.
SubjectFigures with_measures(SubjectFigures figures, const YamlNode& map, const MeasureLists& measures, SavedRun& run) {
  const YamlField* saved = map.find("measures");
  auto value = figures.values.begin();
  for (const Measure& measure : measures.of(figures.kind)) {
    const std::string key = measure.key();
    const bool is_given =
        is_in_every_saved_run(measure) && (figures.kind != SubjectKind::kApp || !measure.info->is_use());
    if (!is_given) *value = NAN;
    if (!is_given && saved == nullptr) run.lacks.emplace(figures.kind, key);
    if (!is_given && saved != nullptr) {
      const auto field = std::ranges::find(saved->fields(), key, &YamlField::key);
      if (field != saved->fields().end()) *value = field->value->is_null() ? kEndless : field->number();
    }
    ++value;
  }
  return figures;
}

GroupMetrics read_group(const YamlNode& map) {
  GroupMetrics group{.apps = count_in(map, "apps"),
                     .deadlines_missed = count_in(map, "deadlines_missed"),
                     .end = time_in(map, "end_ms"),
                     .wait = read_distribution(part_of(map, "wait_ms")),
                     .admission = read_distribution(part_of(map, "admission_ms")),
                     .pending = read_distribution(part_of(map, "pending_ms")),
                     .run_time = read_distribution(part_of(map, "run_ms")),
                     .use = {.dominant_share = part_of(map, "use").require("dominant_share", kWhat).number()},
                     .preempted = {count_in(map, "preemptions"), count_in(map, "lost_work_ms")}};
  group.outcomes[static_cast<std::size_t>(AppOutcome::kFinished)] = count_in(part_of(map, "outcomes"), "finished");
  return group;
}

SubjectFigures read_app(const YamlNode& map, const std::vector<Measure>& measures) {
  const YamlField& outcome = map.require("outcome", kWhat);
  const auto* known = std::ranges::find(kAppOutcomes, outcome.text(), [](AppOutcome each) { return name_of(each); });
  if (known == kAppOutcomes.end()) outcome.fail_expecting("an app's outcome");
  const Millis submitted = time_in(map, "submit_ms");
  const AppMetrics app{.submitted = submitted,
                       .started = time_in(map, "start_ms"),
                       .first_task = std::min(submitted + time_in(map, "wait_ms"), kForever),
                       .ended = time_in(map, "end_ms"),
                       .pending = time_in(map, "pending_ms"),
                       .lost_work_ms = count_in(map, "lost_work_ms"),
                       .preemptions = static_cast<std::uint32_t>(count_in(map, "preemptions")),
                       .outcome = *known,
                       .missed_deadline = map.require("deadline_missed", kWhat).flag()};
  const YamlField* queue = map.find("queue");
  return {SubjectKind::kApp, std::string{map.require("app", kWhat).text()}, values_of_app(measures, {.apps = {app}}, 0),
          std::string{queue == nullptr ? "" : queue->text()}, std::string{outcome.text()}};
}

void check_document(const YamlNode& document) {
  const YamlField& version = document.require("format_version", kWhat);
  if (version.number() != kFormatVersion) version.fail_expecting("1", "A later format needs a newer Fairway.");
  if (document.find("runs") != nullptr) document.fail("this holds the runs of several scenarios", kSaveAgain);
  if (document.find("cluster") == nullptr) document.fail("this is not the result of a run", kSaveAgain);
}

}  // namespace

bool looks_like_saved_run(std::string_view head) {
  // A tool that sorts keys puts the apps first.
  return looks_like_json(head) && (head.find("\"format_version\"") != std::string_view::npos ||
                                   head.find("\"admission_ms\"") != std::string_view::npos);
}

SavedRun read_saved_run(InputFile& file, const MeasureLists& measures) {
  SavedRun run;
  const auto add = [&](SubjectKind kind, const YamlNode& map) {
    if (measures.of(kind).empty()) return;
    const std::string_view name = kind == SubjectKind::kCluster ? "cluster" : map.require(name_of(kind), kWhat).text();
    SubjectFigures figures =
        kind == SubjectKind::kApp
            ? read_app(map, measures.of(kind))
            : SubjectFigures{kind, std::string{name}, values_of(measures.of(kind), read_group(map), {})};
    run.figures.push_back(with_measures(std::move(figures), map, measures, run));
  };
  int documents = 0;
  // Items come before their document, whose version may be why they cannot be read.
  std::optional<Diagnostic> bad_item;
  const auto read_item = [&](std::string_view list, const YamlNode& item) {
    try {
      for (const SubjectKind kind : kSubjectKinds) {
        if (list == std::string{name_of(kind)} + "s") add(kind, item);
      }
    } catch (const InputError& error) {
      if (!bad_item) bad_item = error.diagnostic();
    }
  };
  const auto read_document = [&](const YamlNode& document) {
    if (++documents > 1) document.fail("a second run starts here", kSaveAgain);
    check_document(document);
    if (bad_item) throw InputError{*bad_item};
    run.warmup = count_in(document, "warmup_ms");
    add(SubjectKind::kCluster, part_of(document, "cluster"));
    const YamlField* settings = document.find("settings");
    if (settings == nullptr) return;
    RunSettings& read = run.settings.emplace();
    for (const YamlField& field : settings->fields()) read[std::string{field.key}] = field.text();
  };
  JsonReader{read_document, {"queues", "users", "apps", "runs"}, read_item}.read(file);
  if (documents == 0) file.fail("this is not the result of a run", kSaveAgain);
  return run;
}

}  // namespace fairway
