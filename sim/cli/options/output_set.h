#pragma once

#include <deque>
#include <iosfwd>
#include <optional>
#include <string>

#include "sim/cli/command.h"
#include "sim/io/files/held_output.h"
#include "sim/io/files/output_file.h"

namespace fairway {

/// The files that one command writes. None takes the place of another or of an input, and none appears before `commit`.
/// Standard output waits for them, so they are written whatever its reader does.
class OutputSet {
 public:
  explicit OutputSet(Console& console) : console_{console} {}

  /// Keeps standard output for `flag` alone.
  void reserve_standard_output(const std::string& flag);
  /// Throws `InputError`.
  std::ostream& open(const std::string& flag, const std::string& path);
  void commit();

  /// Where text for people goes: standard output, unless a file is being written there.
  [[nodiscard]] std::ostream& for_people() const;

 private:
  Console& console_;
  std::string standard_output_use_;
  std::optional<HeldOutput> held_;  ///< Before the files, so that their drafts are gone when it lets go.
  std::deque<OutputFile> files_;
};

}  // namespace fairway
