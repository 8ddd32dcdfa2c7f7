#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "sim/scenario/reading/scenario_reader.h"

namespace fairway::testing {

/// One line, so what follows it starts on line 2.
inline const std::string kCluster = "cluster: {nodes: [{name: n, count: 2, memory: 8Gi, vcores: 8}]}\n";

inline Scenario read_with_cluster(const std::string& rest) { return read_scenario_text(kCluster + rest); }

/// The whole message with which `read` is refused.
inline std::string refusal_of(const auto& read) {
  try {
    read();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

inline void check_mentions(const std::string& message, const std::vector<std::string>& parts) {
  for (const std::string& part : parts)
    CHECK_MESSAGE(message.find(part) != std::string::npos, message, " lacks ", part);
}

inline void check_refused(const std::string& rest, const std::vector<std::string>& parts) {
  check_mentions(refusal_of([&] { read_with_cluster(rest); }), parts);
}

}  // namespace fairway::testing
