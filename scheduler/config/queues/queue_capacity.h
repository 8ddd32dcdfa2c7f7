#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "scheduler/resource/resources.h"

namespace fairway {

inline constexpr float kNoWeight = -1;
inline constexpr double kLeastWeights = 1e-6;  ///< Siblings whose weights sum to no more keep their shares.

/// A queue's part of one partition, for the cluster's present size. The fractions are Hadoop's own `float`s.
struct QueueShare {
  bool accessible = false;
  float weight = kNoWeight;  ///< Where the capacity is given as one.
  float capacity = 0;        ///< Of the parent. In the legacy queue mode it stays 0 for a weight.
  float absolute_capacity = 0;
  float maximum_capacity = 0;
  float absolute_maximum_capacity = 0;
  float max_master_fraction = 0;
  Resources configured_minimum;  ///< Zero unless given as absolute resources.
  Resources configured_maximum;
  Resources guaranteed;  ///< Hadoop's effective minimum.
  Resources maximum;     ///< Hadoop's effective maximum.
};

/// In the order in which siblings are served.
enum class CapacityUnit : std::uint8_t { kAbsolute, kPercentage, kWeight };

struct CapacityAmount {
  double value = 0;
  CapacityUnit unit = CapacityUnit::kAbsolute;
};

/// A capacity for each resource type, as in `[memory=50%,vcores=2w]`.
using CapacityVector = std::array<CapacityAmount, kMaxResourceTypes>;

inline CapacityVector uniform_capacity(double value, CapacityUnit unit) {
  CapacityVector vector;
  vector.fill({value, unit});
  return vector;
}

/// A label that a node or a property names. Unlike a partition, it need not exist in the cluster.
using LabelId = std::uint32_t;
inline constexpr LabelId kNoLabel = 0;

/// A share together with what it is worked out from.
struct LabelCapacity : QueueShare {
  LabelId label = kNoLabel;
  bool configured = false;  ///< Only then are its resources worked out.
  bool is_absolute = false;
  float normalized_weight = 0;
  float child_weights = 0;  ///< Their sum, in their order.
  std::optional<CapacityVector> minimum_vector;
  CapacityVector maximum_vector;
  bool is_active = false;     ///< Of a managed leaf: it holds its template's capacity.
  float active_capacity = 0;  ///< Of a leaf template: the absolute capacity that its active leaves hold.
  /// By how much the absolute minimums of the children shrink when they do not fit.
  std::array<std::optional<float>, kMaxResourceTypes> child_scale;
};

/// A queue's capacities for the labels that it has ever had one for. Hadoop keeps them over a refresh, and stale ones
/// go on deciding, so we keep them too.
class LabelCapacities {
 public:
  /// All zero for a label that it lacks.
  [[nodiscard]] const LabelCapacity& of(LabelId label) const {
    static constexpr LabelCapacity kAbsent;
    const auto entry = std::ranges::find(entries_, label, &LabelCapacity::label);
    return entry == entries_.end() ? kAbsent : *entry;
  }
  [[nodiscard]] LabelCapacity* find(LabelId label) {
    const auto entry = std::ranges::find(entries_, label, &LabelCapacity::label);
    return entry == entries_.end() ? nullptr : &*entry;
  }
  LabelCapacity& find_or_add(LabelId label) {
    if (LabelCapacity* entry = find(label)) return *entry;
    entries_.emplace_back().label = label;
    return entries_.back();
  }

  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }

 private:
  std::vector<LabelCapacity> entries_;
};

}  // namespace fairway
