// FGD asks what the next arrival could not use. This asks what will be left when the node has been filled.

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "scheduler/placement/descent.h"
#include "scheduler/placement/placements.h"
#include "scheduler/placement/waste_table.h"

namespace fairway {
namespace {

// Tuned on seeds 1 to 3 of the placement benchmark, which reports on others.
constexpr double kDeviceSteering = 120;
constexpr double kDeviceStop = 0.125;
constexpr double kIdleDeviceWeight = 5.0 / 3;  // An idle device is where badly fitting shapes end up.
constexpr double kNodeSteering = 3.2;
constexpr double kNodeStop = 0.01;
constexpr double kVcoresWeight = 0.5;
constexpr double kMemoryWeight = 0.25;
constexpr double kBrokenSetWeight = 0.05;
constexpr double kScoreStep = 2.5;

constexpr std::size_t kGpuSteps = 64;
constexpr std::size_t kOtherSteps = 128;

std::vector<WasteTable::Arrival> normalised(std::vector<WasteTable::Arrival> arrivals) {
  double sum = 0;
  for (const auto& arrival : arrivals) sum += arrival.chance;
  for (auto& arrival : arrivals) arrival.chance /= sum;
  return arrivals;
}

/// What one device will waste because the sizes do not add up, by its free thousandths.
WasteTable device_table(std::span<const ShapeCount> mix) {
  std::vector<WasteTable::Arrival> arrivals;
  for (const auto& [shape, count] : mix) {
    if (shape->size.gpus() == 0 || shape->size.gpus() > kWholeGpu) continue;
    arrivals.push_back({static_cast<std::size_t>(shape->size.gpus()), 0, static_cast<double>(count)});
  }
  return {kWholeGpu, 0, normalised(std::move(arrivals)), kDeviceSteering, kDeviceStop};
}

/// What a node will waste because another resource runs out first.
class Shortage {
 public:
  Shortage(const PlacementSetup& setup, std::size_t type)
      : type_{type},
        gpu_step_{static_cast<double>(setup.largest_node.gpus()) / kGpuSteps},
        other_step_{static_cast<double>(setup.largest_node[type]) / kOtherSteps},
        table_{kGpuSteps, kOtherSteps, arrivals(setup.mix), kNodeSteering, kNodeStop} {}

  [[nodiscard]] double waste(const NodeRoom& node, double usable_gpu) const {
    return gpu_step_ * table_.between(usable_gpu / gpu_step_, static_cast<double>(node.free[type_]) / other_step_);
  }

 private:
  [[nodiscard]] std::vector<WasteTable::Arrival> arrivals(std::span<const ShapeCount> mix) const {
    const auto steps = [](std::int64_t amount, double step) {
      return static_cast<std::size_t>(std::llround(static_cast<double>(amount) / step));
    };
    std::vector<WasteTable::Arrival> all;
    for (const auto& [shape, count] : mix) {
      all.push_back(
          {steps(shape->size.gpus(), gpu_step_), steps(shape->size[type_], other_step_), static_cast<double>(count)});
    }
    return normalised(std::move(all));
  }

  std::size_t type_;
  double gpu_step_;
  double other_step_;
  WasteTable table_;
};

class Lookahead final : public Descent {
 public:
  explicit Lookahead(const PlacementSetup& setup)
      : device_{device_table(setup.mix)}, vcores_{setup, kVcores}, memory_{setup, kMemory} {
    double asked = 0;
    for (const auto& [shape, count] : setup.mix) {
      const double gpus = static_cast<double>(shape->size.gpus()) * static_cast<double>(count);
      asked += gpus;
      if (shape->whole_gpus() > 1) set_shares_[shape->whole_gpus()] += gpus;
    }
    for (auto& entry : set_shares_) entry.second /= asked;
  }

 private:
  [[nodiscard]] double cost(const NodeRoom& node) const override {
    double waste = static_cast<double>(node.idle_devices) * kIdleDeviceWeight * device_.at(kWholeGpu, 0);
    auto usable = static_cast<double>(node.idle_devices * kWholeGpu);
    for (const SharedDevice& device : node.shared) {
      const double lost = device_.at(static_cast<std::size_t>(device.free), 0);
      waste += lost;
      usable += std::max(0.0, static_cast<double>(device.free) - lost);
    }
    for (const auto& [devices, share] : set_shares_) {
      waste += kBrokenSetWeight * share * static_cast<double>(node.idle_devices % devices * kWholeGpu);
    }
    return waste + kVcoresWeight * vcores_.waste(node, usable) + kMemoryWeight * memory_.waste(node, usable);
  }

  [[nodiscard]] int score_of(double fall) const override { return static_cast<int>(std::lround(fall / kScoreStep)); }

  WasteTable device_;
  Shortage vcores_;
  Shortage memory_;
  std::map<std::int64_t, double> set_shares_;  ///< Of all GPU asked for, the part that comes in sets of each size.
};

}  // namespace

std::unique_ptr<Placement> make_lookahead(const PlacementSetup& setup) { return std::make_unique<Lookahead>(setup); }

}  // namespace fairway
