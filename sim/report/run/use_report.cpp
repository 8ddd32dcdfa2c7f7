#include "sim/report/run/use_report.h"

#include <algorithm>

#include "sim/analysis/measures/queue_names.h"
#include "sim/io/text/figures.h"
#include "sim/report/render/csv.h"
#include "sim/scenario/measures/measure.h"

namespace fairway {

Section use_section(const Metrics& metrics) {
  constexpr std::size_t kMostUsers = 50;
  std::vector<const char*> keys{"gib-hours", "vcore-hours"};
  if (metrics.types.is_declared(kGpus)) keys.insert(keys.end(), {"gpu-hours", "gpu-hours-idle", "gpu-hours-lost"});
  if (metrics.prices) keys.push_back("cost");
  Section section{"Use", "Use:", {.columns = {{"", Table::kWords}, {"", Table::kNames}}, .grouping_columns = 1}};
  for (const char* key : keys) section.table.columns.push_back({key});
  const auto add = [&](const char* kind, const GroupMetrics& group) {
    Table::Row row{kind, group.name};
    for (const char* key : keys) {
      const Measure measure = Measure::named(key);
      row.emplace_back(measure.describe(measure.of(group, metrics)), measure.of(group, metrics));
    }
    section.table.add_row(std::move(row));
  };
  for (const QueueId queue : tree_order(metrics.queues)) {
    if (metrics.queues[queue].apps > 0) add("queue", metrics.queues[queue]);
  }
  std::vector<const GroupMetrics*> users;
  for (const GroupMetrics& user : metrics.users) {
    if (user.apps > 0) users.push_back(&user);
  }
  std::ranges::stable_sort(users, std::greater{}, [](const GroupMetrics* user) { return user->use.dominant_share; });
  for (const GroupMetrics* user : std::span{users}.first(std::min(users.size(), kMostUsers))) add("user", *user);
  if (users.size() > kMostUsers)
    section.notes.push_back("and " + count_of(static_cast<std::int64_t>(users.size() - kMostUsers), "more user") +
                            "; --json lists them all");
  return section;
}

void write_waits_table(std::ostream& out, const Workload& workload, const Metrics& metrics, const CauseTotals& causes) {
  const auto known = [](Millis time) { return time == kForever ? std::nullopt : std::optional{time}; };
  CsvWriter csv{out, "app,user,queue,outcome,submit_ms,admission_ms,wait_ms,pending_ms,main_cause,main_cause_ms"};
  for (std::uint32_t index = 0; index < workload.size(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    if (!app.was_submitted()) continue;
    const auto own = causes.of_app(index);
    csv.text(workload.app(index).submission.name)
        .text(metrics.users[app.user].name)
        .text(app.accepted ? std::string_view{metrics.queues[app.queue].name} : "");
    csv.verbatim(name_of(app.outcome))
        .number(app.submitted)
        .number(known(app.admission()))
        .number(known(app.wait()))
        .number(app.pending);
    csv.verbatim(own.empty() ? "" : name_of(own.front().first)).number(own.empty() ? 0 : own.front().second).end_row();
  }
}

}  // namespace fairway
