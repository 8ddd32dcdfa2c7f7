#pragma once

#include "sim/import/assemble/scenario_writer.h"
#include "sim/import/import_notes.h"

namespace fairway {

/// Numbers the apps, users, queues, nodes, racks and labels, and drops the settings that name people.
void anonymise(ScenarioDraft& draft, ImportNotes& notes);

}  // namespace fairway
