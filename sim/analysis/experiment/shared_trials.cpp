#include "sim/analysis/experiment/shared_trials.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "scheduler/config/properties/property_table.h"
#include "scheduler/policies.h"
#include "sim/analysis/experiment/parallel.h"
#include "sim/analysis/experiment/snapshots.h"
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

bool has_tasks(const Workload& workload, std::int64_t least) {
  for (std::uint32_t index = 0; index < workload.size() && least > 0; ++index) {
    for (const StageSpec& stage : workload.app(index).stages) least -= stage.count;
  }
  return least <= 0;
}

/// The largest side waits for the others, so that few snapshots exist at once.
SharedRun::Members take_each_side(std::vector<SharedRun::Members> sides) {
  std::ranges::stable_sort(sides, {}, &SharedRun::Members::size);
  for (std::size_t side = 0; side + 1 < sides.size(); ++side) {
    if (go_on_in_copy()) return std::move(sides[side]);
  }
  return std::move(sides.back());
}

void run_party(const Scenario& base, std::span<const Assignments> changes, const Party& party,
               const SharedTrials& trials, const LineSink& send) {
  SharedRun run{.branch = take_each_side};
  Party places;
  std::string first_warnings;
  for (const std::size_t place : party) {
    Scenario scenario = base;
    std::string warnings;
    change_scheduler(scenario, change_of_trial(changes[place]),
                     [&](const Diagnostic& each) { warnings += each.text(); });
    // A result may quote them.
    if (places.empty()) first_warnings = warnings;
    if (warnings != first_warnings) continue;
    run.configs.push_back(std::move(scenario.properties));
    places.push_back(place);
  }
  const std::string result = trials.make(changes[party.front()], run);
  for (const std::size_t member : run.members) send(numbered(places[member], result));
}

}  // namespace

void share_trials(const Scenario& base, std::span<const Assignments> changes, const SharedTrials& trials) {
  if (!trials.sharing.is_allowed) return;
  const auto threads = static_cast<std::size_t>(thread_count(trials.jobs));
  const std::vector<Party> parties = form_parties(changes, threads);
  if (parties.empty() || !has_tasks(*base.workload, trials.sharing.least_tasks)) return;
  for_each_in_processes(
      parties.size(), threads,
      [&](std::size_t party, const LineSink& send) { run_party(base, changes, parties[party], trials, send); },
      [&](std::string_view line) {
        const auto [place, result] = split_numbered(line);
        trials.take(place, result);
      },
      trials.should_stop);
}

}  // namespace fairway
