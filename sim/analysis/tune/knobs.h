#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/config/queues/queue_path.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// One setting of one queue, and the round values that it may take.
struct Knob {
  enum class Kind : std::uint8_t { kCapacity, kMaximum, kUserLimitFactor, kMinimumUserLimit, kMasterShare, kChoice };
  /// Of resources, the value is the memory in MiB, and the others follow in proportion.
  enum class Form : std::uint8_t { kNumber, kWeight, kResources };

  std::string key;
  std::string queue;
  std::string label;
  Kind kind = Kind::kCapacity;
  Form form = Form::kNumber;
  std::vector<std::pair<std::string, double>> other_resources;

  /// Rising. A position counts steps from today's value. Sibling capacities have steps of one size.
  std::vector<double> ladder;
  std::vector<std::string> words;  ///< Of a choice, whose ladder only numbers them.
  int today = 0;                   ///< In `ladder`.
  int lowest = 0;
  int highest = 0;

  [[nodiscard]] double value(int position) const { return ladder[today + position]; }
  [[nodiscard]] bool is_free() const { return lowest < highest; }
  /// The allowed position nearest to a value as a config spells it, or else today's.
  [[nodiscard]] int position_of(const std::string& text) const;
  /// Narrows the positions to those within the values. False if none is left.
  bool confine(double least, double most);
};

/// Every setting that may be tuned, a parent's before its children's.
std::vector<Knob> find_knobs(const Scenario& scenario, const Warn& warn);

}  // namespace fairway
