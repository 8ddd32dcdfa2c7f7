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

/// A reply that was fetched. `name` stands for it in messages.
struct FetchedFile {
  std::string name;
  std::string bytes;
};

/// Reads each file by the first of `formats` that recognises it. `divert` sees each file first, and may take it.
/// Throws `InputError`.
void read_files(const std::vector<std::string>& paths, std::vector<FetchedFile> fetched,
                std::span<const Format> formats, Findings& findings,
                const std::function<void(std::unique_ptr<InputFile>&)>& divert = {});

/// What to do with a file that starts so, if it is one that no command of ours reads as it is. Otherwise empty.
std::string advice_on_foreign_file(std::string_view head);

struct ImportedScenario {
  ScenarioDraft draft;
  std::vector<std::uint32_t> from_totals;  ///< The apps whose containers are guesses.
  std::int64_t tasks = 0;
  Millis last_submit = 0;
  std::optional<Millis> date;  ///< Of time 0.
};

/// Makes a scenario that runs as it stands, and notes what that took. `command` is credited in its first comment.
ImportedScenario assemble(Findings& findings, std::string_view command);

}  // namespace fairway
