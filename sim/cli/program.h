#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace fairway {

/// The whole `fairway` program. Returns its exit code.
int run_program(int argc, const char* const* argv);

/// The same on any pair of streams. `arguments` leaves out the program's name.
int run_program(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& err,
                bool err_is_terminal = false);

}  // namespace fairway
