#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

namespace fairway {

/// Where the user wrote something. `file` may also be a flag such as "--set"; `line` is 0 where there is none.
struct Origin {
  std::string file;
  int line = 0;
};

/// Something to tell the user about their input.
struct Diagnostic {
  Origin origin;
  std::string cause;
  std::string fix;  ///< Empty when no fix is likely.

  /// "file:line: cause", and the fix on a line of its own.
  [[nodiscard]] std::string text() const;
};

/// Bad input or usage: the program prints it and exits with 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostic diagnostic) : runtime_error{diagnostic.text()}, diagnostic_{std::move(diagnostic)} {}
  InputError(Origin origin, std::string cause, std::string fix = {})
      : InputError{Diagnostic{std::move(origin), std::move(cause), std::move(fix)}} {}

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

using Warn = std::function<void(const Diagnostic&)>;

}  // namespace fairway
