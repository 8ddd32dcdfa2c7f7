#include "sim/scenario/reading/network_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace fairway {
namespace {

constexpr std::string_view kNetworkLevelNames[] = {"rack", "block", "cluster"};
constexpr std::string_view kSlowdownKeys[] = {"across-racks", "across-blocks"};

NetworkLevel read_network_level(const YamlField* field, const AppSpec& app) {
  if (field == nullptr) return NetworkLevel::kCluster;
  const auto level = static_cast<NetworkLevel>(
      std::ranges::find(kNetworkLevelNames, field->one_of(kNetworkLevelNames)) - std::begin(kNetworkLevelNames));
  if (level != NetworkLevel::kCluster && app.submission.gang_size == 0) {
    field->fail(fmt::format("'{}' is for a gang", field->key), "Add 'gang: true', or name 'racks' on a stage.");
  }
  return level;
}

int read_slowdown_factor(const YamlField& field) {
  constexpr double kMostFactor = 100;
  const double factor = field.number();
  if (!(factor >= 1 && factor <= kMostFactor)) {
    field.fail_expecting("from 1 to 100", "It is how many times as long the work takes: 1.2 for 20 % longer.");
  }
  return static_cast<int>(std::lround(factor * Slowdown::kNone));
}

/// One factor holds from the first level beyond the one that the gang prefers.
Slowdown read_slowdown(const YamlField& field, NetworkLevel preferred) {
  if (!field.value->is_map()) {
    const int factor = read_slowdown_factor(field);
    return {preferred == NetworkLevel::kBlock ? Slowdown::kNone : factor, factor};
  }
  field.value->check_keys("'slowdown'", kSlowdownKeys);
  Slowdown slowdown;
  if (const auto* racks = field.value->find("across-racks")) slowdown.across_racks = read_slowdown_factor(*racks);
  slowdown.across_blocks = slowdown.across_racks;
  if (const auto* blocks = field.value->find("across-blocks")) {
    slowdown.across_blocks = read_slowdown_factor(*blocks);
    if (slowdown.across_blocks < slowdown.across_racks) blocks->fail_expecting("at least 'across-racks'");
  }
  return slowdown;
}

}  // namespace

void read_network_keys(const YamlNode& map, AppSpec& app) {
  Topology& topology = app.submission.topology;
  topology.required = read_network_level(map.find("require-within"), app);
  topology.preferred = std::min(topology.required, read_network_level(map.find("prefer-within"), app));

  const YamlField* slowdown = map.find("slowdown");
  if (slowdown == nullptr) return;
  app.slowdown = read_slowdown(*slowdown, topology.preferred);
  if (app.slowdown.across_blocks == Slowdown::kNone) return;
  if (app.submission.gang_size == 0 && !app.rendezvous) {
    slowdown->fail("'slowdown' is for tasks that work together", "Add 'gang: true' or 'rendezvous: true'.");
  }
  if (std::ranges::any_of(app.stages, [](const StageSpec& stage) { return stage.elastic && stage.after.empty(); })) {
    slowdown->fail("'slowdown' is not modelled for an elastic stage",
                   "Give the stage a 'duration' in place of 'work'.");
  }
}

}  // namespace fairway
