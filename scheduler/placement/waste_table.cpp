#include "scheduler/placement/waste_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace fairway {

WasteTable::WasteTable(std::size_t gpu_steps, std::size_t other_steps, std::span<const Arrival> arrivals,
                       double steering, double stop)
    : height_{gpu_steps + 1}, width_{other_steps + 1}, waste_(height_ * width_) {
  std::map<std::pair<std::size_t, std::size_t>, double> chances;
  for (const Arrival& arrival : arrivals) chances[{arrival.gpu, arrival.other}] += arrival.chance;
  chances.erase({0, 0});

  std::vector<double> expected(waste_.size());  // Of exp(-leftover / steering).
  for (std::size_t gpu = 0; gpu < height_; ++gpu) {
    for (std::size_t other = 0; other < width_; ++other) {
      double sum = stop * std::exp(-static_cast<double>(gpu) / steering);
      double weight = stop;
      for (const auto& [size, chance] : chances) {
        if (size.first > gpu) break;
        if (size.second > other) continue;
        sum += chance * expected[(gpu - size.first) * width_ + other - size.second];
        weight += chance;
      }
      expected[gpu * width_ + other] = sum / weight;
      waste_[gpu * width_ + other] = -steering * std::log(sum / weight);
    }
  }
}

double WasteTable::between(double gpu, double other) const {
  const std::size_t row = std::min(static_cast<std::size_t>(gpu), height_ - 2);
  const std::size_t column = std::min(static_cast<std::size_t>(other), width_ - 2);
  const auto along = [&](std::size_t line) {
    return at(line, column) + (other - static_cast<double>(column)) * (at(line, column + 1) - at(line, column));
  };
  return along(row) + (gpu - static_cast<double>(row)) * (along(row + 1) - along(row));
}

}  // namespace fairway
