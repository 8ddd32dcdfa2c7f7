#include <algorithm>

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

std::vector<double> read_group(const YamlNode& map) {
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
  return measure_group(group);
}

SubjectFigures read_app(const YamlNode& map) {
  const YamlField& outcome = map.require("outcome", kWhat);
  const auto* known = std::ranges::find(kAppOutcomes, outcome.text(), [](AppOutcome each) { return name_of(each); });
  if (known == kAppOutcomes.end()) outcome.fail_expecting("an app's outcome");
  const Millis submitted = time_in(map, "submit_ms");
  const AppMetrics app{.submitted = submitted,
                       .started = time_in(map, "start_ms"),
                       .first_task = std::min(submitted + time_in(map, "wait_ms"), kForever),
                       .ended = time_in(map, "end_ms"),
                       .pending = time_in(map, "pending_ms"),
                       .preemptions = static_cast<std::uint32_t>(count_in(map, "preemptions")),
                       .outcome = *known};
  const YamlField* queue = map.find("queue");
  return {SubjectKind::kApp, std::string{map.require("app", kWhat).text()}, measure_app(app),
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

SavedRun read_saved_run(InputFile& file) {
  SavedRun run;
  int documents = 0;
  // Items come before their document, whose version may be why they cannot be read.
  std::optional<Diagnostic> bad_item;
  const auto read_item = [&](std::string_view list, const YamlNode& item) {
    try {
      if (list == "apps") run.figures.push_back(read_app(item));
      if (list != "queues") return;
      run.figures.push_back({SubjectKind::kQueue, std::string{item.require("queue", kWhat).text()}, read_group(item)});
    } catch (const InputError& error) {
      if (!bad_item) bad_item = error.diagnostic();
    }
  };
  const auto read_document = [&](const YamlNode& document) {
    if (++documents > 1) document.fail("a second run starts here", kSaveAgain);
    check_document(document);
    if (bad_item) throw InputError{*bad_item};
    run.warmup = count_in(document, "warmup_ms");
    run.figures.push_back({SubjectKind::kCluster, "cluster", read_group(part_of(document, "cluster"))});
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
