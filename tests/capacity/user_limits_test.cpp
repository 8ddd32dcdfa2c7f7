#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

/// Queue `a` is guaranteed 20 of 40 GiB.
Run run_users(const std::string& settings, const std::string& apps) {
  return run_checked(
      "until: 60\ncluster: {nodes: [{memory: 40Gi, vcores: 40}]}\n"
      "scheduler: {calculator: memory, queues: {a: {capacity: 50, maximum-am-resource-percent: 1, " +
      settings + "}, b: {capacity: 50}}}\napps:\n" + apps);
}

std::string app_of(const std::string& user, const std::string& memory = "1Gi") {
  return "  - {name: " + user + ", user: " + user + ", queue: a, am: none, stages: [{count: 99, memory: " + memory +
         ", duration: forever}]}\n";
}

TEST_CASE("a user stops one container past the guarantee times the user limit factor") {
  CHECK(run_users("user-limit-factor: 1", app_of("ann")).running_at(60'000) == 21);
  CHECK(run_users("user-limit-factor: 0.5", app_of("ann")).running_at(60'000) == 11);
  CHECK(run_users("user-limit-factor: 1.5", app_of("ann")).running_at(60'000) == 31);
  CHECK(run_users("user-limit-factor: 1", app_of("ann", "8Gi")).running_at(60'000) == 3);
}

TEST_CASE("a user limit factor of -1 lifts the limit") {
  CHECK(run_users("user-limit-factor: -1", app_of("ann")).running_at(60'000) == 40);
}

TEST_CASE("a second user borrows what the first may not") {
  const Run run = run_users("user-limit-factor: 1", app_of("ann") + app_of("bob"));
  CHECK(run.running_at(60'000, "ann") == 21);
  CHECK(run.running_at(60'000, "bob") == 19);
}

TEST_CASE("the minimum user limit percent divides a queue among that many users and no more") {
  const Run run =
      run_users("maximum-capacity: 50, minimum-user-limit-percent: 50", app_of("ann") + app_of("bob") + app_of("cy"));
  CHECK(run.running_at(60'000, "ann") == 11);
  CHECK(run.running_at(60'000, "bob") == 9);
  CHECK(run.running_at(60'000, "cy") == 0);
}

TEST_CASE("a user's weight scales the limit") {
  const Run run = run_users("maximum-capacity: 50, minimum-user-limit-percent: 25, user-settings.ann.weight: 3",
                            app_of("ann") + app_of("bob"));
  CHECK(run.running_at(60'000, "ann") == 16);
  CHECK(run.running_at(60'000, "bob") == 4);
}

TEST_CASE("a queue's maximum is never overshot") {
  CHECK(run_users("maximum-capacity: 75, user-limit-factor: 9", app_of("ann")).running_at(60'000) == 30);
  CHECK(run_users("maximum-capacity: 75, user-limit-factor: 9", app_of("ann", "8Gi")).running_at(60'000) == 3);
}

}  // namespace
}  // namespace fairway::testing
