#include "scheduler/resource/resource_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fairway {

std::optional<std::size_t> ResourceTypes::declare(std::string_view name) {
  has_gpus_ = has_gpus_ || name == kGpuName;
  if (const auto known = find(name)) return known;
  if (names_.size() == kMaxResourceTypes) return std::nullopt;
  names_.emplace_back(name);
  return names_.size() - 1;
}

std::optional<std::size_t> ResourceTypes::find(std::string_view name) const {
  const auto type = static_cast<std::size_t>(std::find(names_.begin(), names_.end(), name) - names_.begin());
  return is_declared(type) ? std::optional{type} : std::nullopt;
}

std::string ResourceTypes::describe(std::size_t type, std::int64_t amount) const {
  const double units = static_cast<double>(amount) / static_cast<double>(scale(type));
  const char* plural = units == 1 ? "" : "s";
  const auto to_hundredths = [](double value) { return std::round(value * 100) / 100; };
  switch (type) {
    case kMemory:
      if (std::abs(units) >= 1 << 20) return fmt::format("{} TiB", to_hundredths(units / (1 << 20)));
      if (std::abs(units) >= 1 << 10) return fmt::format("{} GiB", to_hundredths(units / (1 << 10)));
      return fmt::format("{} MiB", amount);
    case kVcores:
      return fmt::format("{} vcore{}", units, plural);
    case kGpus:
      return fmt::format("{} GPU{}", units, plural);
    default:
      return fmt::format("{} {}", amount, names_[type]);
  }
}

std::string ResourceTypes::describe(const Resources& resources) const {
  std::string text = describe(kMemory, resources[kMemory]);
  for (std::size_t type = kVcores; type < names_.size(); ++type) {
    if (type == kVcores || resources[type] != 0) text += ", " + describe(type, resources[type]);
  }
  return text;
}

}  // namespace fairway
