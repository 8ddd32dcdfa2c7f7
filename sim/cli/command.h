#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scheduler/base/diagnostic.h"

namespace fairway {

enum class ExitCode { kFine = 0, kFailed = 1, kBadInput = 2, kInterrupted = 130 };

/// One flag or positional argument. The parser, the help, the manual page and shell completion all read this.
struct Option {
  /// A `bool` is a switch. A list takes one value each time its flag is given or, as a positional, all that remain.
  using Target = std::variant<bool*, std::string*, std::vector<std::string>*, int*, double*, std::uint64_t*,
                              std::optional<std::uint64_t>*>;

  std::string name;        ///< "--apps", "-o,--output", or "SCENARIO" for a positional.
  std::string value_name;  ///< "FILE"; empty for a switch or a positional.
  std::string help;
  Target target;
  bool required = false;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] std::string long_name() const { return name.substr(name.find(',') + 1); }
};

struct Usage {
  std::string name;
  std::string summary;                ///< One line, with no full stop.
  std::vector<std::string> examples;  ///< Whole command lines.
  std::vector<Option> options;
};

/// Where a command speaks: results to `out`, progress and warnings to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool err_is_terminal = false;
  Warn warn;  ///< Prints to `err` and folds repeats. Any thread may call it.
};

class Command {
 public:
  virtual ~Command() = default;
  /// The options' targets are members of this object, and hold their defaults until the command line is parsed.
  virtual Usage usage() = 0;
  /// Throws `InputError` for bad input or usage.
  virtual ExitCode execute(Console& console) = 0;
};

/// Every command, in the order of the help.
std::vector<std::unique_ptr<Command>> all_commands();

}  // namespace fairway
