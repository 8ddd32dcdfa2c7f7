#include "scheduler/resource/calculator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "scheduler/resource/java_numbers.h"

namespace fairway {
namespace {

/// Java's `long` wraps round where C++ leaves overflow undefined; saturated limits get here.
std::int64_t ceiling_quotient(std::int64_t amount, std::int64_t divisor) {
  if (divisor == 0) return 0;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(amount) + static_cast<std::uint64_t>(divisor - 1)) /
         divisor;
}

/// The step is nearly always a power of two, and a division costs more than all the rest of a rounding.
bool is_maskable(std::int64_t amount, std::int64_t step) {
  return (step & (step - 1)) == 0 && amount >= 0 && amount < std::numeric_limits<std::int64_t>::max() - step;
}

std::int64_t step_up(std::int64_t amount, std::int64_t step) {
  if (step <= 1) return amount;
  return is_maskable(amount, step) ? (amount + step - 1) & -step : ceiling_quotient(amount, step) * step;
}

std::int64_t step_down(std::int64_t amount, std::int64_t step) {
  if (step <= 1) return amount;
  return is_maskable(amount, step) ? amount & -step : amount / step * step;
}

float quotient(std::int64_t amount, std::int64_t base) {
  return amount == 0 && base == 0 ? 0 : static_cast<float>(amount) / static_cast<float>(base);
}

double share(std::int64_t amount, std::int64_t total) {
  return static_cast<double>(amount) / static_cast<double>(total);
}

template <class Vector>
double largest_share(const Vector& total, const Vector& amount, std::size_t width) {
  double largest = 0;
  for (std::size_t type = 0; type < width; ++type) {
    if (total[type] != 0) largest = std::max(largest, share(amount[type], total[type]));
  }
  return largest;
}

template <class Number>
int sign_of_difference(Number left, Number right) {
  return static_cast<int>(left > right) - static_cast<int>(left < right);
}

/// With no cluster to take shares of, one side wins only if it is nowhere smaller.
template <class Vector>
int compare_type_by_type(const Vector& left, const Vector& right) {
  return static_cast<int>(right.fits_in(left)) - static_cast<int>(left.fits_in(right));
}

/// Largest first. A type that `total` lacks comes last, and the same on both sides.
template <std::size_t kTypes>
std::array<double, kTypes> ranked_shares(const BasicResources<kTypes>& total, const BasicResources<kTypes>& amount) {
  std::array<double, kTypes> shares{};
  for (std::size_t type = 0; type < kTypes; ++type) {
    double carried = total[type] == 0 ? std::numeric_limits<double>::lowest() : share(amount[type], total[type]);
    for (std::size_t rank = 0; rank < type; ++rank) {
      const double larger = std::max(shares[rank], carried);
      carried = std::min(shares[rank], carried);
      shares[rank] = larger;
    }
    shares[type] = carried;
  }
  return shares;
}

template <std::size_t kTypes>
int compare_shares(const BasicResources<kTypes>& total, const BasicResources<kTypes>& left,
                   const BasicResources<kTypes>& right) {
  // A side that is nowhere smaller has no smaller share at any rank, which saves the divisions.
  std::int64_t left_exceeds = 0;
  std::int64_t right_exceeds = 0;
  std::int64_t any_total = 0;
  for (std::size_t type = 0; type < kTypes; ++type) {
    const std::int64_t difference = total[type] == 0 ? 0 : left[type] - right[type];
    left_exceeds |= -difference;
    right_exceeds |= difference;
    any_total |= total[type];
  }
  if (any_total == 0) return compare_type_by_type(left, right);
  if ((left_exceeds & right_exceeds) >= 0) return sign_of_difference(left_exceeds < 0, right_exceeds < 0);

  if (right.is_zero()) return 1;
  // The largest shares nearly always differ, and those that are positive need no ranking.
  const double left_largest = largest_share(total, left, kTypes);
  const double right_largest = largest_share(total, right, kTypes);
  if (left_largest != right_largest) return sign_of_difference(left_largest, right_largest);

  const auto left_shares = ranked_shares(total, left);
  const auto right_shares = ranked_shares(total, right);
  std::size_t rank = 0;
  while (rank + 1 < kTypes && left_shares[rank] == right_shares[rank]) ++rank;
  return sign_of_difference(left_shares[rank], right_shares[rank]);
}

}  // namespace

