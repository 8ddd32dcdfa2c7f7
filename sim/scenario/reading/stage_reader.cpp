#include "sim/scenario/reading/stage_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "sim/scenario/reading/cycles.h"

namespace fairway {
namespace {

constexpr std::size_t kMostStages = 100'000;
constexpr std::string_view kStageKeys[] = {"name",      "count",      "memory",     "vcores", "duration",     "after",
                                           "gpus",      "racks",      "nodes",      "relax",  "priority",     "label",
                                           "resources", "work",       "task",       "reuse",  "idle-timeout", "delay",
                                           "ends-with", "gpu-models", "gpu-choice", "role",   "ports"};
constexpr std::string_view kGpuChoices[] = {"pack", "spread"};
constexpr std::string_view kCountKeys[] = {"min", "max"};

Request read_request(const YamlNode& map, SizeReader& sizes) {
  Request request{sizes.read(map)};
  request.label = read_label(map);
  if (const auto* field = map.find("priority")) {
    request.priority = static_cast<int>(field->whole(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
  }
  if (const auto* field = map.find("racks")) request.racks = field->names();
  if (const auto* field = map.find("nodes")) request.nodes = field->names();
  if (const auto* field = map.find("relax")) request.relax = field->flag();
  if (const auto* field = map.find("gpu-models")) request.gpu_models = field->names();
  return request;
}

void read_elastic(const YamlNode& map, const YamlField& work, StageSpec& stage) {
  for (const std::string_view key : {"duration", "ends-with"}) {
    if (const auto* field = map.find(key)) {
      field->fail(fmt::format("a stage has either 'work' or '{}', not both", key), "Remove one of them.");
    }
  }
  ElasticSpec& elastic = stage.elastic.emplace();
  elastic.work = work.finite_time();
  if (elastic.work == 0) work.fail_expecting("at least 1ms");
  if (const auto* field = map.find("task")) {
    elastic.task = field->finite_time();
    if (elastic.task == 0) field->fail_expecting("at least 1ms");
  }
  if (const auto* field = map.find("idle-timeout")) elastic.idle_timeout = field->time();

  const YamlField& count = map.require("count", "a stage with 'work'");
  if (!count.value->is_map()) {
    elastic.min_count = stage.count = static_cast<int>(count.whole(1, kMostTasksPerStage));
    return;
  }
  count.value->check_keys("a count", kCountKeys);
  stage.count = static_cast<int>(count.value->require("max", "a count").whole(1, kMostTasksPerStage));
  if (const auto* field = count.value->find("min")) elastic.min_count = static_cast<int>(field->whole(0, stage.count));
}

void read_fixed(const YamlNode& map, StageSpec& stage) {
  constexpr const char* kAddWork = "Give 'work', the container time in all, in place of 'duration'.";
  for (const std::string_view key : {"task", "idle-timeout"}) {
    if (const auto* field = map.find(key)) field->fail(fmt::format("only an elastic stage has '{}'", key), kAddWork);
  }
  if (const auto* count = map.find("count")) {
    if (count->value->is_map()) count->fail("only an elastic stage has a range as its count", kAddWork);
    stage.count = static_cast<int>(count->whole(1, kMostTasksPerStage));
  }
  if (const auto* duration = map.find("duration")) {
    stage.duration = duration->time();
  } else if (map.find("ends-with") != nullptr) {
    stage.duration = kForever;
  } else {
    map.fail(fmt::format("stage {} needs 'duration'", quote(stage.name)),
             "Add how long each task runs, as in 'duration: 5m'.");
  }
}

StageSpec read_stage(const YamlNode& map, SizeReader& sizes) {
  map.check_keys("a stage", kStageKeys);
  StageSpec stage;
  if (const auto* field = map.find("name")) {
    stage.name = field->name();
    if (stage.name == "am") field->fail("a stage cannot be named 'am', which means the master", "Rename it.");
  }
  stage.request = read_request(map, sizes);
  if (const auto* work = map.find("work")) {
    read_elastic(map, *work, stage);
  } else {
    read_fixed(map, stage);
  }
  if (const auto* field = map.find("delay")) stage.delay = field->finite_time();
  if (const auto* field = map.find("reuse")) stage.reuse = field->flag();
  if (const auto* field = map.find("gpu-choice")) stage.spread_gpus = field->one_of(kGpuChoices) == "spread";
  if (const auto* field = map.find("role")) stage.role = field->name();
  if (const auto* field = map.find("ports")) {
    for (const YamlNode* port : field->items()) {
      stage.ports.push_back(static_cast<int>(YamlField{field->key, port, port->line}.whole(1, kLastPort)));
    }
  }
  return stage;
}

class StageNames {
 public:
  StageNames(const std::vector<StageSpec>& stages, std::span<const YamlNode* const> maps)
      : stages_{stages}, by_name_(stages.size()) {
    std::iota(by_name_.begin(), by_name_.end(), 0);
    std::ranges::sort(by_name_, {}, [&](StageIndex index) { return std::pair{name(index), index}; });
    const auto twin = std::ranges::adjacent_find(by_name_, {}, [&](StageIndex index) { return name(index); });
    if (twin == by_name_.end()) return;
    maps[twin[1]]->fail(
        fmt::format("duplicate stage name {}, first used on line {}", quote(name(*twin)), maps[*twin]->line),
        "Give each stage of an app a 'name' of its own.");
  }

  [[nodiscard]] StageIndex find(const std::string& wanted, const YamlField& field) const {
    const auto found =
        std::ranges::lower_bound(by_name_, std::string_view{wanted}, {}, [&](StageIndex index) { return name(index); });
    if (found != by_name_.end() && name(*found) == wanted) return *found;
    std::vector<std::string> known;
    known.reserve(stages_.size());
    for (const StageSpec& stage : stages_) known.push_back(stage.name);
    field.fail(fmt::format("'{}' names {}, which is no stage of this app", field.key, quote(wanted)),
               suggest(wanted, known));
  }

 private:
  [[nodiscard]] std::string_view name(StageIndex index) const { return stages_[index].name; }

  const std::vector<StageSpec>& stages_;
  std::vector<StageIndex> by_name_;
};

void link(std::vector<StageSpec>& stages, std::span<const YamlNode* const> maps) {
  const StageNames names{stages, maps};
  std::vector<Dependency> dependencies;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    StageSpec& stage = stages[index];
    if (const auto* field = maps[index]->find("after")) {
      for (const std::string& name : field->names()) stage.after.push_back(names.find(name, *field));
      std::ranges::sort(stage.after);
      stage.after.erase(std::unique(stage.after.begin(), stage.after.end()), stage.after.end());
      for (const StageIndex earlier : stage.after) dependencies.emplace_back(index, earlier);
    }
    if (const auto* field = maps[index]->find("ends-with")) {
      dependencies.emplace_back(index, stage.ends_with.emplace(names.find(field->name(), *field)));
    }
  }
  if (const auto cycle = find_cycle(dependencies, [&](std::size_t index) { return stages[index].name; })) {
    maps[cycle->first_member]->fail("stages wait for each other in a cycle: " + cycle->text,
                                    "Remove one 'after' or 'ends-with' of the cycle.");
  }
}

}  // namespace

std::optional<std::string> read_label(const YamlNode& map) {
  const auto* field = map.find("label");
  if (field == nullptr) return std::nullopt;
  return field->text().empty() ? "" : field->name();
}

std::vector<StageSpec> read_stages(const YamlField& list, SizeReader& sizes) {
  const auto maps = list.items();
  if (maps.size() > kMostStages) list.fail(fmt::format("an app has more than the limit of {} stages", kMostStages));
  std::vector<StageSpec> stages;
  stages.reserve(maps.size());
  for (const YamlNode* map : maps) stages.push_back(read_stage(*map, sizes));
  link(stages, maps);
  return stages;
}

}  // namespace fairway
