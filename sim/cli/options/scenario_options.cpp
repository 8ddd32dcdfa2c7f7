#include "sim/cli/options/scenario_options.h"

namespace fairway {

void ScenarioOptions::add_to(Usage& usage) {
  usage.options.insert(
      usage.options.end(),
      {{"--set", "KEY=VALUE", "Override a Hadoop property; may be repeated", &settings_},
       {"--take-from", "QUEUE", "Who gives way to a capacity that is set: a queue, or siblings", &take_from_},
       {"--config", "FILE", "Use this file in place of the scenario's config files; may be repeated", &config_files_},
       {"--policy", "NAME", "Schedule with this policy, such as capacity or hdrf", &policy_},
       {"--placement", "NAME", "Choose nodes with this rule, under hdrf and for gangs", &placement_},
       {"--release", "VERSION", "Decide as this Hadoop does: 3.1 to 3.5, or a distribution such as emr-7.0", &release_},
       {"--scheduling", "MODE", "Assign containers in this mode: heartbeat, async or multi-node", &scheduling_}});
}

ScenarioOverrides ScenarioOptions::overrides() const {
  ScenarioOverrides overrides{.set = parse_settings(settings_), .take_from = take_from_};
  if (!config_files_.empty()) overrides.config_files = config_files_;
  if (!policy_.empty()) overrides.policy = policy_;
  if (!placement_.empty()) overrides.placement = placement_;
  if (!release_.empty()) overrides.release = release_;
  if (!scheduling_.empty()) overrides.scheduling = scheduling_;
  return overrides;
}

}  // namespace fairway
