#include "scheduler/config/releases/differences.h"

#include "scheduler/config/releases/release.h"

namespace fairway {

std::span<const DifferenceInfo> all_differences() {
  using enum Difference;
  static constexpr DifferenceInfo kDifferences[] = {
      {kHeartbeatsByDefault, "heartbeats-by-default", 4, "Asynchronous scheduling is off unless it is turned on."},
      {kLabelBeforeHeadroom, "label-before-headroom", 4,
       "An ask for another partition is passed over before its headroom is checked, so it cannot block its queue."},
      {kOneRoundPerPartition, "one-round-per-partition", 4,
       "Under multi-node placement a pass gives a partition one round, and not one for each of its nodes."},
      {kChecksForEachNode, "checks-for-each-node", 4,
       "Under multi-node placement every node that is tried counts towards borrowing a shared label."},
      {kHeadroomByShare, "headroom-by-share", 3,
       "An ask is held against its headroom by dominant share, and not in every resource."},
      {kMaxAppsIgnoreLabels, "max-apps-ignore-labels", 3,
       "A queue's limit on apps comes from its share of the default partition alone."},
      {kPreemptionByGuaranteeAlone, "preemption-by-guarantee-alone", 3,
       "Preemption shares out spare room by guarantees alone, even among queues whose guarantees are zero."},
      {kChildLimit, "child-limit", 3,
       "A parent caps the limit that it hands down by the child's maximum, rounded down, and not by its own."},
      {kZeroGuaranteeUserLimit, "zero-guarantee-user-limit", 3,
       "In a queue without a guarantee, a user gets at most the minimum allocation times the user limit factor."},
      {kTemplateHidesGlobals, "template-hides-globals", 3,
       "An auto-created queue reads only its template, and no setting that is made for all queues."},
      {kTemplateMaxApps, "template-max-apps", 3, "An auto-created queue enforces its limits on apps."},
      {kRefusedRefresh, "refused-refresh", 3, "A refused refresh does not load the old config again."},
      {kNoUnlimitedFactor, "no-unlimited-factor", 3, "A user limit factor of -1 makes the queue reject every app."},
      {kGlobalMaxApps, "global-max-apps", 3, "global-queue-max-application is not capped by the cluster's limit."},
      {kNoGlobalUserLimits, "no-global-user-limits", 3,
       "The user limit factor and percentage cannot be set for all queues at once."},
      {kNoFractionalUserPercent, "no-fractional-user-percent", 3, "minimum-user-limit-percent must be whole."},
      {kNoWeights, "no-weights", 3, "A capacity cannot be a weight."},
      {kNoJsonRules, "no-json-rules", 3, "Mapping rules in JSON are not read."},
      {kNoFlexibleCreation, "no-flexible-creation", 3, "auto-queue-creation-v2 is not read."},
      {kNoCapacityVectors, "no-capacity-vectors", 3,
       "A capacity cannot mix units, and legacy-queue-mode.enabled is not read."},
      {kCapacityWithinMaximum, "capacity-within-maximum", 3, "A capacity above the queue's maximum is refused."},
      {kFirstMappingDecides, "first-mapping-decides", 3,
       "The first mapping that matches decides. If its queue is missing, the app goes where it asked to."},
      {kTemplateSizesOneQueue, "template-sizes-one-queue", 3,
       "Creating or activating an auto-created queue sizes that queue alone, and admits its waiting masters."},
      {kAdmitsDuringRefresh, "admits-during-refresh", 3,
       "A refresh admits masters before it has worked out the new shares, against a limit of the whole cluster."},
      {kMastersNeverBorrowLabels, "masters-never-borrow-labels", 3, "am.allow-non-exclusive-allocation is not read."},
      {kRoundPerNode, "round-per-node", 3,
       "Under multi-node placement a pass goes node by node, with a round for each node's partition."},
      {kRetriesOnlyWhenFull, "retries-only-when-full", 3,
       "Under multi-node placement reservations are retried only while their partition is full."},
      {kTemplateSeesOneNode, "template-sees-one-node", 3,
       "Under multi-node placement an auto-created queue is offered only the first node of a partition."},
      {kWalkAfterReservation, "walk-after-reservation", 2,
       "A heartbeat that has fulfilled or dropped its node's reservation goes on to assign more."},
      {kNodeFitByShare, "node-fit-by-share", 2,
       "An ask is held against a node's size by dominant share, so it can reserve a node that it will never fit."},
      {kNoQueuePaths, "no-queue-paths", 2, "A queue is known by its last name alone, and a full path is rejected."},
      {kNoParallelLimit, "no-parallel-limit", 2, "max-parallel-apps is not read."},
      {kFairTiesBySubmission, "fair-ties-by-submission", 2,
       "In the fair order, apps that use the same go by their submission alone."},
      {kAllocationNotInherited, "allocation-not-inherited", 2,
       "A queue does not inherit its maximum allocation, and only the -mb and -vcores keys set it."},
      {kTemplateDefaultAllocation, "template-default-allocation", 2,
       "A container of an auto-created queue may have 8 GiB, 4 vcores and no GPU, whatever the cluster allows."},
      {kUndefinedRatios, "undefined-ratios", 2,
       "Where a resource is absent, user limits do not grow with a queue's use, and preemption cannot rank nodes."},
      {kRetriesWithinWalk, "retries-within-walk", 2,
       "Multi-node placement retries reservations as it walks the queues. This is not modelled."},
      {kNoMultiNode, "no-multi-node", 1, "There is no multi-node placement."},
      {kNoUnreservingOnLabels, "no-unreserving-on-labels", 1,
       "On a labelled node, an app cannot give up a reservation to stay within a limit."},
      {kMasterLimitByShare, "master-limit-by-share", 1,
       "The limit on masters comes from the guarantee or the current limit, whichever is the larger share."},
      {kAbsoluteShareDivided, "absolute-share-divided", 1,
       "A queue with absolute resources divides its share by its parent's, where later releases multiply."},
      {kNoConservativeDrf, "no-conservative-drf", 1, "Preemption does not read conservative-drf."},
      {kAbsoluteWithoutOtherTypes, "absolute-without-other-types", 1,
       "A queue's absolute resources are memory and vcores only."},
  };
  return kDifferences;
}

std::vector<DifferenceInfo> differences_between(const Release& first, const Release& second) {
  std::vector<DifferenceInfo> differences;
  for (const DifferenceInfo& info : all_differences()) {
    if (first.has(info.difference) != second.has(info.difference)) differences.push_back(info);
  }
  return differences;
}

}  // namespace fairway
