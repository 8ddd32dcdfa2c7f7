#include "sim/report/run/app_findings.h"

#include <fmt/format.h>

#include <ostream>
#include <span>

#include "sim/analysis/measures/critical_path.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/report/render/table.h"

namespace fairway {
namespace {

constexpr double kHourMs = 3'600'000;

std::string list_apps(const Workload& workload, std::span<const std::uint32_t> apps) {
  constexpr std::size_t kMostNamed = 8;
  std::string text;
  for (const std::uint32_t app : apps.first(std::min(apps.size(), kMostNamed))) {
    if (!text.empty()) text += app == apps.back() ? " and " : ", ";
    text += printable(workload.app(app).submission.name);
  }
  return apps.size() > kMostNamed ? fmt::format("{} and {} more", text, apps.size() - kMostNamed) : text;
}

std::string describe_gpu_hours(double gpu_ms) {
  const double hours = gpu_ms / kHourMs;
  return fmt::format("{:.{}f}", hours, hours < 10 && hours > 0 ? 2 : 0);
}

}  // namespace

void print_app_findings(std::ostream& out, const Workload& workload, const Metrics& metrics) {
  for (const Deadlock& deadlock : metrics.deadlocks) {
    const std::int64_t gpus = deadlock.idle.gpus() / metrics.types.scale(kGpus);
    out << fmt::format("A deadlock holds {} idle: {} are half started, and wait for each other's containers.\n",
                       gpus > 0 ? count_of(gpus, "GPU") : printable(metrics.types.describe(deadlock.idle)),
                       list_apps(workload, deadlock.apps));
  }
  if (const GpuWaste& waste = metrics.cluster.gpu_waste; waste.idle_ms + waste.lost_ms >= kHourMs / 100) {
    out << fmt::format("GPU-hours wasted: {} held idle, {} lost to preemption, failures and restarts.\n",
                       describe_gpu_hours(waste.idle_ms), describe_gpu_hours(waste.lost_ms));
  }
  if (metrics.cluster.deadlines_missed == 0) return;
  std::vector<std::uint32_t> late;
  for (std::uint32_t app = 0; app < metrics.apps.size(); ++app) {
    if (metrics.apps[app].missed_deadline) late.push_back(app);
  }
  out << fmt::format("{} missed: {}.\n", count_of(std::ssize(late), "deadline"), list_apps(workload, late));
}

void print_critical_path(std::ostream& out, const Workload& workload, const Metrics& metrics) {
  constexpr std::size_t kMostShown = 20;
  const std::vector<std::uint32_t> path = critical_path(workload, metrics);
  if (path.empty()) return;
  Table table{{{"app", Table::kNames}, {"submitted"}, {"wait"}, {"ended"}}};
  for (const std::uint32_t index : std::span{path}.last(std::min(path.size(), kMostShown))) {
    const AppMetrics& app = metrics.apps[index];
    table.add_row({workload.app(index).submission.name, describe_time(app.submitted), describe_time(app.wait()),
                   app.ended == kForever ? "-" : describe_time(app.ended)});
  }
  const Millis span = std::min(metrics.apps[path.back()].ended, metrics.end) - metrics.apps[path.front()].submitted;
  out << fmt::format("\nCritical path: {} in {}{}\n", count_of(std::ssize(path), "app"), describe_time(span),
                     path.size() > kMostShown ? fmt::format(", of which the last {}", kMostShown) : "");
  write_text(out, table, "  ");
}

}  // namespace fairway
