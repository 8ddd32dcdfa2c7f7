#include "scheduler/volcano/config/amounts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scheduler/base/quantities.h"

namespace fairway::volcano {
namespace {

/// How many of Volcano's counts make one of those in a `Resources`.
double counts_per_unit(std::size_t type, const ResourceTypes& types) {
  return type == kMemory ? kBytesPerMib : 1000 / static_cast<double>(types.scale(type));
}

}  // namespace

Amounts Amounts::from(const Resources& resources, const ResourceTypes& types, double pods) {
  Amounts amounts;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (resources[type] != 0) amounts.state(type, static_cast<double>(resources[type]) * counts_per_unit(type, types));
  }
  if (pods > 0) amounts.state(kPods, pods);
  return amounts;
}

Resources Amounts::to_resources(const ResourceTypes& types) const {
  Resources resources;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    resources[type] = static_cast<std::int64_t>((of[type] + kNegligible) / counts_per_unit(type, types));
  }
  return resources;
}

bool Amounts::is_empty() const {
  return std::all_of(of, of + kPods, [](double amount) { return amount < kNegligible; });
}

void Amounts::cap_at(const Amounts& limit) {
  for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
    if (limit.of[dimension] < of[dimension] && limit.states(dimension)) of[dimension] = limit.of[dimension];
  }
}

void Amounts::raise_to(const Amounts& floor) {
  for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
    if (floor.of[dimension] > of[dimension]) of[dimension] = floor.of[dimension];
  }
  stated |= floor.stated;
}

Amounts excess(const Amounts& left, const Amounts& right) {
  Amounts more;
  for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
    if (left.of[dimension] > right.of[dimension]) more.state(dimension, left.of[dimension] - right.of[dimension]);
  }
  return more;
}

std::optional<std::size_t> first_over(const Amounts& held, const Amounts& request, const Amounts& limit) {
  // From the last, so that GPUs are named before CPU and memory.
  for (std::size_t dimension = kPods; dimension-- > 0;) {
    if (request.of[dimension] > 0 && held.of[dimension] + request.of[dimension] > limit.of[dimension]) return dimension;
  }
  return std::nullopt;
}

double dominant_share(const Amounts& held, const Amounts& whole) {
  double largest = 0;
  for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
    if (whole.of[dimension] >= kNegligible) largest = std::max(largest, held.of[dimension] / whole.of[dimension]);
  }
  return largest;
}

std::optional<std::size_t> dimension_named(std::string_view name, const ResourceTypes& types) {
  if (name == "memory") return kMemory;
  if (name == "vcores" || name == "cpu") return kVcores;
  if (name == "gpus" || name == "nvidia.com/gpu") return kGpus;
  if (name == "pods") return kPods;
  return types.find(name);
}

std::string key_name(std::size_t dimension, const ResourceTypes& types) {
  if (dimension == kMemory) return "memory";
  if (dimension == kGpus) return "gpus";
  return dimension == kPods ? "pods" : types.name(dimension);
}

std::string describe(std::size_t dimension, double amount, const ResourceTypes& types) {
  if (dimension == kMemory) return types.describe(kMemory, static_cast<std::int64_t>(amount / kBytesPerMib));
  const double units = std::floor(amount / (dimension == kPods ? 1 : 1000) * 100 + 1e-6) / 100;
  if (dimension > kGpus) return fmt::format("{} {}", units, key_name(dimension, types));
  return fmt::format("{} {}{}", units, dimension == kGpus ? "GPU" : "CPU", units == 1 ? "" : "s");
}

std::string spell_amount(std::size_t dimension, double amount) {
  if (dimension == kMemory) return spell_memory(static_cast<std::int64_t>(std::ceil(amount / kBytesPerMib)));
  return fmt::format("{}", std::ceil(amount / (dimension == kPods ? 1 : 1000)));
}

}  // namespace fairway::volcano
