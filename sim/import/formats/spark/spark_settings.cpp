#include "sim/import/formats/spark/spark_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/base/quantities.h"
#include "scheduler/config/settings/keys.h"
#include "sim/import/formats/json_fields.h"
#include "sim/import/shaping/stage_shaping.h"
#include "sim/io/text/text.h"

namespace fairway {

template <class Value>
Value SparkSettings::parsed(const std::string& key, Value otherwise,
                            std::optional<Value> (*parse)(std::string_view)) const {
  const std::string value = text(key);
  const auto result = value.empty() ? otherwise : parse(value);
  if (!result) throw InputError{origin_, fmt::format("cannot read {} as {}", quote(value), key)};
  return *result;
}

void SparkSettings::read(const YamlNode& environment) {
  origin_ = environment.origin();
  for (const YamlField& field : child_at(environment, "Spark Properties").fields) {
    values_[std::string{field.key}] = strip_blanks(field.value->text);
  }
}

SparkSettings SparkSettings::with_profile(const YamlNode& event) const {
  SparkSettings profile = *this;
  for (const YamlField& request : child_at(event, "Executor Resource Requests").fields) {
    const std::string name{request.key};
    const std::string amount{text_at(*request.value, "Amount")};
    if (name == "offHeap") {
      profile.values_["spark.memory.offHeap.enabled"] = "true";
      profile.values_["spark.memory.offHeap.size"] = amount + "m";
    } else {
      profile.values_[name == "gpu" ? "spark.executor.resource.gpu.amount" : "spark.executor." + name] = amount;
    }
  }
  for (const YamlField& request : child_at(event, "Task Resource Requests").fields) {
    const std::string key =
        request.key == "cpus" ? "spark.task.cpus" : fmt::format("spark.task.resource.{}.amount", request.key);
    profile.values_[key] = text_at(*request.value, "Amount");
  }
  return profile;
}

std::string SparkSettings::text(const std::string& key, const std::string& otherwise) const {
  const auto value = values_.find(key);
  return value == values_.end() || value->second.empty() ? otherwise : value->second;
}

std::int64_t SparkSettings::count(const std::string& key, std::int64_t otherwise) const {
  return std::clamp<std::int64_t>(parsed(key, otherwise, parse_whole), 0, kMostCores);
}

Millis SparkSettings::time(const std::string& key, Millis otherwise) const {
  return parsed(key, otherwise, parse_time);
}

std::int64_t SparkSettings::container_mib(const std::string& process, std::int64_t usual_heap) const {
  const std::string prefix = "spark." + process + ".";
  const std::string older = "spark.yarn." + process + ".";  // EMR's factor has only this name.
  const std::int64_t heap = parsed(prefix + "memory", usual_heap, parse_memory_mib);
  const double factor = parsed(prefix + "memoryOverheadFactor",
                               parsed(older + "memoryOverheadFactor", 0.1, parse_fraction), parse_fraction);
  const std::int64_t least = parsed(prefix + "minMemoryOverhead", std::int64_t{384}, parse_memory_mib);
  const std::int64_t usual =
      std::max(least, static_cast<std::int64_t>(std::min(factor, 10.0) * static_cast<double>(heap)));
  const std::int64_t overhead =
      parsed(prefix + "memoryOverhead", parsed(older + "memoryOverhead", usual, parse_memory_mib), parse_memory_mib);
  return std::min(heap + overhead, kMostMemoryMib / 2);
}

std::int64_t SparkSettings::off_heap_mib() const {
  const bool is_python = text("spark.yarn.isPython") == "true";
  const std::int64_t python =
      is_python ? parsed("spark.executor.pyspark.memory", std::int64_t{0}, parse_memory_mib) : 0;
  const std::string size = text("spark.memory.offHeap.enabled") == "true" ? text("spark.memory.offHeap.size") : "";
  // This one alone counts bytes where it has no unit.
  return std::min(python + parse_memory_mib(parse_whole(size) ? size + "b" : size).value_or(0), kMostMemoryMib / 2);
}

Request SparkSettings::master() const {
  const bool holds_driver = text("spark.submit.deployMode") == "cluster";
  const std::string process = holds_driver ? "driver" : "yarn.am";
  Request master =
      master_of(container_mib(process, holds_driver ? 1024 : 512), count("spark." + process + ".cores", 1));
  if (const std::string label = text("spark.yarn.am.nodeLabelExpression"); !label.empty()) master.label = label;
  return master;
}

ExecutorShape SparkSettings::executor(std::int64_t seen_cores) const {
  const std::int64_t cores = std::max<std::int64_t>(1, count("spark.executor.cores", seen_cores));
  const std::int64_t gpus = count("spark.executor.resource.gpu.amount", 0);
  double slots = static_cast<double>(cores) / std::max(1.0, parsed("spark.task.cpus", 1.0, parse_number));
  if (const double each = parsed("spark.task.resource.gpu.amount", 0.0, parse_number); gpus > 0 && each > 0) {
    slots = std::min(slots, static_cast<double>(gpus) / each + 1e-9);
  }
  ExecutorShape shape{{size_of(container_mib("executor", 1024) + off_heap_mib(), cores, gpus)},
                      std::max<std::int64_t>(1, static_cast<std::int64_t>(slots))};
  if (const std::string label = text("spark.yarn.executor.nodeLabelExpression"); !label.empty())
    shape.request.label = label;
  return shape;
}

}  // namespace fairway
