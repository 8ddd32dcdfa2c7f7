#pragma once

// What a diff compares. A value is `kEndless` for a time that never came, and NaN where the run has none.

#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/analysis/measures/metrics.h"

namespace fairway {

inline constexpr auto kEndless = static_cast<double>(kForever);

enum class SubjectKind : std::uint8_t { kCluster, kQueue, kApp };
std::string_view name_of(SubjectKind kind);

struct DiffMeasure {
  enum class Unit : std::uint8_t { kTime, kCount, kFraction };

  std::string_view key;  ///< As in `expect:`, where that has it.
  Unit unit = Unit::kTime;
  bool is_headline = false;  ///< The others are shown only when no headline tells of the change.

  /// More of a time or a count is a loss. A share is neither gain nor loss.
  [[nodiscard]] bool is_cost() const { return unit != Unit::kFraction; }
};

std::span<const DiffMeasure> measures_of(SubjectKind kind);

/// In the order of `measures_of`.
std::vector<double> measure_group(const GroupMetrics& group);
std::vector<double> measure_app(const AppMetrics& app);

}  // namespace fairway
