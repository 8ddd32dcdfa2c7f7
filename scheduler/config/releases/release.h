#pragma once

#include <cstdint>
#include <string_view>

#include "scheduler/base/diagnostic.h"

namespace fairway {

enum class Difference : std::uint8_t;  // Listed in differences.h.

/// A release of Hadoop, as the ways in which it differs from 3.5, which is the default. Rules ask `has`, and never
/// compare versions.
class Release {
 public:
  /// The release of a version ("3.3", "3.3.6-amzn-1") or a distribution ("emr-7.0"). One that is not modelled, such
  /// as Hadoop 2, gets the nearest and a warning. Throws `InputError` for other text.
  static Release named(std::string_view text, const Origin& origin = {}, const Warn& warn = {});

  /// As a scenario spells it, such as "3.3".
  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] bool has(Difference difference) const { return (differences_ & bit(difference)) != 0; }
  /// A release that never shipped, to find out what one difference does. It keeps the name.
  [[nodiscard]] Release with(Difference difference, bool present) const {
    Release changed = *this;
    changed.differences_ = present ? differences_ | bit(difference) : differences_ & ~bit(difference);
    return changed;
  }

  bool operator==(const Release&) const = default;

 private:
  static std::uint64_t bit(Difference difference) { return std::uint64_t{1} << static_cast<unsigned>(difference); }

  std::string_view name_ = "3.5";
  std::uint64_t differences_ = 0;
};

/// When the CapacityScheduler assigns containers.
enum class Scheduling : std::uint8_t {
  kHeartbeat,  ///< To a node, when it calls in.
  kAsync,      ///< In passes over all nodes, a few milliseconds apart.
  kMultiNode,  ///< In such passes, with each ask choosing among the nodes of a partition.
};

/// As a scenario spells it: "heartbeat", "async" or "multi-node".
std::string_view name_of(Scheduling scheduling);
/// Throws `InputError`.
Scheduling scheduling_named(std::string_view text, const Origin& origin = {});

}  // namespace fairway
