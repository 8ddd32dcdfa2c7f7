#pragma once

#include <cstddef>

#include "scheduler/capacity/state/amounts.h"

namespace fairway::capacity::preemption {

/// Compares amounts by their shares of a parent's ideal. Unlike a cluster, that can be negative in some type.
class ShareComparator {
 public:
  ShareComparator(const AmountCalculator& calculator, const Amounts& total)
      : calculator_{calculator}, total_{total}, is_signed_{calculator.is_dominant() && !Amounts{}.fits_in(total)} {}

  [[nodiscard]] int compare(const Amounts& left, const Amounts& right) const {
    if (!is_signed_) return calculator_.compare(total_, left, right);
    return calculator_.compare(upright(total_), upright(left), upright(right));
  }
  [[nodiscard]] bool is_positive(const Amounts& amount) const { return compare(amount, {}) > 0; }
  /// One whole operand, the left on a tie.
  [[nodiscard]] Amounts min(const Amounts& left, const Amounts& right) const {
    return compare(left, right) <= 0 ? left : right;
  }
  [[nodiscard]] Amounts max(const Amounts& left, const Amounts& right) const {
    return compare(left, right) >= 0 ? left : right;
  }
  [[nodiscard]] float divide(const Amounts& amount, const Amounts& base) const {
    return calculator_.divide(total_, amount, base);
  }

 private:
  /// Has the same shares of a total without negative amounts.
  [[nodiscard]] Amounts upright(Amounts amount) const {
    for (std::size_t type = 0; type < kWidth; ++type) {
      if (total_[type] < 0) amount[type] = -amount[type];
    }
    return amount;
  }

  AmountCalculator calculator_;
  Amounts total_;
  bool is_signed_;
};

}  // namespace fairway::capacity::preemption
