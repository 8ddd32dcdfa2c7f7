#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/scenario/scenario.h"

namespace fairway {

/// By key: the new value, or nothing for a key that is no longer set.
using ConfigChanges = std::map<std::string, std::optional<std::string>>;

ConfigChanges changes_between(const Properties& before, const Properties& after);

/// Whether a running ResourceManager takes the setting up only when it is restarted.
bool needs_restart(std::string_view key);

/// The body of a PUT to /ws/v1/cluster/scheduler-conf. It has the scheduler's settings only.
std::string mutation_xml(const Properties& before, const Properties& after);

// Each replaces a whole file, so it has all that the scenario's files set. yarn-site is there only if `with_site`.
std::string emr_json(const Scenario& scenario, bool with_site);
std::string ambari_json(const Scenario& scenario, bool with_site);

}  // namespace fairway
