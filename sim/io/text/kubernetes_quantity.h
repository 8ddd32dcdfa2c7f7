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

/// The model in a name such as nvidia.com/a100. Empty for nvidia.com/gpu, for parts of a GPU, and for other resources.
inline std::string_view gpu_model_in(std::string_view resource) {
  constexpr std::string_view kVendor = "nvidia.com/";
  const std::string_view model = resource.starts_with(kVendor) ? resource.substr(kVendor.size()) : "";
  const bool is_other = model.starts_with("gpu") || model.starts_with("mig-") ||
                        model.find_first_of("0123456789") == std::string_view::npos;
  return is_other ? "" : model;
}

/// Such as nvidia.com/gpu, amd.com/gpu and nvidia.com/a100.
inline bool is_gpu_resource(std::string_view name) { return name.ends_with("/gpu") || !gpu_model_in(name).empty(); }

}  // namespace fairway
