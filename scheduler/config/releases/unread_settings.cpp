#include "scheduler/config/releases/unread_settings.h"

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/releases/differences.h"
#include "scheduler/config/settings/keys.h"

namespace fairway {
namespace {

ReleaseObjection unread(std::string fix) { return {false, "does not read it", std::move(fix)}; }

std::optional<ReleaseObjection> objection_to_key(const Release& release, std::string_view key,
                                                 const PropertyInfo& info) {
  const auto names = [&](std::string_view part) { return key.find(part) != std::string_view::npos; };
  if (release.has(Difference::kNoFlexibleCreation) && names("auto-queue-creation-v2.")) {
    return unread("use auto-create-child-queue.enabled and leaf-queue-template, or list the queues");
  }
  if (release.has(Difference::kNoJsonRules) && info.name.starts_with("mapping-rule-")) {
    return unread("write the rules as queue-mappings");
  }
  if (release.has(Difference::kNoGlobalUserLimits) && info.scope == PropertyScope::kScheduler &&
      (info.name == "user-limit-factor" || info.name == "minimum-user-limit-percent")) {
    return unread("set it on each leaf");
  }
  if (release.has(Difference::kNoParallelLimit) && info.name.ends_with("max-parallel-apps")) {
    return unread("limit the running apps with maximum-am-resource-percent");
  }
  if (release.has(Difference::kNoMultiNode) && names("multi-node-")) return unread("remove it");
  return std::nullopt;
}

std::optional<ReleaseObjection> objection_to_value(const Release& release, std::string_view key,
                                                   std::string_view value) {
  if (release.has(Difference::kNoWeights) && key.ends_with(".capacity") && value.ends_with('w')) {
    return ReleaseObjection{true, "has no weights, and refuses to start", "give the capacities as percentages"};
  }
  if (release.has(Difference::kNoUnlimitedFactor) && key.ends_with(".user-limit-factor") &&
      parse_number(value) == -1.0) {
    return ReleaseObjection{false, "does not take -1 for no limit, so the queue rejects every app",
                            "give a large factor, such as 100"};
  }
  if (release.has(Difference::kNoFractionalUserPercent) && key.ends_with(".minimum-user-limit-percent") &&
      value.find('.') != std::string_view::npos) {
    return ReleaseObjection{true, "takes only a whole number here, and refuses to start", "round it"};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ReleaseObjection> objection_of(const Release& release, std::string_view key, std::string_view value) {
  const std::optional<KnownKey> known = look_up_key(key);
  if (!known) return std::nullopt;
  if (auto objection = objection_to_key(release, key, *known->info)) return objection;
  return known->info->is_of_queue() ? objection_to_value(release, key, java::trim(value)) : std::nullopt;
}

}  // namespace fairway
