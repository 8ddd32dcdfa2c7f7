#pragma once

#include <cstddef>

#include "scheduler/resource/calculator.h"

namespace fairway::capacity::preemption {

/// Compares amounts by their shares of a parent's ideal. Unlike a cluster, that can be negative in some type.
class ShareComparator {
 public:
  ShareComparator(const Calculator& calculator, const Resources& total)
      : calculator_{calculator}, total_{total}, is_signed_{calculator.is_dominant() && !Resources{}.fits_in(total)} {}

  [[nodiscard]] int compare(const Resources& left, const Resources& right) const {
    if (!is_signed_) return calculator_.compare(total_, left, right);
    return calculator_.compare(upright(total_), upright(left), upright(right));
  }
  [[nodiscard]] bool is_positive(const Resources& amount) const { return compare(amount, {}) > 0; }
  /// One whole operand, the left on a tie.
  [[nodiscard]] Resources min(const Resources& left, const Resources& right) const {
    return compare(left, right) <= 0 ? left : right;
  }
  [[nodiscard]] Resources max(const Resources& left, const Resources& right) const {
    return compare(left, right) >= 0 ? left : right;
  }
  [[nodiscard]] float divide(const Resources& amount, const Resources& base) const {
    return calculator_.divide(total_, amount, base);
  }

 private:
  /// Has the same shares of a total without negative amounts.
  [[nodiscard]] Resources upright(Resources amount) const {
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (total_[type] < 0) amount[type] = -amount[type];
    }
    return amount;
  }

  Calculator calculator_;
  Resources total_;
  bool is_signed_;
};

}  // namespace fairway::capacity::preemption
