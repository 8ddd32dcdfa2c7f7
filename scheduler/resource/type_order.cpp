#include "scheduler/resource/type_order.h"

#include <algorithm>
#include <numeric>

#include "scheduler/resource/java_hash.h"

namespace fairway {

TypeOrder types_in_hadoops_order(const ResourceTypes& types) {
  constexpr std::uint32_t kBuckets = 16;
  TypeOrder order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order.begin() + kGpus, order.begin() + types.size(), {},
                           [&](std::size_t type) { return java_hash(types.name(type)) % kBuckets; });
  return order;
}

}  // namespace fairway
