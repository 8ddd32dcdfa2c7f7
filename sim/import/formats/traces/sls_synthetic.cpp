// The Scheduler Load Simulator's description of a synthetic load, from which jobs are drawn.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scheduler/base/draws.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/formats/traces/sls.h"
#include "sim/import/shaping/stage_shaping.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/app_reader.h"
#include "sim/scenario/reading/cluster_reader.h"

namespace fairway {
namespace {

constexpr double kLargestValue = 1e6;

double amount_at(const YamlNode& map, std::string_view key, double otherwise) {
  const YamlField* field = map.find(key);
  if (field == nullptr) return otherwise;
  const double amount = field->number();
  if (amount < 0 || amount > 1e9) field->fail_expecting("a number from 0 to 1000000000");
  return amount;
}

/// A mean and a standard deviation.
struct Sample {
  double mean = 0;
  double deviation = 0;
  bool is_normal = false;  ///< Else log-normal.

  static Sample nested(const YamlNode& map, std::string_view key, double otherwise) {
    const YamlNode& sample = child_at(map, key);
    return {amount_at(sample, "val", otherwise), amount_at(sample, "std", 0), text_at(sample, "dist") == "NORM"};
  }
  static Sample flat(const YamlNode& map, const std::string& key, double otherwise) {
    return {amount_at(map, key + "_avg", otherwise), amount_at(map, key + "_stddev", 0)};
  }

  double draw(Draws& draws) const {
    if (mean == 0 || deviation == 0) return std::min(mean, kLargestValue);
    if (is_normal) return std::clamp(mean + deviation * std::log(draws.log_normal(1, 1)), 0.0, kLargestValue);
    const double variance = std::log1p(deviation * deviation / (mean * mean));
    const double value = draws.log_normal(mean * std::exp(-variance / 2), std::sqrt(variance));
    return value < kLargestValue ? value : kLargestValue;
  }
};

struct TaskKind {
  std::string name;
  int priority = 0;
  Sample count, seconds, memory, vcores;
};

std::vector<TaskKind> task_kinds(const YamlNode& job_class) {
  std::vector<TaskKind> kinds;
  for (const YamlNode* task : items_at(job_class, "tasks")) {
    kinds.push_back({name_at(*task, "type", "map"),
                     static_cast<int>(whole_at(*task, "priority", INT32_MAX).value_or(20)),
                     Sample::nested(*task, "count", 1), Sample::nested(*task, "time", 1),
                     Sample::nested(*task, "max_memory", 1024), Sample::nested(*task, "max_vcores", 1)});
  }
  if (!kinds.empty()) return kinds;
  if (job_class.find("mtasks_avg") == nullptr) job_class.fail("a job class needs 'tasks' or 'mtasks_avg'");
  for (const auto& [name, priority] : {std::pair<std::string, int>{"map", 20}, {"reduce", 10}}) {
    const std::string initial = name.substr(0, 1);
    kinds.push_back({name, priority, Sample::flat(job_class, initial + "tasks", 0),
                     Sample::flat(job_class, initial + "time", 1), Sample::flat(job_class, name + "_max_memory", 1024),
                     Sample::flat(job_class, name + "_max_vcores", 1)});
  }
  return kinds;
}

class SyntheticImporter final : public Importer {
 public:
  explicit SyntheticImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    JsonReader{[&](const YamlNode& load) { read_load(load); }}.read(file);
  }

 private:
  void read_load(const YamlNode& load) {
    draws_ = Draws{findings_.options.seed.value_or(whole_at(load, "rand_seed", INT64_MAX).value_or(1))};
    const std::int64_t jobs = load.require("num_jobs", "a synthetic load").whole(0, kMostApps - findings_.apps.size());
    const YamlField& workloads = load.require("workloads", "a synthetic load");
    for (std::int64_t job = 0; job < jobs; ++job) add_job(*workloads.items()[pick(workloads, "workload_weight", "")]);
    findings_.notes.read("job", "drawn from a synthetic load", jobs);
    if (const auto nodes = whole_at(load, "num_nodes", ClusterReader::kMostNodes)) {
      add_sls_nodes(*nodes, std::max<std::int64_t>(1, whole_at(load, "nodes_per_rack").value_or(*nodes)),
                    findings_.guessed_nodes);
    }
  }

