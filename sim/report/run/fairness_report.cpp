#include "sim/report/run/fairness_report.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/io/text/figures.h"
#include "sim/report/render/cells.h"
#include "sim/report/run/run_json.h"

namespace fairway {
namespace {

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

}  // namespace

Section fairness_section(const FairnessMeter& meter) {
  Section section{"Fairness", std::string{"Fairness, in dominant shares of the cluster"} +
                                  (meter.is_sampled() ? " (sampled):" : ":")};
  section.table.columns = {{"queue", Table::kNames},
                           {"ideal", Table::kFigures, "mean share"},
                           {"held", Table::kFigures, "mean share"},
                           {"time", Table::kFigures, "below the ideal"},
                           {"mean gap", Table::kFigures, "below the ideal"},
                           {"worst gap", Table::kFigures, "below the ideal"}};
  for (const QueueFairness& queue : meter.gaps().queues()) {
    section.table.add_row({queue_cell(queue.path), share_cell(queue.mean_ideal), share_cell(queue.mean_held),
                           time_cell(queue.below), share_cell(queue.mean_gap), share_cell(queue.worst_gap)});
  }
  const std::optional<double> jain = meter.gaps().jain_index();
  section.notes.push_back("Jain's index: " +
                          (jain ? fmt::format("{:.3f}", *jain) : "none, as no two leaves had demand at once"));
  if (const StrandedGpus& stranded = meter.stranded(); stranded.has_gpus()) {
    section.notes.push_back(fmt::format("Stranded GPUs: {:g} at the peak, {:g} at the end, {:.2f} GPU-hours in all",
                                        stranded.peak(), stranded.latest(), stranded.gpu_hours()));
  }
  return section;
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
