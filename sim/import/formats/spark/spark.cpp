// Spark's event logs: a JSON object for each event.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "scheduler/base/quantities.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/formats/spark/spark_attempts.h"
#include "sim/import/formats/spark/spark_settings.h"
#include "sim/import/shaping/stage_shaping.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

constexpr std::size_t kMostStages = 2000;

/// One of Spark's stages, or several that overlapped.
struct BusyPeriod {
  Millis start = kForever;
  Millis end = 0;
  std::int64_t tasks = 0;
  Millis task_time = 0;
  Millis longest_task = 0;
  Millis pause = 0;  ///< The driver's own time before it.

  std::int64_t profile = 0;  ///< Of the stage that had most of the task time.

  void absorb(const BusyPeriod& other) {
    *this = {std::min(start, other.start),
             std::max(end, other.end),
             tasks + other.tasks,
             std::min(task_time + other.task_time, kLatestTime),
             std::max(longest_task, other.longest_task),
             pause + other.pause,
             other.task_time > task_time && tasks > 0 ? other.profile : profile};
  }
};

struct SparkApp {
  SparkSettings settings;
  std::map<std::int64_t, SparkSettings> profiles;
  std::int64_t attempt = 0;
  std::string id;
  std::string user;
  std::optional<Millis> start;
  std::optional<Millis> end;
  std::map<std::int64_t, BusyPeriod> stages;
  std::int64_t executors = 0;
  std::int64_t most_executors = 1;
  std::int64_t cores = 1;
};

std::vector<BusyPeriod> busy_periods(const SparkApp& spark, Millis start) {
  std::multimap<Millis, BusyPeriod> by_start;
  for (const auto& entry : spark.stages) {
    if (entry.second.tasks > 0) by_start.emplace(entry.second.start, entry.second);
  }
  std::vector<BusyPeriod> periods;
  const std::size_t together = by_start.size() / kMostStages + 1;
  std::size_t count = 0;
  for (auto [at, stage] : by_start) {
    const Millis free_from = periods.empty() ? start : periods.back().end;
    stage.pause = std::max<Millis>(0, at - free_from);
    if ((periods.empty() || at >= free_from) && count++ % together == 0) periods.push_back({.profile = stage.profile});
    periods.back().absorb(stage);
  }
  return periods;
}

StageSpec stage_for(const BusyPeriod& period, const SparkApp& spark) {
  const auto profile = spark.profiles.find(period.profile);
  const SparkSettings& settings = profile == spark.profiles.end() ? spark.settings : profile->second;
  const auto [request, slots] = settings.executor(spark.cores);
  const bool is_dynamic = lower_case(settings.text("spark.dynamicAllocation.enabled")) == "true";
  const std::int64_t limit = settings.count(
      is_dynamic ? "spark.dynamicAllocation.maxExecutors" : "spark.executor.instances", spark.most_executors);

  StageSpec stage;
  stage.request = request;
  stage.count = static_cast<int>(std::clamp<std::int64_t>(limit, 1, kMostTasksPerStage));
  ElasticSpec& elastic = stage.elastic.emplace();
  elastic.min_count = stage.count;
  if (is_dynamic) {
    elastic.min_count = static_cast<int>(
        std::min<std::int64_t>(stage.count, settings.count("spark.dynamicAllocation.minExecutors", 0)));
    elastic.idle_timeout = settings.time("spark.dynamicAllocation.executorIdleTimeout", elastic.idle_timeout);
  }
  // A slice is one task on each slot of an executor. A single wave lasts as long as its slowest task.
  std::int64_t slices = (period.tasks + slots - 1) / slots;
  if (is_dynamic && slices <= stage.count) {
    // A few slow tasks among many quick ones keep few executors busy, however many are allowed.
    const std::int64_t busy = period.task_time / slots / std::max<Millis>(1, period.longest_task) + 1;
    slices = std::min(slices, std::max(busy, spark.most_executors));
  }
  elastic.task = std::max<Millis>(1, slices <= stage.count ? period.longest_task : period.task_time / period.tasks);
  elastic.work = elastic.task * std::min(slices, kLatestTime / elastic.task);
  return stage;
}

class SparkImporter final : public Importer {
 public:
  explicit SparkImporter(Findings& findings) : findings_{findings} {}

  /// A rolled log goes on in the next file, so an app ends only with its last event or the next app's first.
  void read(InputFile& file) override {
    file.read_as_log();
    const JsonReader reader{
        .on_object =
            [&](const YamlNode& event) { findings_.bad_records.attempt("Spark event", [&] { read_event(event); }); },
        .skipped_keys = {"sparkPlanInfo", "Accumulables", "Task Metrics", "RDD Info", "Stage Infos"}};
    try {
      reader.read(file);
    } catch (const InputError&) {
      spark_ = {};
      throw;
    }
  }
  void finish() override {
    close_app();
    attempts_.add_apps_to(findings_);
  }

