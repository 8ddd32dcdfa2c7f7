#include "scheduler/capacity/state/turns.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "scheduler/base/draws.h"
#include "scheduler/capacity/state/queue_state.h"
#include "tests/support/random_scenario.h"

namespace fairway::testing {
namespace {

using capacity::Turn;

TEST_CASE("turns stay in order however they come, move and go") {
  for (std::uint64_t seed = 0; seed < seed_count(8); ++seed) {
    CAPTURE(seed);
    Draws draws{seed};
    std::vector<capacity::Queue> queues(2 + 20 * (seed % 8));
    std::vector<Turn> latest(queues.size());
    capacity::Turns turns;
    std::set<Turn> expected;
    for (int step = 0; step < 1000; ++step) {
      const bool takes_front = !expected.empty() && draws.below(2) == 0;
      const std::uint64_t child = takes_front ? expected.begin()->tie_rank : draws.below(std::ssize(queues));
      const Turn turn{static_cast<std::uint64_t>(step + draws.below(100)), child, &queues[child]};
      const Turn old = std::exchange(latest[child], turn);
      if (old.queue == nullptr || expected.erase(old) == 0) {
        turns.insert(*expected.insert(turn).first);
      } else if (draws.below(3) == 0) {
        turns.erase(old);
      } else {
        turns.replace(old, *expected.insert(turn).first);
      }
      REQUIRE(std::ranges::equal(turns, expected, {}, &Turn::queue, &Turn::queue));
    }
  }
}

}  // namespace
}  // namespace fairway::testing
