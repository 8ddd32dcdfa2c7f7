#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "scheduler/config/properties/properties.h"

namespace fairway {

/// Hadoop's `${key}`, `${env.NAME}`, `${env.NAME:-default}` and `${env.NAME-default}`.
class VariableExpander {
 public:
  static constexpr int kMaxSubstitutions = 19;  ///< In one value. Hadoop's own limit.
  static constexpr std::size_t kMaxMib = 64;    ///< Over all values.

  using Lookup = std::function<std::optional<std::string_view>(std::string_view key)>;
  explicit VariableExpander(Lookup lookup) : lookup_{std::move(lookup)} {}

  /// Stops at the first variable that has no value, and leaves the rest as written. Throws `InputError`.
  std::string expand(const std::string& key, const Property& property);

 private:
  Lookup lookup_;
  std::size_t bytes_copied_ = 0;
};

/// The first `${name}` in `text`, with its braces; empty if there is none.
std::string_view first_variable(std::string_view text);

}  // namespace fairway
