#include "sim/analysis/experiment/shared_trials.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "scheduler/config/properties/property_table.h"
#include "sim/analysis/experiment/parallel.h"
#include "sim/analysis/experiment/trial.h"

namespace fairway {
namespace {

/// Each member has a queue tree of its own, and is asked at each verdict.
constexpr std::size_t kMostMembers = 32;

/// Places in the list of changes.
using Party = std::vector<std::size_t>;

/// By its last word alone, since the policy checks the full keys.
bool looks_like_limit(const std::string& key) {
  const std::string_view name = std::string_view{key}.substr(key.rfind('.') + 1);
  const auto is_named = [&](const PropertyInfo& info) { return info.is_limit && info.name == name; };
  return !ScenarioChange::has_field(key) && std::ranges::any_of(property_table(), is_named);
}

/// Of changes that are alike but for their limits, and small enough to give each thread one.
std::vector<Party> form_parties(std::span<const Assignments> changes, std::size_t threads) {
  std::map<Assignments, Party> alike;
  for (std::size_t place = 0; place < changes.size(); ++place) {
    Assignments rest = changes[place];
    std::erase_if(rest, [](const auto& entry) { return looks_like_limit(entry.first); });
    alike[rest].push_back(place);
  }
  std::erase_if(alike, [](const auto& entry) { return entry.second.size() < 2; });
  std::size_t members = 0;
  for (const auto& [rest, places] : alike) members += places.size();
  const std::size_t most = std::clamp<std::size_t>(members / threads, 1, kMostMembers);

  std::vector<Party> parties;
  for (const auto& [rest, places] : alike) {
    const std::size_t parts = (places.size() + most - 1) / most;
    const auto start = [&all = places, parts](std::size_t part) {
      return all.begin() + static_cast<std::ptrdiff_t>(part * all.size() / parts);
    };
    for (std::size_t part = 0; part < parts; ++part) parties.emplace_back(start(part), start(part + 1));
  }
  std::erase_if(parties, [](const Party& party) { return party.size() < 2; });
  return parties;
}

/// Up to the first whose warnings differ, since a result may quote them.
std::vector<Properties> configs_of(const Scenario& base, std::span<const Assignments> changes, const Party& party) {
  std::vector<Properties> configs;
  std::string first_warnings;
  for (const std::size_t place : party) {
    Scenario scenario = base;
    std::string warnings;
    change_scheduler(scenario, change_of_trial(changes[place]),
                     [&](const Diagnostic& each) { warnings += each.text(); });
    if (configs.empty()) first_warnings = warnings;
    if (warnings != first_warnings) break;
    configs.push_back(std::move(scenario.properties));
  }
  return configs;
}

}  // namespace

void share_trials(const Scenario& base, std::span<const Assignments> changes, const SharedTrials& trials) {
  if (!trials.sharing.is_allowed) return;
  const std::vector<Party> parties = form_parties(changes, static_cast<std::size_t>(thread_count(trials.jobs)));
  const auto make = [&](std::size_t party, SharedRun& run) {
    run.configs = configs_of(base, changes, parties[party]);
    return trials.make(changes[parties[party].front()], run);
  };
  const auto take = [&](std::size_t party, std::size_t member, std::string_view result) {
    trials.take(parties[party][member], result);
  };
  share_runs(*base.workload, parties.size(), {trials.sharing, trials.jobs, make, take, trials.should_stop});
}

}  // namespace fairway
