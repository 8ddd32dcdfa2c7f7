#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// What gauges measure against. Advance every gauge before changing it.
struct GaugeScale {
  std::size_t types = 0;
  ByResource share_of_one{};  ///< One count, as a fraction of the cluster.

  /// The usual types come first, in a loop that is unrolled.
  template <class Visit>
  void for_each_type(Visit visit) const {
    for (std::size_t type = 0; type < kUsualResourceTypes; ++type) visit(type);
    for (std::size_t type = kUsualResourceTypes; type < types; ++type) visit(type);
  }
};

/// Sums up over time what one queue, user or app holds. What is held for less than a millisecond does not count.
class UsageGauge {
 public:
  /// Nothing before `start` counts.
  explicit UsageGauge(Millis start = 0) : counted_to_{start} {}

  void change(Millis now, const Resources& size, std::int64_t sign, const GaugeScale& scale) {
    advance(now, scale);
    scale.for_each_type([&](std::size_t type) { levels_[type].held += sign * size[type]; });
  }

  [[gnu::always_inline]] void advance(Millis now, const GaugeScale& scale) {
    if (now <= counted_to_) return;
    const auto span = static_cast<double>(now - counted_to_);
    double share = 0;
    scale.for_each_type([&](std::size_t type) {
      Level& level = levels_[type];
      const auto held = static_cast<double>(level.held);
      level.peak = std::max(level.peak, level.held);
      level.held_ms += held * span;
      share = std::max(share, held * scale.share_of_one[type]);
    });
    share_ms_ += share * span;
    counted_to_ = now;
  }

  /// The sums so far, in place of the means. `averaged` turns one into the other.
  [[nodiscard]] ResourceUse sums() const {
    ResourceUse use{.dominant_share = share_ms_};
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      use.mean[type] = levels_[type].held_ms;
      use.peak[type] = levels_[type].peak;
    }
    return use;
  }

  /// `capacity` is the sums of a gauge that held the whole cluster.
  static ResourceUse averaged(ResourceUse sums, const ResourceUse& capacity, Millis span) {
    if (span <= 0) return {};
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (capacity.mean[type] > 0) sums.utilisation[type] = sums.mean[type] / capacity.mean[type];
      sums.mean[type] /= static_cast<double>(span);
    }
    sums.dominant_share /= static_cast<double>(span);
    return sums;
  }

 private:
  struct Level {
    std::int64_t held = 0;
    std::int64_t peak = 0;
    double held_ms = 0;
  };

  Millis counted_to_;
  double share_ms_ = 0;
  std::array<Level, kMaxResourceTypes> levels_{};
};

}  // namespace fairway
