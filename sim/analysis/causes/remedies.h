#pragma once

// Guesses at what would lift a cause. None is shown before a rerun has borne it out.

#include <initializer_list>
#include <string>
#include <vector>

#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/causes/app_waits.h"

namespace fairway {

/// One idea in several strengths, mildest first.
using Remedy = std::vector<Setting>;

/// What remedies are drawn from.
struct Complaint {
  const Scenario& scenario;
  const AppSpec& app;
  const AppWaits& waits;
  const WaitCause& cause;
  std::string borrower;  ///< The other leaf that went furthest above its guarantee, if any did.
};

/// Likeliest first. Some of the settings may change nothing, or be refused.
std::vector<Remedy> remedies_for_wait(const Complaint& complaint);
std::vector<Remedy> remedies_for_refusal(const Complaint& complaint);

Remedy values_of(const std::string& key, std::initializer_list<double> values);
/// Lets the queue use the label, and gives it all of the label where no sibling has any.
Setting grant_label(const ConfigView& keys, std::string_view queue, const std::string& label);
/// "[memory=2048,vcores=2]".
std::string spell_resources(const Resources& amounts, const ResourceTypes& types);

}  // namespace fairway
