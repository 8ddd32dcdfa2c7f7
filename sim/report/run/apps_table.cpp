#include "sim/report/run/apps_table.h"

#include "sim/report/render/csv.h"

namespace fairway {
namespace {

std::optional<Millis> if_known(Millis time) { return time == kForever ? std::nullopt : std::optional{time}; }

}  // namespace

void write_apps_table(std::ostream& out, const Workload& workload, const Metrics& metrics) {
  CsvWriter csv{out, "app,queue,submit_ms,start_ms,end_ms,outcome"};
  for (std::uint32_t index = 0; index < workload.size(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    csv.text(workload.app(index).submission.name)
        .text(app.accepted ? std::string_view{metrics.queues[app.queue].name} : "")
        .number(app.was_submitted() ? app.submitted : workload.submit_time(index))
        .number(if_known(app.started))
        .number(if_known(app.ended))
        .verbatim(name_of(app.outcome))
        .end_row();
  }
}

}  // namespace fairway
