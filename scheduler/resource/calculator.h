#pragma once

#include <cstddef>
#include <cstdint>

#include "scheduler/resource/resource_types.h"
#include "scheduler/resource/resources.h"
#include "scheduler/resource/type_order.h"

namespace fairway {

enum class CalculatorKind { kMemoryOnly, kDominant };

/// Hadoop's two resource calculators.
///
/// Hadoop mixes `float`, `double` and truncation, and the lost digits decide real cases: 10 % of 10 GiB can come out
/// one step short. So every width and cast here is deliberate, and all such arithmetic on resources belongs here.
/// The memory calculator answers with the memory, one vcore if that is positive, and nothing else.
template <std::size_t kTypes>
class BasicCalculator {
 public:
  using Kind = CalculatorKind;
  using Vector = BasicResources<kTypes>;

  BasicCalculator() = default;
  /// In older releases a `ratio` of zero by zero `is_undefined`.
  BasicCalculator(Kind kind, const ResourceTypes& types, bool is_undefined = false);
  template <std::size_t kOtherTypes>
  explicit BasicCalculator(const BasicCalculator<kOtherTypes>& other)
      : beyond_memory_{other.beyond_memory_},
        dominant_{other.dominant_},
        counts_gpus_{other.counts_gpus_},
        has_undefined_ratios_{other.has_undefined_ratios_},
        hadoops_order_{other.hadoops_order_},
        width_{other.width_} {}

  [[nodiscard]] bool is_dominant() const { return dominant_; }

  /// Negative, zero or positive. Dominant: by shares of `total`, largest first; types that `total` lacks are ignored.
  [[nodiscard]] int compare(const Vector& total, const Vector& left, const Vector& right) const {
    // Most comparisons need no shares: one side has more memory, and nowhere less.
    if (total[kMemory] != 0) {
      if (is_plainly_less(left, right)) return -1;
      if (is_plainly_less(right, left)) return 1;
    }
    return compare_closely(total, left, right);
  }
  /// As `compare`, by the largest share alone.
  [[nodiscard]] int compare_largest_share(const Vector& total, const Vector& left, const Vector& right) const;
  [[nodiscard]] bool is_positive(const Vector& total, const Vector& amount) const {
    return compare(total, amount, Vector{}) > 0;
  }
  /// One whole operand, the left on a tie.
  [[nodiscard]] Vector min(const Vector& total, const Vector& left, const Vector& right) const {
    return compare(total, left, right) <= 0 ? left : right;
  }
  [[nodiscard]] Vector max(const Vector& total, const Vector& left, const Vector& right) const {
    return compare(total, left, right) >= 0 ? left : right;
  }

  [[nodiscard]] bool fits(const Vector& size, const Vector& room) const {
    std::int64_t signs = 0;
    for (std::size_t type = kVcores; type < kTypes; ++type) signs |= room[type] - size[type];
    return ((signs & beyond_memory_) | (room[kMemory] - size[kMemory])) >= 0;
  }
  /// How many of `size` fit in `room`.
  [[nodiscard]] std::int64_t count_fitting(const Vector& room, const Vector& size) const;

  /// The largest share of `total` in `amount`, over that in `base`.
  [[nodiscard]] float divide(const Vector& total, const Vector& amount, const Vector& base) const {
    return divide(total, amount, divisor(total, base));
  }
  /// The same in two steps, for many amounts over one base.
  [[nodiscard]] double divisor(const Vector& total, const Vector& base) const;
  [[nodiscard]] float divide(const Vector& total, const Vector& amount, double divisor) const;
  /// The largest quotient over the types, where zero by zero is zero, or else makes it NaN.
  [[nodiscard]] float ratio(const Vector& amount, const Vector& base) const;
  /// Dominant: the smallest such quotient, and at most 1.
  [[nodiscard]] float min_ratio(const Vector& amount, const Vector& base) const;

  [[nodiscard]] Vector divide_up(const Vector& amount, std::int32_t divisor) const;
  [[nodiscard]] Vector divide_up(const Vector& amount, float divisor) const;
  /// Whether `size` fits in `divide_up(amount, parts)`, for positive `parts`.
  [[nodiscard]] bool fits_in_part(const Vector& size, const Vector& amount, float parts) const;
  [[nodiscard]] Vector round_up(const Vector& amount, const Vector& step) const;
  [[nodiscard]] Vector round_down(const Vector& amount, const Vector& step) const;
  [[nodiscard]] Vector scale_up(const Vector& amount, double factor, const Vector& step) const;
  [[nodiscard]] Vector scale_down(const Vector& amount, double factor, const Vector& step) const;
  /// What an ask is granted: at least `minimum`, a multiple of it, and at most `maximum`.
  [[nodiscard]] Vector normalize(const Vector& ask, const Vector& minimum, const Vector& maximum) const;

  // These look at the types that the calculator counts.
  [[nodiscard]] bool any_zero(const Vector& amount) const;
  [[nodiscard]] bool all_zero(const Vector& amount) const;
  [[nodiscard]] bool any_above_zero(const Vector& amount) const;
  [[nodiscard]] bool any_at_most_zero(const Vector& amount) const;

  /// Every type times `factor`, truncated or rounded up, under either calculator.
  [[nodiscard]] static Vector multiply(const Vector& amount, double factor);
  [[nodiscard]] static Vector multiply_up(const Vector& amount, double factor);

 private:
  template <std::size_t>
  friend class BasicCalculator;

  static bool is_plainly_less(const Vector& less, const Vector& more) {
    bool is_less = less[kMemory] < more[kMemory];
    for (std::size_t type = kVcores; type < kTypes; ++type) is_less = is_less && less[type] <= more[type];
    return is_less;
  }
  /// How many types a dominant calculator goes through. A fixed number is unrolled, and absent GPUs do no harm.
  [[nodiscard]] std::size_t dominant_width() const { return kTypes == kUsualResourceTypes ? kTypes : width_; }
  [[nodiscard]] int compare_closely(const Vector& total, const Vector& left, const Vector& right) const;
  template <class Function>
  Vector map_types(Function amount_of) const;
  template <class Predicate>
  bool any_type(Predicate holds) const;

  std::int64_t beyond_memory_ = 0;  ///< `dominant_` as a mask, so that `fits` needs no branch.
  bool dominant_ = false;
  bool counts_gpus_ = false;
  bool has_undefined_ratios_ = false;
  TypeOrder hadoops_order_{};
  std::size_t width_ = 1;
};

using Calculator = BasicCalculator<kMaxResourceTypes>;

}  // namespace fairway
