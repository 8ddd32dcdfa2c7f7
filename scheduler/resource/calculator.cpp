#include "scheduler/resource/calculator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "scheduler/resource/java_numbers.h"

namespace fairway {
namespace {

/// Java's `long` wraps round where C++ leaves overflow undefined; saturated limits get here.
std::int64_t ceiling_quotient(std::int64_t amount, std::int64_t divisor) {
  if (divisor == 0) return 0;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(amount) + static_cast<std::uint64_t>(divisor - 1)) /
         divisor;
}

std::int64_t step_up(std::int64_t amount, std::int64_t step) {
  return step <= 1 ? amount : ceiling_quotient(amount, step) * step;
}

std::int64_t step_down(std::int64_t amount, std::int64_t step) { return step <= 1 ? amount : amount / step * step; }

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

}  // namespace

Calculator::Calculator(Kind kind, const ResourceTypes& types)
    : dominant_{kind == Kind::kDominant},
      counts_gpus_{types.is_declared(kGpus)},
      width_{dominant_ ? types.size() : 1} {}

template <class Function>
Resources Calculator::map_types(Function amount_of) const {
  Resources result;
  for (std::size_t type = 0; type < width_; ++type) result[type] = amount_of(type);
  if (!dominant_) result[kVcores] = result[kMemory] > 0 ? 1 : 0;
  return result;
}

template <class Predicate>
bool Calculator::any_type(Predicate holds) const {
  for (std::size_t type = 0; type < width_; ++type) {
    if ((type != kGpus || counts_gpus_) && holds(type)) return true;
  }
  return false;
}

int Calculator::compare(const Resources& total, const Resources& left, const Resources& right) const {
  if (!dominant_) return sign_of_difference(left[kMemory], right[kMemory]);

  // A side that is nowhere smaller has no smaller share at any rank, which saves the divisions.
  bool left_exceeds = false;
  bool right_exceeds = false;
  std::size_t counted = 0;
  for (std::size_t type = 0; type < width_; ++type) {
    const bool counts = total[type] != 0;
    counted += static_cast<std::size_t>(counts);
    left_exceeds |= counts && left[type] > right[type];
    right_exceeds |= counts && left[type] < right[type];
  }
  if (counted == 0) return compare_type_by_type(left, right);
  if (!left_exceeds || !right_exceeds) return sign_of_difference(left_exceeds, right_exceeds);

  std::array<double, kMaxResourceTypes> left_shares{};
  std::array<double, kMaxResourceTypes> right_shares{};
  counted = 0;
  for (std::size_t type = 0; type < width_; ++type) {
    if (total[type] == 0) continue;
    left_shares[counted] = share(left[type], total[type]);
    right_shares[counted++] = share(right[type], total[type]);
  }
  for (; counted > 0; --counted) {
    double* left_largest = std::max_element(left_shares.data(), left_shares.data() + counted);
    double* right_largest = std::max_element(right_shares.data(), right_shares.data() + counted);
    if (*left_largest != *right_largest) return sign_of_difference(*left_largest, *right_largest);
    *left_largest = left_shares[counted - 1];
    *right_largest = right_shares[counted - 1];
  }
  return 0;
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
  for (std::int64_t& each : product.amounts) each = java_long(static_cast<double>(each) * factor);
  return product;
}

Resources Calculator::multiply_up(const Resources& amount, double factor) {
  Resources product = amount;
  for (std::int64_t& each : product.amounts) each = java_long(std::ceil(static_cast<double>(each) * factor));
  return product;
}

}  // namespace fairway
