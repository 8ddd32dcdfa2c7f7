#pragma once

// Amounts of resources as Volcano counts them: bytes, thousandths of anything else, and pods, in floating point.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scheduler/resource/resource_types.h"

namespace fairway::volcano {

/// The dimensions are those of `Resources`, and then the number of pods.
inline constexpr std::size_t kPods = kMaxResourceTypes;
inline constexpr std::size_t kDimensions = kPods + 1;
/// Volcano takes a smaller difference for none.
inline constexpr double kNegligible = 0.1;
inline constexpr double kBytesPerMib = 1024 * 1024;
inline constexpr double kPodsPerNode = 110;

struct Amounts {
  double of[kDimensions]{};
  /// One bit for each dimension but memory and CPU. Some rules take an absent amount for 0, and others for no limit.
  std::uint32_t stated = 0;

  /// States the amounts that are not 0.
  static Amounts from(const Resources& resources, const ResourceTypes& types, double pods = 0);
  /// Rounds down.
  [[nodiscard]] Resources to_resources(const ResourceTypes& types) const;

  [[nodiscard]] bool states(std::size_t dimension) const {
    return dimension < kGpus || (stated >> dimension & 1U) != 0;
  }
  void state(std::size_t dimension, double amount) {
    of[dimension] = amount;
    if (dimension >= kGpus) stated |= 1U << dimension;
  }
  /// Whether a Queue object would have this field at all.
  [[nodiscard]] bool is_given() const { return stated != 0 || of[kMemory] > 0 || of[kVcores] > 0; }
  /// Pods do not count.
  [[nodiscard]] bool is_empty() const;

  void add(const Amounts& other, double times = 1) {
    for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) of[dimension] += other.of[dimension] * times;
    stated |= other.stated;
  }
  [[nodiscard]] bool fits_in(const Amounts& room) const {
    for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
      if (of[dimension] - room.of[dimension] >= kNegligible) return false;
    }
    return true;
  }
  /// Lowers each amount that both state.
  void cap_at(const Amounts& limit);
  void raise_to(const Amounts& floor);

  friend bool operator==(const Amounts&, const Amounts&) = default;
};

/// What `left` has more than `right`. Any other amount is absent.
Amounts excess(const Amounts& left, const Amounts& right);
/// The first dimension, pods apart, of which `request` has some and `held` plus `request` has more than `limit`.
std::optional<std::size_t> first_over(const Amounts& held, const Amounts& request, const Amounts& limit);
/// The largest part that `held` is of any amount that `whole` has.
double dominant_share(const Amounts& held, const Amounts& whole);

/// By Fairway's name or that of Kubernetes: "vcores" or "cpu", "gpus" or "nvidia.com/gpu", "pods".
std::optional<std::size_t> dimension_named(std::string_view name, const ResourceTypes& types);
/// The name that a queue's keys end in.
std::string key_name(std::size_t dimension, const ResourceTypes& types);
/// "4 GPUs", and the same as the value of a key: "4".
std::string describe(std::size_t dimension, double amount, const ResourceTypes& types);
std::string spell_amount(std::size_t dimension, double amount);

}  // namespace fairway::volcano
