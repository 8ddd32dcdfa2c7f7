#pragma once

#include <deque>
#include <iosfwd>
#include <map>
#include <string>

#include "sim/cli/command.h"
#include "sim/io/files/output_file.h"

namespace fairway {

/// The files that one command writes. None takes the place of another or of an input, and none appears before `commit`.
class OutputSet {
 public:
  explicit OutputSet(Console& console) : console_{console} {}

  /// Throws `InputError` if an output, open already or later, is this file.
  void protect_input(const std::string& path);
  /// Keeps standard output for `flag` alone.
  void reserve_standard_output(const std::string& flag);
  /// Throws `InputError`.
  std::ostream& open(const std::string& flag, const std::string& path);
  void commit();

  /// Where text for people goes: standard output, unless a file is being written there.
  [[nodiscard]] std::ostream& for_people() const;

 private:
  void claim(const std::string& place, const std::string& use, const std::string& shown);

  Console& console_;
  std::map<std::string, std::string> uses_;  ///< By the file's real path.
  std::deque<OutputFile> files_;
};

}  // namespace fairway
