#pragma once

#include <memory>
#include <string>

#include "sim/cli/command.h"
#include "sim/cli/options/output_set.h"
#include "sim/import/assemble/scenario_writer.h"
#include "sim/import/findings.h"

namespace fairway {

/// What `import` and `generate` share: `-o`, `--json`, and the account of what was written.
class ImportOutput {
 public:
  void add_to(Usage& usage);
  /// Before the work, so that a file that cannot be written fails at once.
  void open(Console& console);
  void write(Findings& findings, const std::string& command, Console& console);

  bool skips_replay = false;

 private:
  void write_parts(const Findings& findings, ScenarioDraft draft);

  std::string path_ = "-";
  std::string folder_;
  bool json_ = false;
  int jobs_ = 1;
  std::unique_ptr<OutputSet> outputs_;
  std::ostream* stream_ = nullptr;
};

/// The value of a flag that is a positive time. Throws `InputError`.
Millis positive_time_of(const std::string& flag, const std::string& text);

}  // namespace fairway
