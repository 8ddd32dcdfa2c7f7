// Reproduces the table of Weng et al. (USENIX ATC 2023) and compares `lookahead` with FGD.
// usage: placement_bench TRACE_FOLDER. Exits with 1 if a figure is off, or if `lookahead` is not ahead.

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ctime>
#include <exception>

#include "bench/placement/trace.h"

namespace fairway {
namespace {

constexpr std::uint64_t kFirstSeed = 42;  // `lookahead` was tuned on seeds below 10.
constexpr int kSeeds = 10;
constexpr double kTolerance = 0.5;
constexpr double kLeastMeanLead = 0.5;

struct Published {
  const char* trace;
  const char* placement;
  double percent;
};

// From the expected results of hkust-adsl/kubernetes-scheduler-simulator at 8f3d641.
constexpr auto kPublished = std::to_array<Published>({
    {"default", "random", 87.47},
    {"default", "dot-product", 90.85},
    {"default", "clustering", 91.88},
    {"default", "packing", 92.00},
    {"default", "best-fit", 93.08},
    {"default", "fgd", 95.39},
    {"gpushare100", "best-fit", 85.01},
    {"gpushare100", "fgd", 86.90},
    {"multigpu50", "best-fit", 95.74},
    {"multigpu50", "fgd", 97.18},
    {"gpuspec33", "best-fit", 93.09},
    {"gpuspec33", "fgd", 94.55},
    {"cpu250", "best-fit", 91.45},
    {"cpu250", "fgd", 93.41},
});

/// Prints a row, and returns the mean over the seeds.
double measure(const Trace& trace, const char* name, const char* placement, const char* against, double reference) {
  const std::clock_t start = std::clock();
  double mean = 0;
  for (int run = 0; run < kSeeds; ++run) mean += allocation_percent(trace, placement, kFirstSeed + run) / kSeeds;
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kSeeds;
  fmt::print("{:<12} {:<12} {:>11.2f} {:>+10.2f} {:<9} {:>11.2f}\n", name, placement, mean, mean - reference, against,
             seconds);
  return mean;
}

bool run_table(const std::string& folder) {
  fmt::print("{:<12} {:<12} {:>11} {:>10} {:<9} {:>11}\n", "trace", "placement", "allocated %", "difference", "from",
             "CPU s a run");
  bool holds = true;
  double lead = 0;
  int traces = 0;
  for (const auto& [name, placement, published] : kPublished) {
    const Trace trace = read_trace(folder, name);
    const double mean = measure(trace, name, placement, "published", published);
    holds = holds && std::abs(mean - published) <= kTolerance;
    if (std::string_view{placement} != "fgd") continue;
    const double ours = measure(trace, name, "lookahead", "fgd", mean);
    holds = holds && ours > mean;
    lead += ours - mean;
    ++traces;
  }
  fmt::print("lookahead leads fgd by {:.2f} points on average\n", lead / traces);
  return holds && lead / traces >= kLeastMeanLead;
}

}  // namespace
}  // namespace fairway

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: placement_bench TRACE_FOLDER"};
  return fairway::run_table(argv[1]) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
