#include "scheduler/advice/remedies.h"

#include <algorithm>

#include "scheduler/config/releases/unread_settings.h"

namespace fairway {
namespace {

/// Those that pack nodes tightly, and so leave whole nodes free.
Remedy other_placements(const BlockedApp& blocked) {
  Remedy remedy;
  for (const char* name : {"best-fit", "packing", "fgd", "lookahead"}) {
    if (blocked.placement != name) remedy.strengths.push_back({{kPlacementKey, name}});
  }
  return remedy;
}

bool is_about_nodes(Cause cause) {
  return cause == Cause::kFragmentation || cause == Cause::kGang || cause == Cause::kTopology ||
         cause == Cause::kReservation || cause == Cause::kLabel || cause == Cause::kLocality;
}

/// What is left of the setting that could have an effect.
Setting usable_part(const Setting& setting, const PolicyDescription& policy, const BlockedApp& blocked) {
  const Setting usable = heeded_changes(policy, blocked.config, setting);
  const auto is_too_recent = [&](const auto& entry) {
    return objection_of(blocked.release, entry.first, entry.second).has_value();
  };
  return std::ranges::any_of(usable, is_too_recent) ? Setting{} : usable;
}

}  // namespace

Setting heeded_changes(const PolicyDescription& policy, const ConfigView& config, const Setting& setting) {
  Setting heeded = config.changes_in(setting);
  std::erase_if(heeded, [&](const auto& entry) {
    const std::optional<KnownKey> known = look_up_key(entry.first, policy.own_settings);
    return known && !policy.heeds(*known->info);
  });
  return heeded;
}

std::vector<Remedy> remedies_of(const PolicyDescription& policy, const BlockedApp& blocked) {
  std::vector<Remedy> guesses;
  if (policy.remedies != nullptr) guesses = policy.remedies(blocked);
  if (is_about_nodes(blocked.cause) &&
      (policy.has_placements || (policy.places_gangs && blocked.submission.gang_size > 0))) {
    guesses.insert(guesses.begin(), other_placements(blocked));
  }
  std::vector<Remedy> remedies;
  for (const Remedy& guess : guesses) {
    Remedy remedy;
    for (const Setting& strength : guess.strengths) {
      Setting usable = usable_part(strength, policy, blocked);
      if (!usable.empty() && std::ranges::count(remedy.strengths, usable) == 0) {
        remedy.strengths.push_back(std::move(usable));
      }
    }
    if (!remedy.strengths.empty()) remedies.push_back(std::move(remedy));
  }
  return remedies;
}

}  // namespace fairway
