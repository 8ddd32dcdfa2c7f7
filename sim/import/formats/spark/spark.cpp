// Spark's event logs: a JSON object for each event.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/shaping/stage_shaping.h"
#include "sim/io/text/quantities.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

constexpr std::size_t kMostStages = 2000;

class SparkSettings {
 public:
  void read(const YamlNode& event) {
    origin_ = event.origin();
    for (const YamlField& field : child_at(event, "Spark Properties").fields)
      values_[std::string{field.key}] = strip_blanks(field.value->text);
  }

  [[nodiscard]] std::string text(const std::string& key, const std::string& otherwise = {}) const {
    const auto value = values_.find(key);
    return value == values_.end() || value->second.empty() ? otherwise : value->second;
  }
  [[nodiscard]] std::int64_t count(const std::string& key, std::int64_t otherwise) const {
    return std::clamp<std::int64_t>(parsed(key, otherwise, parse_whole), 0, kMostCores);
  }
  [[nodiscard]] Millis time(const std::string& key, Millis otherwise) const {
    return parsed(key, otherwise, parse_time);
  }
  /// The heap and the overhead of the process whose settings start with `prefix`.
  [[nodiscard]] std::int64_t container_mib(const std::string& prefix, std::int64_t usual_heap) const {
    const std::int64_t heap = parsed(prefix + "memory", usual_heap, parse_memory_mib);
    const auto factor = parsed(prefix + "memoryOverheadFactor", 0.1, parse_fraction);
    const auto usual = static_cast<std::int64_t>(std::max(384.0, std::min(factor, 10.0) * static_cast<double>(heap)));
    return std::min(heap + parsed(prefix + "memoryOverhead", usual, parse_memory_mib), kMostMemoryMib / 2);
  }
  [[nodiscard]] std::int64_t off_heap_mib() const {
    const std::int64_t python = parsed("spark.executor.pyspark.memory", std::int64_t{0}, parse_memory_mib);
    const std::string size = text("spark.memory.offHeap.enabled") == "true" ? text("spark.memory.offHeap.size") : "";
    // This one alone counts bytes where it has no unit.
    return std::min(python + parse_memory_mib(parse_whole(size) ? size + "b" : size).value_or(0), kMostMemoryMib / 2);
  }

 private:
  template <class Value>
  Value parsed(const std::string& key, Value otherwise, std::optional<Value> (*parse)(std::string_view)) const {
    const std::string value = text(key);
    const auto result = value.empty() ? otherwise : parse(value);
    if (!result) throw InputError{origin_, fmt::format("cannot read {} as {}", quote(value), key)};
    return *result;
  }

  std::map<std::string, std::string> values_;
  Origin origin_;
};

/// One of Spark's stages, or several that overlapped.
struct BusyPeriod {
  Millis start = kForever;
  Millis end = 0;
  std::int64_t tasks = 0;
  Millis task_time = 0;
  Millis longest_task = 0;
  Millis pause = 0;  ///< The driver's own time before it.

  void absorb(const BusyPeriod& other) {
    *this = {std::min(start, other.start),
             std::max(end, other.end),
             tasks + other.tasks,
             std::min(task_time + other.task_time, kLatestTime),
             std::max(longest_task, other.longest_task),
             pause + other.pause};
  }
};

struct SparkApp {
  SparkSettings settings;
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
    if ((periods.empty() || at >= free_from) && count++ % together == 0) periods.emplace_back();
    periods.back().absorb(stage);
  }
  return periods;
}

StageSpec stage_for(const BusyPeriod& period, const SparkApp& spark) {
  const SparkSettings& settings = spark.settings;
  const std::int64_t cores = std::max<std::int64_t>(1, settings.count("spark.executor.cores", spark.cores));
  const std::int64_t slots =
      std::max<std::int64_t>(1, cores / std::max<std::int64_t>(1, settings.count("spark.task.cpus", 1)));
  const bool is_dynamic = lower_case(settings.text("spark.dynamicAllocation.enabled")) == "true";
  const std::int64_t limit = settings.count(
      is_dynamic ? "spark.dynamicAllocation.maxExecutors" : "spark.executor.instances", spark.most_executors);

  StageSpec stage;
  stage.request.size = size_of(settings.container_mib("spark.executor.", 1024) + settings.off_heap_mib(), cores,
                               settings.count("spark.executor.resource.gpu.amount", 0));
  stage.count = static_cast<int>(std::clamp<std::int64_t>(limit, 1, kMostTasksPerStage));
  ElasticSpec& elastic = stage.elastic.emplace();
  elastic.min_count = stage.count;
  if (is_dynamic) {
    elastic.min_count = static_cast<int>(
        std::min<std::int64_t>(stage.count, settings.count("spark.dynamicAllocation.minExecutors", 0)));
    elastic.idle_timeout = settings.time("spark.dynamicAllocation.executorIdleTimeout", elastic.idle_timeout);
  }
  // A slice is one task on each slot of an executor. A single wave lasts as long as its slowest task.
  const std::int64_t slices = (period.tasks + slots - 1) / slots;
  elastic.task = std::max<Millis>(1, slices <= stage.count ? period.longest_task : period.task_time / period.tasks);
  elastic.work = elastic.task * std::min(slices, kLatestTime / elastic.task);
  return stage;
}

