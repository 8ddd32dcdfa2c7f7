#include "tests/support/checked_run.h"

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/invariants.h"

namespace fairway::testing {

Run run_checked(std::string_view yaml) {
  InvariantChecker invariants;
  Run fast = run_yaml(yaml, {.observers = {&invariants}});
  const Run literal = run_yaml(yaml, {.every_heartbeat = true});
  const std::string none;
  CHECK(invariants.report() == none);
  CHECK(first_difference(literal.containers_csv(), fast.containers_csv()) == none);
  CHECK(first_difference(literal.apps_csv(), fast.apps_csv()) == none);
  CHECK(literal.warnings == fast.warnings);
  CHECK(literal.result.end == fast.result.end);
  return fast;
}

}  // namespace fairway::testing