 private:
  void read_event(const YamlNode& event) {
    const std::string_view kind = event.require("Event", "an event").text();
    if (kind == "SparkListenerTaskEnd") return read_task(event);
    if (kind == "SparkListenerLogStart") return close_app();
    if (kind == "SparkListenerEnvironmentUpdate") return spark_.settings.read(event);
    if (kind == "SparkListenerApplicationStart") {
      spark_.id = name_at(event, "App ID", name_at(event, "App Name", "spark"));
      spark_.attempt = parse_whole(text_at(event, "App Attempt ID")).value_or(0);
      spark_.user = name_at(event, "User", "user");
      spark_.start = required_whole(event, "Timestamp", "an app's start");
    } else if (kind == "SparkListenerApplicationEnd") {
      spark_.end = required_whole(event, "Timestamp", "an app's end");
    } else if (kind == "SparkListenerExecutorAdded") {
      spark_.most_executors = std::max(spark_.most_executors, ++spark_.executors);
      spark_.cores = whole_at(child_at(event, "Executor Info"), "Total Cores", kMostCores).value_or(1);
    } else if (kind == "SparkListenerResourceProfileAdded") {
      // The default profile only repeats the settings.
      const std::int64_t id = required_whole(event, "Resource Profile Id", "a resource profile");
      if (id > 0) spark_.profiles[id] = spark_.settings.with_profile(event);
    } else if (kind == "SparkListenerExecutorRemoved") {
      --spark_.executors;
    } else if (kind == "SparkListenerStageSubmitted" || kind == "SparkListenerStageCompleted") {
      const YamlNode& info = *event.require("Stage Info", "a stage's event").value;
      BusyPeriod& stage = spark_.stages[required_whole(info, "Stage ID", "a stage")];
      stage.profile = whole_at(info, "Resource Profile Id").value_or(0);
      stage.start = std::min(stage.start, whole_at(info, "Submission Time").value_or(kForever));
    }
  }

  void read_task(const YamlNode& event) {
    const YamlNode& info = *event.require("Task Info", "a task's end").value;
    const std::string_view reason = text_at(child_at(event, "Task End Reason"), "Reason");
    if (reason == "ExecutorLostFailure" || reason == "TaskKilled" || reason == "Resubmitted") {
      return findings_.notes.skipped("Spark task", "lost with its executor, or killed");
    }
    const Millis start = required_whole(info, "Launch Time", "a task");
    const Millis end = std::max(start, required_whole(info, "Finish Time", "a task"));
    spark_.stages[required_whole(event, "Stage ID", "a task's end")].absorb({start, end, 1, end - start, end - start});
    findings_.notes.read("Spark task", "");
  }

  void close_app() {
    if (spark_.start || !spark_.stages.empty()) findings_.bad_records.attempt("Spark app", [&] { add_attempt(); });
  }

  void add_attempt() {
    const SparkApp spark = std::exchange(spark_, {});
    if (!spark.start)
      return findings_.notes.skipped("Spark log", "without the app's start", spark.stages.empty() ? 0 : 1);
    const SparkSettings& settings = spark.settings;
    AppSpec app{{spark.id, settings.text("spark.yarn.queue", "default"), spark.user}, *spark.start};
    app.submission.master = settings.master();
    if (const std::int64_t priority = settings.count("spark.yarn.priority", 0); priority > 0)
      app.submission.priority = priority;
    if (spark.end >= spark.start) app.recorded = {spark.start, spark.end};

    Millis last_busy = *spark.start;
    for (const BusyPeriod& period : busy_periods(spark, *spark.start)) {
      StageSpec stage = stage_for(period, spark);
      stage.name = fmt::format("stage{}", app.stages.size() + 1);
      (app.stages.empty() ? app.master_startup : stage.delay) = period.pause;
      if (!app.stages.empty()) {
        stage.after = {static_cast<StageIndex>(app.stages.size() - 1)};
        app.stages.back().reuse = app.stages.back().request.size == stage.request.size;
      }
      if (stage.request.size.gpus() > 0) findings_.types.declare(ResourceTypes::kGpuName);
      app.stages.push_back(std::move(stage));
      last_busy = period.end;
    }
    (app.stages.empty() ? app.master_duration : app.master_linger) =
        std::max<Millis>(0, spark.end.value_or(0) - last_busy);
    if (!spark.end) findings_.notes.assumed("app", "still running: it ends where the record does");
    if (!settings.text("spark.master").starts_with("yarn"))
      findings_.notes.assumed("Spark app", "not run on YARN: the containers that its settings would get");
    attempts_.add(app, spark.attempt, spark.end.value_or(last_busy), findings_.notes);
  }

  Findings& findings_;
  SparkApp spark_;
  SparkAttempts attempts_;
};

}  // namespace

Format spark_format() {
  return {"spark",
          "Spark event logs",
          [](std::string_view head) {
            return has_json_key(head, "Event") && head.find("SparkListener") != std::string_view::npos;
          },
          make_importer<SparkImporter>,
          nullptr,
          false,
          true};
}

}  // namespace fairway