class SparkImporter final : public Importer {
 public:
  explicit SparkImporter(Findings& findings) : findings_{findings} {}

  /// A rolled log goes on in the next file, so an app ends only with its last event or the next app's first.
  void read(InputFile& file) override {
    JsonReader{[&](const YamlNode& event) { read_event(event); }}.read(file);
  }
  void finish() override { close_app(); }

 private:
  void read_event(const YamlNode& event) {
    const std::string_view kind = event.require("Event", "an event").text();
    if (kind == "SparkListenerTaskEnd") return read_task(event);
    if (kind == "SparkListenerLogStart") return close_app();
    if (kind == "SparkListenerEnvironmentUpdate") return spark_.settings.read(event);
    if (kind == "SparkListenerApplicationStart") {
      spark_.id = name_at(event, "App ID", name_at(event, "App Name", "spark"));
      spark_.user = name_at(event, "User", "user");
      spark_.start = required_whole(event, "Timestamp", "an app's start");
    } else if (kind == "SparkListenerApplicationEnd") {
      spark_.end = required_whole(event, "Timestamp", "an app's end");
    } else if (kind == "SparkListenerExecutorAdded") {
      spark_.most_executors = std::max(spark_.most_executors, ++spark_.executors);
      spark_.cores = whole_at(child_at(event, "Executor Info"), "Total Cores", kMostCores).value_or(1);
    } else if (kind == "SparkListenerExecutorRemoved") {
      --spark_.executors;
    } else if (kind == "SparkListenerStageSubmitted" || kind == "SparkListenerStageCompleted") {
      const YamlNode& info = *event.require("Stage Info", "a stage's event").value;
      BusyPeriod& stage = spark_.stages[required_whole(info, "Stage ID", "a stage")];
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
    const SparkApp spark = std::exchange(spark_, {});
    if (!spark.start)
      return findings_.notes.skipped("Spark log", "without the app's start", spark.stages.empty() ? 0 : 1);
    const SparkSettings& settings = spark.settings;
    AppSpec app{{spark.id, settings.text("spark.yarn.queue", "default"), spark.user}, *spark.start};
    const bool holds_driver = settings.text("spark.submit.deployMode") == "cluster";
    const std::string master = holds_driver ? "spark.driver." : "spark.yarn.am.";
    app.submission.master =
        master_of(settings.container_mib(master, holds_driver ? 1024 : 512), settings.count(master + "cores", 1));
    if (spark.end >= spark.start) app.recorded = {spark.start, spark.end};

    Millis last_busy = *spark.start;
    for (const BusyPeriod& period : busy_periods(spark, *spark.start)) {
      StageSpec stage = stage_for(period, spark);
      stage.name = fmt::format("stage{}", app.stages.size() + 1);
      (app.stages.empty() ? app.master_startup : stage.delay) = period.pause;
      if (!app.stages.empty()) {
        stage.after = {static_cast<StageIndex>(app.stages.size() - 1)};
        app.stages.back().reuse = true;
      }
      app.stages.push_back(std::move(stage));
      last_busy = period.end;
    }
    (app.stages.empty() ? app.master_duration : app.master_linger) =
        std::max<Millis>(0, spark.end.value_or(0) - last_busy);
    if (!spark.end) findings_.notes.assumed("app", "still running: it ends where the record does");
    if (!settings.text("spark.master").starts_with("yarn"))
      findings_.notes.assumed("Spark app", "not run on YARN: the containers that its settings would get");
    findings_.notes.read("Spark app", "");
    findings_.add_app(app, {.has_unique_id = true});
  }

  Findings& findings_;
  SparkApp spark_;
};

}  // namespace

Format spark_format() {
  return {"spark", "Spark event logs",
          [](std::string_view head) {
            return has_json_key(head, "Event") && head.find("SparkListener") != std::string_view::npos;
          },
          make_importer<SparkImporter>};
}

}  // namespace fairway
