#include "sim/report/run/fairness_report.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "sim/io/text/figures.h"
#include "sim/report/render/table.h"
#include "sim/report/run/run_json.h"

namespace fairway {
namespace {

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

}  // namespace

void print_fairness(std::ostream& out, const FairnessMeter& meter) {
  Table table{{{"queue", Table::kNames},
               {"ideal", Table::kFigures, "mean share"},
               {"held", Table::kFigures, "mean share"},
               {"time", Table::kFigures, "below the ideal"},
               {"mean gap", Table::kFigures, "below the ideal"},
               {"worst gap", Table::kFigures, "below the ideal"}}};
  for (const QueueFairness& queue : meter.gaps().queues()) {
    table.add_row({queue.path, describe_percent(queue.mean_ideal), describe_percent(queue.mean_held),
                   describe_time(queue.below), describe_percent(queue.mean_gap), describe_percent(queue.worst_gap)});
  }
  out << "\nFairness, in dominant shares of the cluster" << (meter.is_sampled() ? " (sampled)" : "") << ":\n";
  if (!table.empty()) write_text(out, table, "  ");
  const std::optional<double> jain = meter.gaps().jain_index();
  out << "  Jain's index: " << (jain ? fmt::format("{:.3f}", *jain) : "none, as no two leaves had demand at once")
      << '\n';
  if (const StrandedGpus& stranded = meter.stranded(); stranded.has_gpus()) {
    out << fmt::format("  Stranded GPUs: {:g} at the peak, {:g} at the end, {:.2f} GPU-hours in all\n", stranded.peak(),
                       stranded.latest(), stranded.gpu_hours());
  }
}

std::string fairness_json(const FairnessMeter& meter) {
  using Json = nlohmann::ordered_json;
  Json queues = Json::array();
  for (const QueueFairness& queue : meter.gaps().queues()) {
    queues.push_back({{"queue", queue.path},
                      {"ideal_share", rounded(queue.mean_ideal)},
                      {"held_share", rounded(queue.mean_held)},
                      {"below_ms", queue.below},
                      {"mean_gap", rounded(queue.mean_gap)},
                      {"worst_gap", rounded(queue.worst_gap)}});
  }
  const std::optional<double> jain = meter.gaps().jain_index();
  const StrandedGpus& stranded = meter.stranded();
  return json_text(
      {{"jain_index", jain ? Json(rounded(*jain)) : Json(nullptr)},
       {"sampled", meter.is_sampled()},
       {"stranded_gpus",
        {{"peak", stranded.peak()}, {"at_end", stranded.latest()}, {"gpu_hours", rounded(stranded.gpu_hours())}}},
       {"queues", queues}});
}

}  // namespace fairway
