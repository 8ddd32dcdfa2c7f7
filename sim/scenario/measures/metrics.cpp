#include "sim/scenario/measures/metrics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fairway {
namespace {

Millis percentile(std::vector<Millis>& values, std::string_view name) {
  const auto rank = values.end() - 1 - Distribution::most_above(name, std::ssize(values)).value_or(0);
  std::nth_element(values.begin(), rank, values.end());
  return *rank;
}

}  // namespace

Distribution Distribution::of(std::vector<Millis> values) {
  if (values.empty()) return {};
  const Millis max = *std::max_element(values.begin(), values.end());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  return {.count = static_cast<std::int64_t>(values.size()),
          .mean = max == kForever ? kForever : std::llround(mean),
          .p50 = percentile(values, "p50"),
          .p95 = percentile(values, "p95"),
          .max = max};
}

std::optional<std::int64_t> Distribution::most_above(std::string_view statistic, std::int64_t count) {
  if (statistic == "mean") return {};
  return statistic == "p50" ? count / 2 : statistic == "p95" ? count / 20 : 0;
}

double dominant_share(const Resources& held, const Resources& total) {
  double share = 0;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (total[type] > 0) share = std::max(share, static_cast<double>(held[type]) / static_cast<double>(total[type]));
  }
  return share;
}

}  // namespace fairway
