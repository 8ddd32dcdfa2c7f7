#include "sim/cli/run_extras/run_stats.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>

#include "sim/io/text/figures.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

using Clock = std::chrono::steady_clock;

/// Not from `getrusage`, whose figure starts at the size of the process that launched this one.
double peak_memory_mib() {
  std::ifstream status{"/proc/self/status"};
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  double kib = 0;
  status >> kib;
  return kib / 1024;
}

class StatsExtra final : public RunExtra, Observer {
 public:
  Option option() override {
    return {"--stats", "", "Report speed, heartbeats, time by phase and memory", &is_wanted_};
  }
  [[nodiscard]] bool is_wanted() const override { return is_wanted_; }

  void prepare(const Scenario& /*scenario*/, RunOptions& options, std::ostream* /*file*/) override {
    read_s_ = lap();
    options.observers.insert(options.observers.begin(), this);
  }
  void finish(const Scenario& /*scenario*/, const Evaluation& evaluation) override {
    report_s_ = lap();
    result_ = evaluation.result;
  }

  [[nodiscard]] bool is_repeatable() const override { return false; }
  [[nodiscard]] Section section() const override {
    const PolicyCounters& counters = result_.counters;
    Table table{{{"", Table::kWords}, {"", Table::kWords}}};
    table.add_row({"allocations", with_rate(result_.allocations)});
    table.add_row({"events", with_rate(result_.events)});
    table.add_row({"heartbeats", fmt::format("{} visited, {} skipped", describe_count(counters.heartbeats_visited),
                                             describe_count(counters.heartbeats_skipped))});
    table.add_row({"monitor rounds", describe_count(counters.monitor_rounds)});
    table.add_row({"time", fmt::format("{:.3f} s: read {:.3f}, set up {:.3f}, simulate {:.3f}, report {:.3f}",
                                       total_s(), read_s_, setup_s_, simulate_s_, report_s_)});
    table.add_row({"peak memory", fmt::format("{:.1f} MiB", peak_memory_mib())});
    return {"Cost of the run", "Cost of the run:", std::move(table)};
  }

  void add_json(JsonMembers& members) const override {
    const PolicyCounters& counters = result_.counters;
    members.emplace_back(
        "stats", fmt::format(R"({{"allocations":{},"allocations_per_s":{},"events":{},"events_per_s":{},)"
                             R"("heartbeats_visited":{},"heartbeats_skipped":{},"monitor_rounds":{},)"
                             R"("read_s":{:.6f},"setup_s":{:.6f},"simulate_s":{:.6f},"report_s":{:.6f},)"
                             R"("total_s":{:.6f},"peak_memory_mib":{:.1f}}})",
                             result_.allocations, rate_of(result_.allocations), result_.events, rate_of(result_.events),
                             counters.heartbeats_visited, counters.heartbeats_skipped, counters.monitor_rounds, read_s_,
                             setup_s_, simulate_s_, report_s_, total_s(), peak_memory_mib()));
  }

 private:
  void run_started(const RunView& /*run*/) override { setup_s_ = lap(); }
  void run_ended(const RunView& /*run*/) override { simulate_s_ = lap(); }

  double lap() {
    const Clock::time_point start = lap_start_;
    lap_start_ = Clock::now();
    return std::chrono::duration<double>{lap_start_ - start}.count();
  }
  [[nodiscard]] double total_s() const { return read_s_ + setup_s_ + simulate_s_ + report_s_; }
  [[nodiscard]] std::int64_t rate_of(std::int64_t count) const {
    return std::llround(static_cast<double>(count) / std::max(simulate_s_, 1e-9));
  }
  [[nodiscard]] std::string with_rate(std::int64_t count) const {
    return fmt::format("{} ({} a second)", describe_count(count), describe_count(rate_of(count)));
  }

  bool is_wanted_ = false;
  Clock::time_point lap_start_ = Clock::now();
  double read_s_ = 0;
  double setup_s_ = 0;
  double simulate_s_ = 0;
  double report_s_ = 0;
  RunResult result_;
};

}  // namespace

std::unique_ptr<RunExtra> make_stats_extra() { return std::make_unique<StatsExtra>(); }

}  // namespace fairway
