#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "scheduler/config/releases/release.h"

namespace fairway {

/// A way in which an older release behaves otherwise than 3.5. `all_differences` says what each means.
enum class Difference : std::uint8_t {
  kHeartbeatsByDefault,
  kLabelBeforeHeadroom,
  kOneRoundPerPartition,
  kChecksForEachNode,
  kHeadroomByShare,
  kMaxAppsIgnoreLabels,
  kPreemptionByGuaranteeAlone,
  kChildLimit,
  kZeroGuaranteeUserLimit,
  kTemplateHidesGlobals,
  kTemplateMaxApps,
  kRefusedRefresh,
  kNoUnlimitedFactor,
  kGlobalMaxApps,
  kNoGlobalUserLimits,
  kNoFractionalUserPercent,
  kNoWeights,
  kNoJsonRules,
  kNoFlexibleCreation,
  kNoCapacityVectors,
  kCapacityWithinMaximum,
  kFirstMappingDecides,
  kTemplateSizesOneQueue,
  kAdmitsDuringRefresh,
  kMastersNeverBorrowLabels,
  kRoundPerNode,
  kRetriesOnlyWhenFull,
  kTemplateSeesOneNode,
  kWalkAfterReservation,
  kNodeFitByShare,
  kNoQueuePaths,
  kNoParallelLimit,
  kFairTiesBySubmission,
  kAllocationNotInherited,
  kTemplateDefaultAllocation,
  kUndefinedRatios,
  kRetriesWithinWalk,
  kNoMultiNode,
  kNoUnreservingOnLabels,
  kMasterLimitByShare,
  kAbsoluteShareDivided,
  kNoConservativeDrf,
  kAbsoluteWithoutOtherTypes,
};

struct DifferenceInfo {
  Difference difference;
  std::string_view name;
  int last_minor;            ///< Releases up to 3.`last_minor` have it.
  std::string_view meaning;  ///< What those releases do, as a sentence.
};

/// In the order of the enumeration.
std::span<const DifferenceInfo> all_differences();

class Release;

/// Those that one of the two has and the other lacks. `Release::with` switches one at a time.
std::vector<DifferenceInfo> differences_between(const Release& first, const Release& second);

}  // namespace fairway
