#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "scheduler/resource/calculator.h"

namespace fairway {

/// A calculator for one cluster and one minimum allocation. It gives the calculator's answers, and knowing those two in
/// advance lets it reach nearly all of them without a division.
template <std::size_t kTypes>
class ClusterCalculator {
 public:
  using Vector = BasicResources<kTypes>;

  ClusterCalculator() = default;
  ClusterCalculator(const BasicCalculator<kTypes>& calculator, const Vector& total, const Vector& step)
      : total_{total}, step_{step}, has_memory_{total[kMemory] > 0}, calculator_{calculator} {
    bool steps_only_memory = true;
    for (std::size_t type = 0; type < kTypes; ++type) {
      const bool counts = total[type] > 0 && (type == kMemory || calculator.is_dominant());
      share_of_one_[type] = counts ? 1 / static_cast<double>(total[type]) : 0;
      mask_[type] = type == kMemory ? -step[type] : -1;
      steps_only_memory = steps_only_memory && (type == kMemory || step[type] <= 1);
    }
    rounds_by_mask_ =
        calculator.is_dominant() && steps_only_memory && std::has_single_bit(static_cast<std::uint64_t>(step[kMemory]));
  }

  [[nodiscard]] const Vector& minimum() const { return step_; }

  [[nodiscard]] int compare(const Vector& left, const Vector& right) const {
    if (is_plainly_less(left, right)) return -1;
    return is_plainly_less(right, left) ? 1 : compare_shares(left, right);
  }
  /// Less memory, and no more of anything else that counts. It implies `is_less`.
  [[nodiscard]] bool is_plainly_less(const Vector& less, const Vector& more) const {
    return less[kMemory] < more[kMemory] && calculator_.fits(less, more) && has_memory_;
  }
  // These two are quickest when they say yes.
  [[nodiscard]] bool is_less(const Vector& left, const Vector& right) const {
    return is_plainly_less(left, right) || (!calculator_.fits(right, left) && compare_shares(left, right) < 0);
  }
  [[nodiscard]] bool is_at_most(const Vector& left, const Vector& right) const {
    return calculator_.fits(left, right) || (!is_plainly_less(right, left) && compare_shares(left, right) <= 0);
  }
  /// One whole operand, the left on a tie.
  [[nodiscard]] Vector min(const Vector& left, const Vector& right) const {
    return is_at_most(left, right) ? left : right;
  }
  [[nodiscard]] Vector max(const Vector& left, const Vector& right) const {
    return is_at_most(right, left) ? left : right;
  }

  /// To the minimum allocation.
  [[nodiscard]] Vector round_down(const Vector& amount) const {
    if (!rounds_by_mask_ || amount[kMemory] < 0) return round_down_by_division(amount);
    Vector rounded;
    for (std::size_t type = 0; type < kTypes; ++type) rounded[type] = amount[type] & mask_[type];
    return rounded;
  }

 private:
  [[nodiscard]] double rough_share(const Vector& amount) const {
    double largest = 0;
    for (std::size_t type = 0; type < kTypes; ++type) {
      largest = std::max(static_cast<double>(amount[type]) * share_of_one_[type], largest);
    }
    return largest;
  }

  // The slow ways take copies, so that their callers can keep the amounts in registers.
  [[nodiscard, gnu::noinline]] int compare_shares(Vector left, Vector right) const {
    constexpr double kClearlyMore = 1 + 1e-12;  // Far beyond what multiplying in place of dividing can lose.
    const double left_share = rough_share(left);
    const double right_share = rough_share(right);
    const int order = static_cast<int>(left_share > right_share * kClearlyMore) -
                      static_cast<int>(right_share > left_share * kClearlyMore);
    return order != 0 ? order : calculator_.compare(total_, left, right);
  }
  [[nodiscard, gnu::noinline]] Vector round_down_by_division(Vector amount) const {
    return calculator_.round_down(amount, step_);
  }

  Vector total_;
  Vector step_;
  Vector mask_;
  bool has_memory_ = false;
  bool rounds_by_mask_ = false;
  std::array<double, kTypes> share_of_one_{};  ///< Zero for a type that does not count.
  BasicCalculator<kTypes> calculator_;
};

}  // namespace fairway