template <std::size_t kTypes>
BasicCalculator<kTypes>::BasicCalculator(Kind kind, const ResourceTypes& types, bool is_undefined)
    : beyond_memory_{kind == Kind::kDominant ? -1 : 0},
      dominant_{kind == Kind::kDominant},
      counts_gpus_{types.is_declared(kGpus)},
      has_undefined_ratios_{is_undefined},
      hadoops_order_{types_in_hadoops_order(types)},
      width_{dominant_ ? types.size() : 1} {}

template <std::size_t kTypes>
template <class Function>
BasicResources<kTypes> BasicCalculator<kTypes>::map_types(Function amount_of) const {
  const std::int64_t memory = amount_of(kMemory);
  if (!dominant_) return Vector::of(memory, memory > 0 ? 1 : 0);
  Vector result = Vector::of(memory, amount_of(kVcores), width_ > kGpus ? amount_of(kGpus) : 0);
  for (std::size_t type = kUsualResourceTypes; type < dominant_width(); ++type) result[type] = amount_of(type);
  return result;
}

template <std::size_t kTypes>
template <class Predicate>
bool BasicCalculator<kTypes>::any_type(Predicate holds) const {
  for (std::size_t type = 0; type < width_; ++type) {
    if ((type != kGpus || counts_gpus_) && holds(type)) return true;
  }
  return false;
}

template <std::size_t kTypes>
int BasicCalculator<kTypes>::compare_closely(const Vector& total, const Vector& left, const Vector& right) const {
  if (!dominant_) return sign_of_difference(left[kMemory], right[kMemory]);
  return compare_shares(total, left, right);
}

template <std::size_t kTypes>
int BasicCalculator<kTypes>::compare_largest_share(const Vector& total, const Vector& left, const Vector& right) const {
  if (!dominant_ || total.is_zero()) return compare(total, left, right);
  return sign_of_difference(largest_share(total, left, dominant_width()),
                            largest_share(total, right, dominant_width()));
}

template <std::size_t kTypes>
std::int64_t BasicCalculator<kTypes>::count_fitting(const Vector& room, const Vector& size) const {
  std::int64_t count = INT32_MAX;
  for (std::size_t type = 0; type < width_; ++type) {
    if (size[type] != 0) count = std::min(count, room[type] / size[type]);
  }
  return count;
}

template <std::size_t kTypes>
double BasicCalculator<kTypes>::divisor(const Vector& total, const Vector& base) const {
  return dominant_ ? largest_share(total, base, dominant_width()) : static_cast<float>(base[kMemory]);
}

template <std::size_t kTypes>
float BasicCalculator<kTypes>::divide(const Vector& total, const Vector& amount, double divisor) const {
  if (dominant_) return static_cast<float>(largest_share(total, amount, dominant_width()) / divisor);
  return amount[kMemory] == 0 ? 0 : static_cast<float>(amount[kMemory]) / static_cast<float>(divisor);
}

template <std::size_t kTypes>
float BasicCalculator<kTypes>::ratio(const Vector& amount, const Vector& base) const {
  if (!dominant_) return quotient(amount[kMemory], base[kMemory]);
  float largest = 0;
  if (has_undefined_ratios_) {
    // An absent type gives NaN, which wipes out the types before it and gives way to the one after it.
    for (const std::size_t type : std::span{hadoops_order_}.first(width_)) {
      if (type == kGpus && !counts_gpus_) continue;
      const float share = static_cast<float>(amount[type]) / static_cast<float>(base[type]);
      largest = largest > share ? largest : share;
    }
    return largest;
  }
  for (std::size_t type = 0; type < dominant_width(); ++type) {
    // This order of operands passes over the NaN of zero by zero.
    largest = std::max(largest, static_cast<float>(amount[type]) / static_cast<float>(base[type]));
  }
  return largest;
}

