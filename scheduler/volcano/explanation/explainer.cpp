#include "scheduler/volcano/explanation/explainer.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/base/quantities.h"

namespace fairway::volcano {

Reason Explainer::explain(const Job& job, bool with_words) const {
  switch (job.hold.kind) {
    case Hold::Kind::kNextSession:
      return {Cause::kHeartbeat, with_words ? fmt::format("it waits for the next session, and one opens every {}",
                                                          spell_time(state_.conf.period))
                                            : ""};
    case Hold::Kind::kOvercommit:
    case Hold::Kind::kQueueFull:
      return of_admission(job);
    case Hold::Kind::kNoNode:
      return of_nodes(job);
    default:
      return of_quota(job);
  }
}

std::string Explainer::amount(const Hold& hold, double count) const {
  return describe(hold.dimension, count, state_.ledger.types());
}

Reason Explainer::of_admission(const Job& job) const {
  const Hold& hold = job.hold;
  const bool is_of_cluster = hold.kind == Hold::Kind::kOvercommit;
  const double needed = job.min_resources.of[hold.dimension];
  const std::string words = fmt::format(
      "enqueue does not admit it: it needs {}, while {} {} held and {} claimed by admitted jobs that have not started, "
      "against {} for {}",
      amount(hold, needed), amount(hold, hold.held), hold.held == 1000 ? "is" : "are", amount(hold, hold.claimed),
      amount(hold, hold.limit),
      is_of_cluster ? fmt::format("the cluster (overcommit-factor {})", state_.conf.overcommit_factor)
                    : state_.queues[hold.queue].spec.path);
  if (hold.held + needed <= std::min(hold.limit, state_.total.of[hold.dimension])) return {Cause::kReservation, words};
  if (is_of_cluster || hold.limit >= state_.total.of[hold.dimension]) return {Cause::kClusterFull, words};
  return {Cause::kQueueMaximum, words, hold.queue};
}

Reason Explainer::of_quota(const Job& job) const {
  const Hold& hold = job.hold;
  const std::string& path = state_.queues[hold.queue].spec.path;
  if (hold.kind == Hold::Kind::kOverused) {
    return {Cause::kQueueMaximum, fmt::format("{} holds all that it deserves under the proportion plugin", path),
            hold.queue};
  }
  if (hold.limit >= state_.total.of[hold.dimension]) return of_nodes(job);
  const double needed = job.stages[hold.stage].shape->request.of[hold.dimension];
  return {Cause::kQueueMaximum,
          fmt::format("{} would hold {} with its next pod, and {} is {}", path, amount(hold, hold.held + needed),
                      hold.kind == Hold::Kind::kDeserved ? "what it deserves under the proportion plugin"
                                                         : "its capability, less what others are guaranteed,",
                      amount(hold, hold.limit)),
          hold.queue};
}

Reason Explainer::of_nodes(const Job& job) const {
  const Ledger& ledger = state_.ledger;
  Shape& shape = *job.stages[job.hold.stage].shape;
  const std::string size = ledger.types().describe(shape.size);
  const IndexSet& eligible = state_.nodes.eligible(shape);
  if (ledger.live_nodes() == 0) return {Cause::kClusterFull, "the cluster has no nodes"};
  if (eligible.size() == 0) return {Cause::kLabel, "no node matches its pods' selector and tolerations"};
  if (state_.nodes.fitting(shape).size() > 0) {
    return {Cause::kGang,
            fmt::format("its gang needs {} pods at once, and the nodes have room for only some", job.min_member)};
  }
  Resources free;
  for (std::size_t node = eligible.next(0); node != IndexSet::kEnd; node = eligible.next(node + 1)) {
    free += ledger.nodes()[node].total - ledger.nodes()[node].used;
  }
  const bool is_scattered = shape.size.fits_in(free);
  return {is_scattered ? Cause::kFragmentation : Cause::kClusterFull,
          fmt::format("a pod needs {}, and {} are free{}", size, ledger.types().describe(free),
                      is_scattered ? " in all, but on no one node" : "")};
}

void Explainer::describe_contender(const Job& job, Contender& contender) const {
  const Conf& conf = state_.conf;
  if (contender.stage != kMasterStage) {
    const Shape& shape = *job.stages[contender.stage].shape;
    contender.size = shape.size;
    contender.partition = state_.ledger.find_partition(shape.selector.label).value_or(kDefaultPartition);
  }
  const bool is_fair = has(conf.job_order, Plugin::kDrf);
  contender.order = is_fair ? Contender::Order::kFair : Contender::Order::kFirstCome;
  contender.order_setting = is_fair ? "the drf plugin" : "";
  contender.may_preempt = conf.runs(Action::kReclaim);
}

std::string Explainer::explain_evictions(const Job& job, QueueId holder) const {
  const bool is_own = holder == job.queue;
  const Action action = is_own ? Action::kPreempt : Action::kReclaim;
  if (!state_.conf.runs(action)) return fmt::format("{} is not among the actions", name_of(action));
  if (job.phase == Phase::kPending)
    return fmt::format("{} does not see a job that enqueue has not admitted", name_of(action));
  const QueueSpec& spec = state_.queues[holder].spec;
  if (!is_own && !spec.reclaimable) return spec.path + " is not reclaimable";
  const auto is_nominated = [](const Pod& pod) { return pod.status == PodStatus::kPending && pod.nominated != kNoId; };
  if (is_own && std::ranges::any_of(
                    job.stages, [&](const Stage& stage) { return std::ranges::any_of(stage.pods, is_nominated); })) {
    return "a pod of it was nominated for a node once, and preempt takes it to be still waiting for its victims there";
  }
  const std::vector<Voters>& tiers = is_own ? state_.conf.preempt_victims : state_.conf.reclaim_victims;
  if (!tiers.empty() && has(tiers.front(), Plugin::kGang)) {
    return fmt::format("the gang plugin keeps {} from the pods that a gang needs", name_of(action));
  }
  return {};
}

}  // namespace fairway::volcano
