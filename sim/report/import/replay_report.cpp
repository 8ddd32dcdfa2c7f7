#include "sim/report/import/replay_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/analysis/replay/replay.h"
#include "sim/io/text/figures.h"

namespace fairway {
namespace {

struct ReplayMeasure {
  const char* title;
  const char* key;
  ReplayedTime ReplayedGroup::*time;
};

constexpr ReplayMeasure kMeasures[] = {{"admission", "admission", &ReplayedGroup::admission},
                                       {"run time", "run_time", &ReplayedGroup::run_time},
                                       {"submit to end", "turnaround", &ReplayedGroup::turnaround}};

std::string relative(double part, double whole, bool with_sign) {
  if (whole <= 0) return "-";
  return with_sign ? fmt::format("{:+.1f}%", 100 * part / whole) : fmt::format("{:.1f}%", 100 * part / whole);
}

}  // namespace

Section replay_section(const Workload& workload, const Metrics& metrics) {
  std::vector<ReplayedGroup> groups = compare_with_record(workload, metrics);
  if (groups.empty()) return {};
  const std::int64_t unfinished = groups.back().unfinished;
  if (groups.size() == 2) groups.pop_back();  // The cluster's row would repeat the one queue's.

  std::vector<Table::Column> columns{{"queue", Table::kNames}, {"apps"}};
  for (const ReplayMeasure& measure : kMeasures) {
    for (const char* title : {"real", "here"}) columns.push_back({title, Table::kFigures, measure.title});
  }
  for (const char* title : {"mean", "per app"}) columns.push_back({title, Table::kFigures, "its error"});
  Table table{columns};
  for (const ReplayedGroup& group : groups) {
    Table::Row cells{group.name, describe_count(group.apps)};
    for (const ReplayMeasure& measure : kMeasures) {
      const ReplayedTime& time = group.*measure.time;
      for (const double sum : {time.recorded_sum, time.simulated_sum})
        cells.emplace_back(time.apps == 0 ? "-" : describe_time(time.mean(sum)));
    }
    const ReplayedTime& whole = group.turnaround;
    cells.emplace_back(relative(whole.simulated_sum - whole.recorded_sum, whole.recorded_sum, true));
    cells.emplace_back(relative(whole.error_sum, whole.recorded_sum, false));
    table.add_row(std::move(cells));
  }
  Section section{"Simulated against recorded times", "Simulated against recorded times (means):", std::move(table)};
  if (unfinished > 0) {
    section.notes.push_back("Left out: " + count_of(unfinished, "app") +
                            " that ended in the record but did not finish here.");
  }
  return section;
}

void add_replay_json(JsonMembers& members, const Workload& workload, const Metrics& metrics) {
  nlohmann::ordered_json rows;
  for (const ReplayedGroup& group : compare_with_record(workload, metrics)) {
    nlohmann::ordered_json row{{"queue", group.name}, {"apps", group.apps}, {"unfinished", group.unfinished}};
    for (const ReplayMeasure& measure : kMeasures) {
      const ReplayedTime& time = group.*measure.time;
      row[measure.key] = nullptr;
      if (time.apps == 0) continue;
      row[measure.key] = {{"apps", time.apps},
                          {"recorded_ms", time.mean(time.recorded_sum)},
                          {"simulated_ms", time.mean(time.simulated_sum)},
                          {"mean_error_ms", time.mean(time.error_sum)}};
    }
    rows.push_back(std::move(row));
  }
  if (!rows.empty()) members.emplace_back("recorded", json_text(rows));
}

}  // namespace fairway
