#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/import/assemble/scenario_writer.h"
#include "sim/import/findings.h"
#include "sim/import/importer.h"

namespace fairway {

/// The files, and those in the folders, in a fixed order.
std::vector<std::string> files_under(const std::vector<std::string>& paths);

/// Reads each file by the first of `formats` that recognises it. `divert` sees each file first, and may take it.
/// Throws `InputError`.
void read_files(const std::vector<std::string>& paths, std::span<const Format> formats, Findings& findings,
                const std::function<void(std::unique_ptr<InputFile>&)>& divert = {});

struct ImportedScenario {
  ScenarioDraft draft;
  std::int64_t tasks = 0;
  Millis last_submit = 0;
  std::optional<Millis> date;  ///< Of time 0.
};

/// Makes a scenario that runs as it stands, and notes what that took. `command` is credited in its first comment.
ImportedScenario assemble(Findings& findings, std::string_view command);

}  // namespace fairway
