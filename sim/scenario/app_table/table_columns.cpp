#include "sim/scenario/app_table/table_columns.h"

#include <algorithm>
#include <vector>

#include "scheduler/base/spelling.h"

namespace fairway {
namespace {

using enum TableColumn::Part;
using enum TableColumn::Form;

struct Known {
  std::string_view name;
  TableColumn::Part part;
  std::string_view key = {};  ///< Where it is not the name.
  TableColumn::Form form = kText;
};

constexpr Known kColumns[] = {
    {"app", kApp, "name"},
    {"name", kApp},
    {"app-name", kApp, "name"},
    {"application", kApp, "name"},
    {"queue", kApp},
    {"user", kApp},
    {"submit", kApp, "", kInstant},
    {"submit-time", kApp, "submit", kInstant},
    {"priority", kApp},
    {"label", kApp},
    {"after-apps", kApp, "after", kList},
    {"deadline", kApp},
    {"running", kApp},
    {"every", kApp},
    {"times", kApp},
    {"gang", kApp},
    {"min-available", kApp},
    {"rendezvous", kApp},
    {"checkpoint", kApp},
    {"restart-cost", kApp},
    {"require-within", kApp},
    {"prefer-within", kApp},
    {"slowdown", kApp},
    {"framework", kApp},
    {"am", kApp},
    {"am-memory", kMaster, "memory"},
    {"am-vcores", kMaster, "vcores"},
    {"am-gpus", kMaster, "gpus"},
    {"am-label", kMaster, "label"},
    {"am-startup", kMaster, "startup"},
    {"am-heartbeat", kMaster, "heartbeat"},
    {"am-linger", kMaster, "linger"},
    {"am-duration", kMaster, "duration"},
    {"am-keep-containers", kMaster, "keep-containers"},
    {"recorded-start", kRecorded, "start", kInstant},
    {"recorded-end", kRecorded, "end", kInstant},
    {"stage", kStage, "name"},
    {"stage-name", kStage, "name"},
    {"count", kStage},
    {"memory", kStage},
    {"vcores", kStage},
    {"gpus", kStage},
    {"duration", kStage},
    {"after", kStage, "", kList},
    {"stage-priority", kStage, "priority"},
    {"stage-label", kStage, "label"},
    {"racks", kStage, "", kList},
    {"nodes", kStage, "", kList},
    {"relax", kStage},
    {"delay", kStage},
    {"work", kStage},
    {"task", kStage},
    {"idle-timeout", kStage},
    {"reuse", kStage},
    {"ends-with", kStage},
    {"gpu-models", kStage, "", kList},
    {"count-min", kCount, "min"},
    {"count-max", kCount, "max"},
};
constexpr std::string_view kUnits[] = {"ms", "s",     "sec", "secs", "seconds", "min", "minutes",
                                       "h",  "hours", "mb",  "mib",  "gb",      "gib"};

}  // namespace

std::optional<TableColumn> find_table_column(std::string_view name) {
  constexpr std::string_view kResourcePrefix = "resources.";
  if (name.starts_with(kResourcePrefix))
    return TableColumn{kResources, std::string{name.substr(kResourcePrefix.size())}};

  std::string_view unit;
  const Known* known = std::ranges::find(kColumns, name, &Known::name);
  if (const std::size_t hyphen = name.rfind('-'); known == std::end(kColumns) && hyphen != std::string_view::npos) {
    unit = name.substr(hyphen + 1);
    if (std::ranges::count(kUnits, unit) > 0) known = std::ranges::find(kColumns, name.substr(0, hyphen), &Known::name);
  }
  if (known == std::end(kColumns)) return std::nullopt;
  return TableColumn{known->part, std::string{known->key.empty() ? known->name : known->key}, known->form,
                     std::string{unit}};
}

std::optional<std::string> nearest_table_column(std::string_view name) {
  if (name.size() < 5) return std::nullopt;  // Such a short word is near too many.
  std::vector<std::string> names;
  for (const Known& known : kColumns) names.emplace_back(known.name);
  return nearest_word(name, names);
}

}  // namespace fairway
