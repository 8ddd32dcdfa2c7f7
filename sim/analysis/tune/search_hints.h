#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/analysis/tune/protection.h"

namespace fairway {

struct Evaluation;
struct Scenario;

/// What today's run says of where to look.
struct SearchHints {
  struct Target {
    std::vector<std::string> leaves;    ///< Where its apps ran.
    bool wants_more = true;             ///< Whether resources for them should help.
    std::vector<Assignments> remedies;  ///< The policy's for the causes of its miss, likeliest first.
  };
  std::vector<Target> targets;
  std::map<std::string, double> shares;  ///< Of the cluster, by each queue's path.

  static SearchHints of(const Scenario& scenario, const Evaluation& today, const Protection& protection);
  /// The likeliest remedies of all targets together, then the next likeliest, and so on.
  [[nodiscard]] std::vector<Assignments> openings() const;
};

}  // namespace fairway
