#include <algorithm>

#include "scheduler/volcano/advice/advice.h"
#include "scheduler/volcano/config/conf.h"

namespace fairway::volcano {
namespace {

bool has_say(const std::vector<Voters>& tiers, Plugin plugin) {
  return std::ranges::any_of(tiers, [&](const Voters& tier) { return has(tier, plugin); });
}

void add_pitfalls_of_preempt(const Conf& conf, std::vector<Pitfall>& pitfalls) {
  if (conf.runs(Action::kEnqueue)) {
    pitfalls.push_back({kActionsKey, "enqueue does not admit an urgent job to a full queue, so preempt never sees it",
                        "leave enqueue out of the actions"});
  }
  if (!has_say(conf.preempt_victims, Plugin::kGang)) {
    pitfalls.push_back({option_key("gang", "enablePreemptable"),
                        "preempt may take one pod of a gang, and leave the others running",
                        "set enablePreemptable to true for the gang plugin, which then spares all that a gang needs"});
  }
  if (has_say(conf.preempt_victims, Plugin::kDrf)) {
    pitfalls.push_back({option_key("drf", "enablePreemptable"),
                        "drf may pick a victim of higher priority, again and again",
                        "set enablePreemptable to false for the drf plugin"});
  }
}

}  // namespace

std::vector<Pitfall> pitfalls_in(const ConfigView& config, const ResourceTypes& types) {
  const Conf conf = Conf::read(config.properties(), types, {});
  std::vector<Pitfall> pitfalls;
  if (types.is_declared(kGpus) &&
      !(has(conf.node_order, Plugin::kBinpack) && conf.weights.packed[kGpus].value_or(0) > 0)) {
    pitfalls.push_back(
        {option_key("binpack", "resources"),
         "nothing packs GPUs, so small pods spread out, and a pod that needs a whole node waits beside free GPUs",
         "give the binpack plugin the arguments binpack.resources: nvidia.com/gpu and binpack.weight: 10"});
  }
  if (conf.runs(Action::kPreempt)) add_pitfalls_of_preempt(conf, pitfalls);
  if (conf.runs(Action::kReclaim) && conf.loads(Plugin::kCapacity) && conf.loads(Plugin::kGang)) {
    pitfalls.push_back(
        {kActionsKey,
         "the room that reclaim frees for a gang is not kept for it, so the evicted pods may take it back and be "
         "evicted again in every session",
         "run the scenario and look at its preemptions; if they recur, leave reclaim out of the actions"});
  }
  const auto is_quota = [](Plugin plugin) { return plugin == Plugin::kProportion || plugin == Plugin::kCapacity; };
  if (conf.runs(Action::kReclaim) && !conf.reclaim_victims.empty() &&
      std::ranges::none_of(conf.reclaim_victims.front(), is_quota)) {
    pitfalls.push_back({kTiersKey,
                        "the first tier picks reclaim's victims without looking at what queues deserve, so a queue "
                        "within its share may lose pods",
                        "put proportion or capacity in the first tier"});
  }
  return pitfalls;
}

}  // namespace fairway::volcano