template <std::size_t kTypes>
float BasicCalculator<kTypes>::min_ratio(const Vector& amount, const Vector& base) const {
  if (!dominant_) return ratio(amount, base);
  float smallest = 1;
  for (std::size_t type = 0; type < width_; ++type) {
    if (type != kGpus || counts_gpus_) smallest = std::min(smallest, quotient(amount[type], base[type]));
  }
  return smallest;
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::divide_up(const Vector& amount, std::int32_t divisor) const {
  return map_types([&](std::size_t type) { return ceiling_quotient(amount[type], divisor); });
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::divide_up(const Vector& amount, float divisor) const {
  return map_types([&](std::size_t type) {
    return divisor == 0 ? 0 : java_long(std::ceil(static_cast<float>(amount[type]) / divisor));
  });
}

template <std::size_t kTypes>
bool BasicCalculator<kTypes>::fits_in_part(const Vector& size, const Vector& amount, float parts) const {
  const auto fits_type = [&](std::size_t type) {
    return static_cast<double>(size[type] - 1) < static_cast<float>(amount[type]) / parts;
  };
  bool fits = fits_type(kMemory);
  for (std::size_t type = kVcores; dominant_ && type < dominant_width(); ++type) fits = fits && fits_type(type);
  return fits;
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::round_up(const Vector& amount, const Vector& step) const {
  return map_types([&](std::size_t type) { return step_up(amount[type], step[type]); });
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::round_down(const Vector& amount, const Vector& step) const {
  return map_types([&](std::size_t type) { return step_down(amount[type], step[type]); });
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::scale_up(const Vector& amount, double factor,
                                                         const Vector& step) const {
  return map_types([&](std::size_t type) {
    const double product = static_cast<double>(amount[type]) * factor;
    return step_up(java_long(dominant_ ? std::ceil(static_cast<float>(product)) : product + 0.5), step[type]);
  });
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::scale_down(const Vector& amount, double factor,
                                                           const Vector& step) const {
  return map_types(
      [&](std::size_t type) { return step_down(java_long(static_cast<double>(amount[type]) * factor), step[type]); });
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::normalize(const Vector& ask, const Vector& minimum,
                                                          const Vector& maximum) const {
  return map_types([&](std::size_t type) {
    return std::min(step_up(std::max(ask[type], minimum[type]), minimum[type]), maximum[type]);
  });
}

template <std::size_t kTypes>
bool BasicCalculator<kTypes>::any_zero(const Vector& amount) const {
  return any_type([&](std::size_t type) { return amount[type] == 0; });
}

template <std::size_t kTypes>
bool BasicCalculator<kTypes>::all_zero(const Vector& amount) const {
  return !any_type([&](std::size_t type) { return amount[type] != 0; });
}

template <std::size_t kTypes>
bool BasicCalculator<kTypes>::any_above_zero(const Vector& amount) const {
  return any_type([&](std::size_t type) { return amount[type] > 0; });
}

template <std::size_t kTypes>
bool BasicCalculator<kTypes>::any_at_most_zero(const Vector& amount) const {
  return any_type([&](std::size_t type) { return amount[type] <= 0; });
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::multiply(const Vector& amount, double factor) {
  Vector product = amount;
  for (std::int64_t& each : product.amounts) {
    if (each != 0) each = java_long(static_cast<double>(each) * factor);
  }
  return product;
}

template <std::size_t kTypes>
BasicResources<kTypes> BasicCalculator<kTypes>::multiply_up(const Vector& amount, double factor) {
  Vector product = amount;
  for (std::int64_t& each : product.amounts) each = java_long(std::ceil(static_cast<double>(each) * factor));
  return product;
}

template class BasicCalculator<kUsualResourceTypes>;
template class BasicCalculator<kMaxResourceTypes>;

}  // namespace fairway
