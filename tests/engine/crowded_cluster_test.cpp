// Reservations, their retries and the locality counters are where skipping is hardest. RapidCheck shrinks a failure to
// the few apps that cause it.

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <rapidcheck.h>

#include <array>
#include <sstream>

#include "tests/support/invariants.h"
#include "tests/support/random_scenario.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

std::string app_line(int submit, int queue, int count, int gib, int seconds, int place) {
  constexpr std::array kPlaces{"", "", ", nodes: [n-0]", ", nodes: [n-1], relax: false", ", racks: [far]"};
  return fmt::format(
      "submit: {}, queue: q{}, user: u{}, am: none, stages: [{{count: {}, memory: {}Gi, duration: {}{}}}]", submit,
      queue, count % 2, count, gib, seconds, kPlaces.at(place));
}

rc::Gen<int> from(int least, int most) { return rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

void engines_agree() {
  const auto app = rc::gen::apply(app_line, from(0, 40), from(0, 1), from(1, 8), from(1, 8), from(1, 90), from(0, 4));
  const auto apps = *rc::gen::resize(10, rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(app)));
  std::string yaml = R"(
until: 200
cluster: {nodes: [{name: n, count: 3, memory: 8Gi, vcores: 8}, {name: far, memory: 6Gi, vcores: 8, rack: far}]}
scheduler:
  queues:
    q0: {capacity: 30, maximum-capacity: 70, user-limit-factor: 3}
    q1: {capacity: 70, minimum-user-limit-percent: 50, ordering-policy: fair}
  properties: {yarn.scheduler.capacity.node-locality-delay: 3}
apps:
)";
  for (std::size_t index = 0; index < apps.size(); ++index)
    yaml += fmt::format("  - {{name: a{}, {}}}\n", index, apps[index]);

  InvariantChecker invariants;
  const Run fast = run_yaml(yaml, {.observers = {&invariants}});
  const std::string faults =
      invariants.report() +
      first_difference(run_yaml(yaml, {.every_heartbeat = true}).containers_csv(), fast.containers_csv());
  if (!faults.empty()) RC_FAIL(faults + yaml);
}

TEST_CASE("on a crowded cluster the fast engine is the literal loop") {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = static_cast<int>(seed_count(60));
  const rc::detail::TestResult result =
      rc::detail::checkTestable(&engines_agree, rc::detail::TestMetadata{}, parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), message.str());
}

}  // namespace
}  // namespace fairway::testing
