#include "sim/cli/options/scenario_options.h"

namespace fairway {

void ScenarioOptions::add_to(Usage& usage) {
  usage.options.insert(
      usage.options.end(),
      {{"--set", "KEY=VALUE",
        "Change a setting, such as etl.capacity=60, load.etl=2 or move.alice=adhoc; may be repeated", &settings_},
       {"--take-from", "QUEUE", "Who gives way to a capacity that is set: a queue, or siblings", &take_from_},
       {"--config", "FILE", "Use this file in place of the scenario's config files; may be repeated", &config_files_},
       {"--replace-config", "FILE", "Use this file in place of the config file like it, and keep the others",
        &replacing_files_},
       {"--add", "FILE", "Add the apps, queues or nodes of this part of a scenario; may be repeated", &added_files_},
       {"--slice", "FROM-TO", "Run only the apps of this span, such as 8h-12h, with those running at its start",
        &slice_},
       {"--only", "QUEUE", "Run only the apps of these queues, with commas between", &only_},
       {"--policy", "NAME", "Schedule with this policy: capacity, hdrf or volcano", &policy_},
       {"--placement", "NAME", "Choose nodes with this rule, under hdrf and for gangs", &placement_},
       {"--release", "VERSION", "Decide as this Hadoop does: 3.1 to 3.5, or a distribution such as emr-7.0", &release_},
       {"--scheduling", "MODE", "Assign containers in this mode: heartbeat, async or multi-node", &scheduling_}});
}

ScenarioChange ScenarioOptions::overrides() const {
  ScenarioChange change{.take_from = take_from_, .replacing_files = replacing_files_, .added_files = added_files_};
  const Properties settings = parse_settings(settings_);
  for (const auto& [key, property] : settings.entries()) change.assign(key, property.value);
  if (!config_files_.empty()) change.config_files = config_files_;
  for (const auto& [key, value] : {std::pair{"policy", &policy_},
                                   {"placement", &placement_},
                                   {"release", &release_},
                                   {"scheduling", &scheduling_},
                                   {"slice", &slice_},
                                   {"only", &only_}}) {
    if (!value->empty()) change.assign(key, *value, {std::string{"--"} + key});
  }
  return change;
}

}  // namespace fairway
