#pragma once

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// Fills in what the app's requests tell a policy of how long their containers run.
void set_expected_durations(AppSpec& app);

}  // namespace fairway
