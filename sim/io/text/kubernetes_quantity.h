#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace fairway {

/// A Kubernetes quantity in billionths, so that sums are exact.
using Nanos = __int128;
inline constexpr Nanos kNanosPerUnit = 1'000'000'000;

/// "100m", "1.5Gi", "1G", "1e3". Rounds away from zero, and stops at 2^63 units, as Kubernetes does.
std::optional<Nanos> parse_quantity(std::string_view text);

/// Such as nvidia.com/gpu and amd.com/gpu.
inline bool is_gpu_resource(std::string_view name) { return name.ends_with("/gpu"); }

}  // namespace fairway
