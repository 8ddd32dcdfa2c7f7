#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/scenario/change/scenario_change.h"

namespace fairway {

struct Axis {
  std::string key;  ///< As in `Assignments`.
  std::vector<std::string> values;
};

/// Every combination of some axes. The last axis changes fastest, and that of seeds is always last.
class Grid {
 public:
  static constexpr std::size_t kMostRuns = 1'000'000;

  /// Each of `assignments` is "KEY=VALUES". `donors`, as in `take_from`, make up for a varied capacity.
  /// Throws `InputError`.
  Grid(const Scenario& scenario, const std::vector<std::string>& assignments, std::string donors, const Warn& warn);

  /// Without that of seeds.
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  /// Empty if the workload is run as it is.
  [[nodiscard]] const std::vector<std::string>& seeds() const { return seeds_; }
  [[nodiscard]] Noise noise() const { return noise_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t runs_per_config() const { return seeds_.empty() ? 1 : seeds_.size(); }
  [[nodiscard]] Assignments at(std::size_t run) const;

 private:
  const Properties& properties_;
  std::vector<Axis> axes_;
  std::vector<std::string> seeds_;
  std::size_t size_ = 1;
  Noise noise_ = Noise::kJitter;
  std::string donors_;
};

/// Which of `count` equal parts of a grid to run.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  /// From "2/4", which counts from 1; "" is the whole. Throws `InputError`.
  static Shard parse(const std::string& text);
};

}  // namespace fairway
