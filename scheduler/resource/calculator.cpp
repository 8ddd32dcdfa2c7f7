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

double largest_share(const Resources& total, const Resources& amount, std::size_t width) {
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
int compare_type_by_type(const Resources& left, const Resources& right) {
  return static_cast<int>(right.fits_in(left)) - static_cast<int>(left.fits_in(right));
}

/// Largest first. A type that `total` lacks comes last, and the same on both sides.
template <std::size_t kWidth>
std::array<double, kWidth> ranked_shares(const Resources& total, const Resources& amount) {
  std::array<double, kWidth> shares{};
#pragma GCC unroll 8
  for (std::size_t type = 0; type < kWidth; ++type) {
    double carried = total[type] == 0 ? std::numeric_limits<double>::lowest() : share(amount[type], total[type]);
#pragma GCC unroll 8
    for (std::size_t rank = 0; rank < type; ++rank) {
      const double larger = std::max(shares[rank], carried);
      carried = std::min(shares[rank], carried);
      shares[rank] = larger;
    }
    shares[type] = carried;
  }
  return shares;
}

template <std::size_t kWidth>
int compare_shares(const Resources& total, const Resources& left, const Resources& right) {
  // A side that is nowhere smaller has no smaller share at any rank, which saves the divisions.
  std::int64_t left_exceeds = 0;
  std::int64_t right_exceeds = 0;
  std::int64_t any_total = 0;
#pragma GCC unroll 8
  for (std::size_t type = 0; type < kWidth; ++type) {
    const std::int64_t difference = total[type] == 0 ? 0 : left[type] - right[type];
    left_exceeds |= -difference;
    right_exceeds |= difference;
    any_total |= total[type];
  }
  if (any_total == 0) return compare_type_by_type(left, right);
  if ((left_exceeds & right_exceeds) >= 0) return sign_of_difference(left_exceeds < 0, right_exceeds < 0);

  const auto left_shares = ranked_shares<kWidth>(total, left);
  const auto right_shares = ranked_shares<kWidth>(total, right);
  std::size_t rank = 0;
  while (rank + 1 < kWidth && left_shares[rank] == right_shares[rank]) ++rank;
  return sign_of_difference(left_shares[rank], right_shares[rank]);
}

}  // namespace

Calculator::Calculator(Kind kind, const ResourceTypes& types, bool is_undefined)
    : dominant_{kind == Kind::kDominant},
      counts_gpus_{types.is_declared(kGpus)},
      has_undefined_ratios_{is_undefined},
      hadoops_order_{types_in_hadoops_order(types)},
      width_{dominant_ ? types.size() : 1} {}

template <class Function>
Resources Calculator::map_types(Function amount_of) const {
  const std::int64_t memory = amount_of(kMemory);
  if (!dominant_) return Resources::of(memory, memory > 0 ? 1 : 0);
  if (width_ <= kUsualWidth) return Resources::of(memory, amount_of(kVcores), counts_gpus_ ? amount_of(kGpus) : 0);
  Resources result;
  for (std::size_t type = 0; type < width_; ++type) result[type] = amount_of(type);
  return result;
}

template <class Predicate>
bool Calculator::any_type(Predicate holds) const {
  for (std::size_t type = 0; type < width_; ++type) {
    if ((type != kGpus || counts_gpus_) && holds(type)) return true;
  }
  return false;
}

int Calculator::compare_closely(const Resources& total, const Resources& left, const Resources& right) const {
  if (!dominant_) return sign_of_difference(left[kMemory], right[kMemory]);
  return width_ <= kUsualWidth ? compare_shares<kUsualWidth>(total, left, right)
                               : compare_shares<kMaxResourceTypes>(total, left, right);
}

int Calculator::compare_largest_share(const Resources& total, const Resources& left, const Resources& right) const {
  if (!dominant_ || total.is_zero()) return compare(total, left, right);
  return sign_of_difference(largest_share(total, left, width_), largest_share(total, right, width_));
}

std::int64_t Calculator::count_fitting(const Resources& room, const Resources& size) const {
  std::int64_t count = INT32_MAX;
  for (std::size_t type = 0; type < width_; ++type) {
    if (size[type] != 0) count = std::min(count, room[type] / size[type]);
  }
  return count;
}

float Calculator::divide(const Resources& total, const Resources& amount, const Resources& base) const {
  if (!dominant_) return ratio(amount, base);
  return static_cast<float>(largest_share(total, amount, width_) / largest_share(total, base, width_));
}

float Calculator::ratio(const Resources& amount, const Resources& base) const {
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
  for (std::size_t type = 0; type < width_; ++type) largest = std::max(largest, quotient(amount[type], base[type]));
  return largest;
}

float Calculator::min_ratio(const Resources& amount, const Resources& base) const {
  if (!dominant_) return ratio(amount, base);
  float smallest = 1;
  for (std::size_t type = 0; type < width_; ++type) {
    if (type != kGpus || counts_gpus_) smallest = std::min(smallest, quotient(amount[type], base[type]));
  }
  return smallest;
}

Resources Calculator::divide_up(const Resources& amount, std::int32_t divisor) const {
  return map_types([&](std::size_t type) { return ceiling_quotient(amount[type], divisor); });
}

Resources Calculator::divide_up(const Resources& amount, float divisor) const {
  return map_types([&](std::size_t type) {
    return divisor == 0 ? 0 : java_long(std::ceil(static_cast<float>(amount[type]) / divisor));
  });
}

Resources Calculator::round_up(const Resources& amount, const Resources& step) const {
  return map_types([&](std::size_t type) { return step_up(amount[type], step[type]); });
}

Resources Calculator::round_down(const Resources& amount, const Resources& step) const {
  return map_types([&](std::size_t type) { return step_down(amount[type], step[type]); });
}

Resources Calculator::scale_up(const Resources& amount, double factor, const Resources& step) const {
  return map_types([&](std::size_t type) {
    const double product = static_cast<double>(amount[type]) * factor;
    return step_up(java_long(dominant_ ? std::ceil(static_cast<float>(product)) : product + 0.5), step[type]);
  });
}

Resources Calculator::scale_down(const Resources& amount, double factor, const Resources& step) const {
  return map_types(
      [&](std::size_t type) { return step_down(java_long(static_cast<double>(amount[type]) * factor), step[type]); });
}

Resources Calculator::normalize(const Resources& ask, const Resources& minimum, const Resources& maximum) const {
  return map_types([&](std::size_t type) {
    return std::min(step_up(std::max(ask[type], minimum[type]), minimum[type]), maximum[type]);
  });
}

bool Calculator::any_zero(const Resources& amount) const {
  return any_type([&](std::size_t type) { return amount[type] == 0; });
}

bool Calculator::all_zero(const Resources& amount) const {
  return !any_type([&](std::size_t type) { return amount[type] != 0; });
}

bool Calculator::any_above_zero(const Resources& amount) const {
  return any_type([&](std::size_t type) { return amount[type] > 0; });
}

bool Calculator::any_at_most_zero(const Resources& amount) const {
  return any_type([&](std::size_t type) { return amount[type] <= 0; });
}

Resources Calculator::multiply(const Resources& amount, double factor) {
  Resources product = amount;
  for (std::int64_t& each : product.amounts) {
    if (each != 0) each = java_long(static_cast<double>(each) * factor);
  }
  return product;
}

Resources Calculator::multiply_up(const Resources& amount, double factor) {
  Resources product = amount;
  for (std::int64_t& each : product.amounts) each = java_long(std::ceil(static_cast<double>(each) * factor));
  return product;
}

}  // namespace fairway
