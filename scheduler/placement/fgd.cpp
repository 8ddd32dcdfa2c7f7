// Fragmentation Gradient Descent (Weng et al., USENIX ATC 2023).

#include "scheduler/placement/fgd.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>

#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// The most common shapes that together cover 95 % of the asks. Memory plays no part.
std::vector<ShapeCount> typical_shapes(std::span<const ShapeCount> mix) {
  using Key = std::tuple<std::int64_t, std::int64_t, std::vector<GpuModelId>>;
  std::map<Key, ShapeCount, std::greater<>> merged;
  std::int64_t asks = 0;
  for (const auto& [shape, count] : mix) {
    ShapeCount& entry = merged[{shape->size.vcores(), shape->size.gpus(), shape->models}];
    entry = {shape, entry.count + count};
    asks += count;
  }
  std::vector<ShapeCount> typical;
  typical.reserve(merged.size());
  for (const auto& entry : merged) typical.push_back(entry.second);
  std::stable_sort(typical.begin(), typical.end(), [](auto left, auto right) { return left.count > right.count; });
  std::size_t kept = 0;
  for (std::int64_t covered = 0; covered * 100 < asks * 95; ++kept) covered += typical[kept].count;
  typical.resize(kept);
  return typical;
}

std::int64_t usable_gpu(const NodeRoom& node, std::int64_t asked) {
  if (asked >= kWholeGpu && node.idle_devices * kWholeGpu < asked) return 0;
  std::int64_t usable = node.idle_devices * kWholeGpu;
  for (const SharedDevice& device : node.shared) usable += device.free >= asked ? device.free : 0;
  return usable;
}

}  // namespace

Fgd::Fgd(const PlacementSetup& setup) {
  std::vector<ShapeCount> typical = typical_shapes(setup.mix);
  std::sort(typical.begin(), typical.end(), [](auto left, auto right) {
    return std::pair{left.shape->size.gpus(), left.shape->size.vcores()} <
           std::pair{right.shape->size.gpus(), right.shape->size.vcores()};
  });
  for (const NodeRoom& node : setup.nodes) by_model_.resize(std::max<std::size_t>(by_model_.size(), node.model + 1));
  for (const auto& [shape, count] : typical) {
    asks_ += count;
    for (GpuModelId model = 0; model < by_model_.size(); ++model) {
      if (shape->size.gpus() == 0 || !shape->accepts(model)) continue;
      std::vector<GpuSize>& sizes = by_model_[model];
      if (sizes.empty() || sizes.back().gpus != shape->size.gpus()) sizes.push_back({shape->size.gpus(), {}, {0}});
      sizes.back().vcores.push_back(shape->size.vcores());
      sizes.back().asks_before.push_back(sizes.back().asks_before.back() + count);
    }
  }
}

double Fgd::cost(const NodeRoom& node) const {
  if (asks_ == 0) return 0;
  std::int64_t unusable = asks_ * node.free.gpus();
  for (const GpuSize& size : by_model_[node.model]) {
    const std::int64_t usable = usable_gpu(node, size.gpus);
    if (usable == 0) break;
    const auto too_large = std::upper_bound(size.vcores.begin(), size.vcores.end(), node.free.vcores());
    unusable -= usable * size.asks_before[static_cast<std::size_t>(too_large - size.vcores.begin())];
  }
  return static_cast<double>(unusable) / static_cast<double>(asks_);
}

// The coarse rounding is part of the published method: it makes nodes tie, and ties pack.
int Fgd::score_of(double fall) const { return static_cast<int>(100 / (1 + std::exp(-fall / kWholeGpu))); }

std::unique_ptr<Placement> make_fgd(const PlacementSetup& setup) { return std::make_unique<Fgd>(setup); }

}  // namespace fairway
