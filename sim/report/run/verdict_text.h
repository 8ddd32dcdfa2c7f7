#pragma once

#include <string>

#include "sim/analysis/measures/verdict.h"

namespace fairway {

/// A verdict in words.
struct VerdictText {
  std::string title;   ///< "queue root.etl: wait-p95"
  std::string wanted;  ///< "at most 2m"
  std::string got;     ///< "14m 3s"
  std::string cause;   ///< "user-limit"; empty if none is known.

  VerdictText(const Verdict& verdict, const ResourceTypes& types);
  /// "wanted at most 2m, got 14m 3s; main cause: user-limit"
  [[nodiscard]] std::string comparison() const {
    return "wanted " + wanted + ", got " + got + (cause.empty() ? "" : "; main cause: " + cause);
  }
};

/// "3 finished, 1 rejected".
std::string describe_outcomes(const decltype(GroupMetrics::outcomes)& outcomes);

}  // namespace fairway
