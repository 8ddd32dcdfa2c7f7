#include "sim/scenario/reading/app_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "sim/scenario/reading/network_keys.h"
#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kAppKeys[] = {"name",       "queue",          "user",          "submit",    "stages",
                                         "am",         "priority",       "label",         "after",     "every",
                                         "times",      "deadline",       "running",       "gang",      "min-available",
                                         "rendezvous", "checkpoint",     "restart-cost",  "framework", "recorded",
                                         "port",       "require-within", "prefer-within", "slowdown"};
constexpr std::string_view kMasterKeys[] = {"memory",  "vcores",    "gpus",   "resources", "label",
                                            "startup", "heartbeat", "linger", "duration",  "keep-containers"};
constexpr std::string_view kRecordedKeys[] = {"start", "end"};
constexpr std::string_view kFrameworks[] = {"pytorch", "tensorflow", "mpi"};

void read_master(const YamlField* field, SizeReader& sizes, AppSpec& app) {
  if (field != nullptr && field->value->is_scalar()) {
    if (field->text() == "none" || field->text() == "None" || field->text() == "NONE") return;
    field->fail_expecting("'none' or a map, as in {memory: 2Gi}");
  }
  static constexpr YamlNode kNoKeys;
  const YamlNode& map = field == nullptr ? kNoKeys : *field->value;
  map.check_keys("a master", kMasterKeys);
  app.submission.master = Request{.size = sizes.read(map), .priority = 0, .label = read_label(map)};
  if (const auto* startup = map.find("startup")) app.master_startup = startup->finite_time();
  if (const auto* heartbeat = map.find("heartbeat")) app.master_heartbeat = heartbeat->finite_time();
  if (const auto* linger = map.find("linger")) app.master_linger = linger->time();
  if (const auto* duration = map.find("duration")) app.master_duration = duration->time();
  if (const auto* keeps = map.find("keep-containers")) app.submission.keeps_containers = keeps->flag();
}

/// The members of a gang are the tasks of the stages that wait for no other.
int read_gang_size(const YamlNode& map, const std::vector<StageSpec>& stages) {
  const YamlField* gang = map.find("gang");
  const YamlField* least = map.find("min-available");
  if (gang != nullptr && !gang->flag() && least != nullptr) {
    least->fail("'min-available' is for a gang", "Remove it, or set 'gang: true'.");
  }
  if (least == nullptr && (gang == nullptr || !gang->flag())) return 0;

  std::int64_t members = 0;
  for (const StageSpec& stage : stages) {
    if (!stage.after.empty()) continue;
    members += stage.elastic && least == nullptr ? std::max(stage.elastic->min_count, 1) : stage.count;
  }
  if (members == 0 || members > kMostTasksPerStage) {
    map.fail(fmt::format("a gang must have from 1 to {} tasks, not {}", kMostTasksPerStage, members));
  }
  return static_cast<int>(least == nullptr ? members : least->whole(1, members));
}

void read_training(const YamlNode& map, AppSpec& app) {
  app.submission.gang_size = read_gang_size(map, app.stages);
  if (const auto* field = map.find("rendezvous")) app.rendezvous = field->flag();
  read_network_keys(map, app);
  if (const auto* field = map.find("checkpoint")) app.checkpoint = field->finite_time();
  if (const auto* field = map.find("restart-cost")) app.restart_cost = field->finite_time();
  if (const auto* field = map.find("framework")) app.framework = field->one_of(kFrameworks);
  if (const auto* field = map.find("port")) app.port = static_cast<int>(field->whole(1, kLastPort));
}

RecordedTimes read_recorded(const YamlNode& map) {
  map.check_keys("'recorded'", kRecordedKeys);
  RecordedTimes times;
  if (const auto* field = map.find("start")) times.start = field->finite_time();
  if (const auto* field = map.find("end")) {
    times.end = field->finite_time();
    if (times.end < times.start) field->fail("the recorded end is before the recorded start");
  }
  return times;
}

std::optional<Recurrence> read_recurrence(const YamlNode& map) {
  const YamlField* every = map.find("every");
  const YamlField* times = map.find("times");
  if (every == nullptr) {
    if (times != nullptr) times->fail("'times' needs 'every'", "Add the time between submissions, as in 'every: 1h'.");
    return std::nullopt;
  }
  Recurrence recurrence{every->finite_time()};
  if (recurrence.every == 0) every->fail_expecting("at least 1ms");
  if (times != nullptr) recurrence.times = times->whole(1, kMostApps);
  return recurrence;
}

}  // namespace

WrittenApp read_app(const YamlNode& map, SizeReader& sizes) {
  map.check_keys("an app", kAppKeys);
  WrittenApp written;
  AppSpec& app = written.spec;
  Submission& submission = app.submission;
  app.line = map.line;
  submission.name = map.require("name", "an app").name();
  if (const auto* field = map.find("queue")) submission.queue = field->name();
  if (const auto* field = map.find("user")) submission.user = field->name();
  if (const auto* field = map.find("submit")) app.submit = field->finite_time();
  if (const auto* field = map.find("priority")) {
    submission.priority = field->whole(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
  }
  submission.label = read_label(map);
  read_master(map.find("am"), sizes, app);
  if (const auto* field = map.find("stages")) app.stages = read_stages(*field, sizes);

  read_training(map, app);
  if (const auto* field = map.find("recorded")) app.recorded = read_recorded(*field->value);
  if (const auto* field = map.find("deadline")) app.deadline = field->finite_time();
  if (const auto* field = map.find("after")) written.after = field->names();
  written.recurrence = read_recurrence(map);
  if (const auto* field = map.find("running")) {
    app.running = field->flag();
    if (app.running && (app.submit != 0 || !written.after.empty())) {
      field->fail("an app that is running at time 0 cannot have a later 'submit' or an 'after'", "Remove one of them.");
    }
  }
  return written;
}

}  // namespace fairway
