#include "scheduler/volcano/plugins/node_scores.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

namespace fairway::volcano {
namespace {

constexpr std::int64_t kTopScore = 100;

/// The mean over CPU and memory of how much would be free, or used, in whole per cent.
double fill_score(const ScoredLoad& with_pod, const Amounts& allocatable, bool counts_free) {
  std::int64_t sum = 0;
  std::int64_t parts = 0;
  for (const auto& [used, size] : {std::pair{with_pod.assumed_cpu, allocatable.of[kVcores]},
                                   std::pair{with_pod.assumed_memory, allocatable.of[kMemory]}}) {
    if (size == 0) continue;
    const double counted = counts_free ? std::max(0.0, size - used) : std::min(used, size);
    sum += static_cast<std::int64_t>(counted * kTopScore / size);
    ++parts;
  }
  const std::int64_t mean = parts == 0 ? 0 : sum / parts;
  return static_cast<double>(mean);
}

/// Less for a node whose CPU, memory and GPUs would be used to different degrees.
double balance_score(const Amounts& request, const ScoredLoad& with_pod, const Amounts& allocatable) {
  if (request.of[kVcores] == 0 && request.of[kMemory] == 0 && request.of[kGpus] == 0) return 0;
  std::array<double, 3> fills{};
  std::size_t count = 0;
  const auto consider = [&](double used, double size) {
    if (size > 0) fills[count++] = std::min(1.0, used / size);
  };
  consider(with_pod.cpu, allocatable.of[kVcores]);
  consider(with_pod.memory, allocatable.of[kMemory]);
  if (request.of[kGpus] > 0) consider(with_pod.gpus, allocatable.of[kGpus]);
  double deviation = count == 2 ? std::abs((fills[0] - fills[1]) / 2) : 0;
  if (count == 3) {
    const double mean = (fills[0] + fills[1] + fills[2]) / 3;
    double squares = 0;
    for (const double fill : fills) squares += (fill - mean) * (fill - mean);
    deviation = std::sqrt(squares / 3);
  }
  return std::trunc((1 - deviation) * kTopScore);
}

double node_order_score(const ScoreWeights& weights, const Amounts& request, const Amounts& allocatable,
                        ScoredLoad load) {
  load.add(request, 1);
  double score = weights.balanced * balance_score(request, load, allocatable);
  if (weights.least_requested != 0) score += weights.least_requested * fill_score(load, allocatable, true);
  if (weights.most_requested != 0) score += weights.most_requested * fill_score(load, allocatable, false);
  return score;
}

double binpack_score(const ScoreWeights& weights, const Amounts& request, const Amounts& allocatable,
                     const Amounts& idle) {
  double sum = 0;
  double weight_sum = 0;
  for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
    const std::optional<double>& weight = weights.packed[dimension];
    if (request.of[dimension] == 0 || !weight) continue;
    weight_sum += *weight;
    const double size = allocatable.of[dimension];
    if (size == 0 || *weight == 0) continue;
    if (request.of[dimension] > idle.of[dimension]) return 0;
    sum += (size - idle.of[dimension] + request.of[dimension]) * *weight / size;
  }
  return (weight_sum > 0 ? sum / weight_sum : sum) * (kTopScore * weights.binpack);
}

}  // namespace

void ScoredLoad::add(const Amounts& request, int times) {
  constexpr double kAssumedMillicores = 100;
  constexpr double kAssumedBytes = 200 * kBytesPerMib;
  cpu += times * request.of[kVcores];
  memory += times * request.of[kMemory];
  gpus += times * request.of[kGpus];
  assumed_cpu += times * (request.of[kVcores] > 0 ? request.of[kVcores] : kAssumedMillicores);
  assumed_memory += times * (request.of[kMemory] > 0 ? request.of[kMemory] : kAssumedBytes);
}

double score_node(const Conf& conf, const Amounts& request, const Amounts& allocatable, const Amounts& idle,
                  const ScoredLoad& load) {
  double score = 0;
  double for_taints = 0;
  for (const Plugin plugin : conf.node_order) {
    if (plugin == Plugin::kBinpack) {
      score += binpack_score(conf.weights, request, allocatable, idle);
    } else {
      score += node_order_score(conf.weights, request, allocatable, load);
      for_taints += kTopScore * conf.weights.taint_toleration;
    }
  }
  // The same on every node, but adding it rounds away differences in the last bits.
  return score + for_taints;
}

}  // namespace fairway::volcano
