#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "sim/report/check/check_report.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json{};
}

Json amounts_json(const std::optional<Resources>& amounts, const ResourceTypes& types) {
  Json json;
  for (std::size_t type = 0; amounts && type < types.size(); ++type) {
    if (!types.is_declared(type)) continue;
    const std::int64_t count = (*amounts)[type];
    const std::int64_t scale = types.scale(type);
    const std::string key = type == kMemory ? "memory_mb" : type == kGpus ? "gpus" : types.name(type);
    json[key] =
        count % scale == 0 ? Json(count / scale) : Json(static_cast<double>(count) / static_cast<double>(scale));
  }
  return json;
}

Json extent_json(const Extent& extent, const ResourceTypes& types) {
  Json json = amounts_json(extent.amount, types);
  if (extent.fraction) json["fraction"] = std::round(*extent.fraction * 1e6) / 1e6;
  return json;
}

Json queue_json(const QueueLimits& queue, const std::string& label, const ResourceTypes& types) {
  Json json{{"queue", queue.path},
            {"label", label},
            {"stopped", queue.is_stopped},
            {"creates_queues", queue.creates_queues},
            {"guaranteed", extent_json(queue.guaranteed, types)},
            {"maximum", extent_json(queue.maximum, types)}};
  if (!queue.leaf) return json;
  json["one_user"] = extent_json(queue.leaf->one_user, types);
  json["am_limit"] = extent_json(queue.leaf->masters, types);
  json["masters"] = or_null(queue.leaf->master_count);
  json["masters_per_user"] = or_null(queue.leaf->master_count_per_user);
  json["max_apps"] = or_null(queue.leaf->max_apps);
  json["max_apps_per_user"] = or_null(queue.leaf->max_apps_per_user);
  return json;
}

Json diagnostic_json(Json json, const Diagnostic& diagnostic) {
  json["file"] = diagnostic.origin.file;
  json["line"] = diagnostic.origin.line > 0 ? Json(diagnostic.origin.line) : Json{};
  json["message"] = diagnostic.cause;
  json["fix"] = diagnostic.fix;
  return json;
}

}  // namespace

void write_check_json(std::ostream& out, const CheckReport& report) {
  Json json{{"refusal", report.refusal ? diagnostic_json({}, *report.refusal) : Json{}}};
  if (!report.refusal) {
    json["calculator"] = report.counts_every_resource ? "dominant" : "memory";
    json["preemption"] = or_null(report.preempts);
    json["master_size"] = amounts_json(report.master_size, report.types);
  }
  Json partitions = Json::array();
  Json queues = Json::array();
  for (const PartitionLimits& partition : report.partitions) {
    partitions.push_back({{"label", partition.label}, {"total", amounts_json(partition.total, report.types)}});
    for (const QueueLimits& queue : partition.queues)
      queues.push_back(queue_json(queue, partition.label, report.types));
  }
  json["partitions"] = std::move(partitions);
  json["queues"] = std::move(queues);
  Json& findings = json["findings"] = Json::array();
  for (const Finding& finding : report.findings) {
    findings.push_back(diagnostic_json({{"kind", name_of(finding.kind)}, {"key", finding.key}}, finding.diagnostic));
  }
  out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace fairway
