#pragma once

// volcano-scheduler.conf, read from the properties that start with `volcano.`.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/time.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/volcano/config/amounts.h"

namespace fairway::volcano {

inline constexpr std::string_view kPrefix = "volcano.";
inline constexpr const char* kPeriodKey = "volcano.period";
inline constexpr const char* kActionsKey = "volcano.actions";
inline constexpr const char* kTiersKey = "volcano.tiers";

/// The key of a plugin's flag or argument. An argument that starts with the plugin's name does not repeat it.
std::string option_key(std::string_view plugin, std::string_view option);
/// Every setting of the policy, those of queues too.
std::span<const PropertyInfo> settings_table();

enum class Action : std::uint8_t { kEnqueue, kAllocate, kBackfill, kPreempt, kReclaim };
enum class Plugin : std::uint8_t {
  kPriority,
  kGang,
  kConformance,
  kOvercommit,
  kDrf,
  kPredicates,
  kProportion,
  kCapacity,
  kNodeOrder,
  kBinpack,
};
std::string_view name_of(Action action);
std::string_view name_of(Plugin plugin);

/// The plugins that have a say in one question, in order.
using Voters = std::vector<Plugin>;
bool has(const Voters& voters, Plugin plugin);

struct ScoreWeights {
  double least_requested = 1;
  double most_requested = 0;
  double balanced = 1;
  double taint_toleration = 3;
  double binpack = 1;
  std::array<std::optional<double>, kDimensions> packed;  ///< Empty for what binpack does not look at.
};

struct Conf {
  /// Throws `InputError` where Volcano's loader would refuse it.
  static Conf read(const Properties& properties, const ResourceTypes& types, const Warn& warn);

  [[nodiscard]] bool runs(Action action) const;
  [[nodiscard]] bool loads(Plugin plugin) const { return has(plugins, plugin); }

  Millis period = 1000;
  std::vector<Action> actions;
  Voters plugins;
  std::vector<Voters> tiers;

  // Every plugin is asked.
  Voters job_order;
  Voters queue_order;
  Voters node_order;
  Voters allocatable;
  Voters may_reclaim;
  // Only the first tier that has a voter is asked.
  Voters starving;
  Voters admission;
  // The first tier that agrees on a victim decides.
  std::vector<Voters> preempt_victims;
  std::vector<Voters> reclaim_victims;

  bool orders_tasks = false;
  bool waits_for_gang = false;     ///< Nothing is bound until `minMember` pods have room.
  bool pipelines_gangs = false;    ///< Nothing is evicted or set aside unless they would then have it.
  bool stops_overused = false;     ///< A queue that holds all that it deserves is passed over.
  bool counts_admissions = false;  ///< overcommit sees the jobs that the same session has admitted.
  bool checks_selectors = false;
  bool checks_taints = false;
  bool has_predicates = false;
  bool is_hierarchical = false;
  double overcommit_factor = 1.2;
  ScoreWeights weights;
};

}  // namespace fairway::volcano
