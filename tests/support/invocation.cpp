#include <sstream>

#include "sim/cli/program.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {

Invocation invoke_fairway(const std::vector<std::string>& arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int code = run_program(arguments, out, err);
  return {code, out.str(), err.str()};
}

}  // namespace fairway::testing