  /// An item of the list, by its weight under either key. The last `spared` are never picked.
  std::size_t pick(const YamlField& list, std::string_view key, std::string_view other_key, std::size_t spared = 0) {
    std::vector<double> weights;
    for (const YamlNode* item : list.items()) weights.push_back(amount_at(*item, key, amount_at(*item, other_key, 1)));
    if (weights.size() > spared) weights.resize(weights.size() - spared);
    if (std::ranges::count(weights, 0.0) == std::ssize(weights)) list.fail_expecting("a list with a positive weight");
    return draws_.weighted(weights);
  }

  /// Each entry's weight is that of the time up to the next.
  Millis draw_submit(const YamlField& distribution) {
    const auto entries = distribution.items();
    const std::size_t index = pick(distribution, "weight", "jobs", 1);
    const double from = amount_at(*entries[index], "time", 0);
    const double to = amount_at(*entries[std::min(index + 1, entries.size() - 1)], "time", from);
    return std::llround(1000 * (from + (to - from) * draws_.uniform()));
  }

  void add_job(const YamlNode& workload) {
    const YamlField& classes = workload.require("job_classes", "a workload");
    const YamlNode& job_class = *classes.items()[pick(classes, "class_weight", "job_count")];
    AppSpec app;
    app.submission.name = fmt::format("{}-{}", name_at(job_class, "class_name", "job"), findings_.apps.size());
    app.submission.queue = name_at(workload, "queue_name", name_at(workload, "fallback_queue_name", "default"));
    app.submission.user = name_at(job_class, "user_name", "user");
    app.submission.master = master_of(1024);
    app.submit = draw_submit(workload.require("time_distribution", "a workload"));
    for (const TaskKind& kind : task_kinds(job_class)) add_stage(kind, job_class, app);
    if (Sample::nested(job_class, "reservation", amount_at(job_class, "chance_of_reservation", 0)).mean > 0) {
      findings_.notes.assumed("no job makes a reservation in advance: YARN's reservation system is not modelled");
    }
    findings_.add_app(app);
  }

  void add_stage(const TaskKind& kind, const YamlNode& job_class, AppSpec& app) {
    if (kind.count.mean == 0) return;
    const auto at_least_one = [&](const Sample& sample) {
      return std::max<std::int64_t>(1, std::llround(sample.draw(draws_)));
    };
    StageSpec stage{kind.name};
    stage.count = static_cast<int>(at_least_one(kind.count));
    const std::int64_t memory = at_least_one(kind.memory);
    stage.request = {size_of(memory, at_least_one(kind.vcores)), kind.priority};
    // A stream's tasks run for as long as the job does.
    const bool is_stream =
        lower_case(strip_blanks(text_at(job_class, "type"))) == "stream" && job_class.find("duration") != nullptr;
    stage.duration =
        std::llround(1000 * (is_stream ? Sample::nested(job_class, "duration", 1) : kind.seconds).draw(draws_));
    for (std::size_t earlier = 0; earlier < app.stages.size(); ++earlier) {
      if (kind.name == "reduce" && app.stages[earlier].name.starts_with("map"))
        stage.after.push_back(static_cast<StageIndex>(earlier));
    }
    if (kind.name == "am" || std::ranges::count(app.stages, kind.name, &StageSpec::name) > 0) {
      stage.name += fmt::format(".{}", app.stages.size());
    }
    app.stages.push_back(std::move(stage));
  }

  Findings& findings_;
  Draws draws_{1};
};

}  // namespace

Format sls_synthetic_format() {
  return {"sls-synthetic", "a synthetic load of the Scheduler Load Simulator",
          [](std::string_view head) { return has_json_key(head, "job_classes") || has_json_key(head, "num_jobs"); },
          make_importer<SyntheticImporter>};
}

}  // namespace fairway
