#pragma once

#include <cstddef>
#include <cstdint>

#include "scheduler/resource/resource_types.h"
#include "scheduler/resource/resources.h"
#include "scheduler/resource/type_order.h"

namespace fairway {

/// Hadoop's two resource calculators.
///
/// Hadoop mixes `float`, `double` and truncation, and the lost digits decide real cases: 10 % of 10 GiB can come out
/// one step short. So every width and cast here is deliberate, and all such arithmetic on resources belongs here.
/// The memory calculator answers with the memory, one vcore if that is positive, and nothing else.
class Calculator {
 public:
  enum class Kind { kMemoryOnly, kDominant };

  Calculator() = default;
  /// In older releases a `ratio` of zero by zero `is_undefined`.
  Calculator(Kind kind, const ResourceTypes& types, bool is_undefined = false);

  [[nodiscard]] bool is_dominant() const { return dominant_; }

  /// Negative, zero or positive. Dominant: by shares of `total`, largest first; types that `total` lacks are ignored.
  [[nodiscard]] int compare(const Resources& total, const Resources& left, const Resources& right) const {
    // Most comparisons need no shares: one side has more memory, and nowhere less.
    if (width_ <= kUsualWidth && total[kMemory] != 0) {
      if (is_plainly_less(left, right)) return -1;
      if (is_plainly_less(right, left)) return 1;
    }
    return compare_closely(total, left, right);
  }
  /// As `compare`, by the largest share alone.
  [[nodiscard]] int compare_largest_share(const Resources& total, const Resources& left, const Resources& right) const;
  [[nodiscard]] bool is_positive(const Resources& total, const Resources& amount) const {
    return compare(total, amount, Resources{}) > 0;
  }
  /// One whole operand, the left on a tie.
  [[nodiscard]] Resources min(const Resources& total, const Resources& left, const Resources& right) const {
    return compare(total, left, right) <= 0 ? left : right;
  }
  [[nodiscard]] Resources max(const Resources& total, const Resources& left, const Resources& right) const {
    return compare(total, left, right) >= 0 ? left : right;
  }

  [[nodiscard]] bool fits(const Resources& size, const Resources& room) const {
    return dominant_ ? size.fits_in(room) : size.memory_mib() <= room.memory_mib();
  }
  /// How many of `size` fit in `room`.
  [[nodiscard]] std::int64_t count_fitting(const Resources& room, const Resources& size) const;

  /// The largest share of `total` in `amount`, over that in `base`.
  [[nodiscard]] float divide(const Resources& total, const Resources& amount, const Resources& base) const;
  /// The largest quotient over the types, where zero by zero is zero, or else makes it NaN.
  [[nodiscard]] float ratio(const Resources& amount, const Resources& base) const;
  /// Dominant: the smallest such quotient, and at most 1.
  [[nodiscard]] float min_ratio(const Resources& amount, const Resources& base) const;

  [[nodiscard]] Resources divide_up(const Resources& amount, std::int32_t divisor) const;
  [[nodiscard]] Resources divide_up(const Resources& amount, float divisor) const;
  [[nodiscard]] Resources round_up(const Resources& amount, const Resources& step) const;
  [[nodiscard]] Resources round_down(const Resources& amount, const Resources& step) const;
  [[nodiscard]] Resources scale_up(const Resources& amount, double factor, const Resources& step) const;
  [[nodiscard]] Resources scale_down(const Resources& amount, double factor, const Resources& step) const;
  /// What an ask is granted: at least `minimum`, a multiple of it, and at most `maximum`.
  [[nodiscard]] Resources normalize(const Resources& ask, const Resources& minimum, const Resources& maximum) const;

  // These look at the types that the calculator counts.
  [[nodiscard]] bool any_zero(const Resources& amount) const;
  [[nodiscard]] bool all_zero(const Resources& amount) const;
  [[nodiscard]] bool any_above_zero(const Resources& amount) const;
  [[nodiscard]] bool any_at_most_zero(const Resources& amount) const;

  /// Every type times `factor`, truncated or rounded up, under either calculator.
  [[nodiscard]] static Resources multiply(const Resources& amount, double factor);
  [[nodiscard]] static Resources multiply_up(const Resources& amount, double factor);

 private:
  /// Memory, vcores and GPUs. Loops of a fixed length are unrolled, so that width has code of its own.
  static constexpr std::size_t kUsualWidth = kGpus + 1;

  static bool is_plainly_less(const Resources& less, const Resources& more) {
    return less[kMemory] < more[kMemory] && less[kVcores] <= more[kVcores] && less[kGpus] <= more[kGpus];
  }
  [[nodiscard]] int compare_closely(const Resources& total, const Resources& left, const Resources& right) const;
  template <class Function>
  Resources map_types(Function amount_of) const;
  template <class Predicate>
  bool any_type(Predicate holds) const;

  bool dominant_ = false;
  bool counts_gpus_ = false;
  bool has_undefined_ratios_ = false;
  TypeOrder hadoops_order_{};
  std::size_t width_ = 1;
};

}  // namespace fairway
