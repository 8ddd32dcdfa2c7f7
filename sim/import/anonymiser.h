#pragma once

#include "sim/import/import_notes.h"
#include "sim/import/scenario_writer.h"

namespace fairway {

/// Numbers the apps, users, queues, nodes, racks and labels, and drops the settings that name people.
void anonymise(ScenarioDraft& draft, ImportNotes& notes);

}  // namespace fairway
