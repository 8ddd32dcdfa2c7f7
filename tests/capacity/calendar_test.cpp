#include "scheduler/capacity/clock/calendar.h"

#include <doctest/doctest.h>

#include <set>
#include <tuple>

#include "scheduler/base/draws.h"
#include "tests/support/random_scenario.h"

namespace fairway::testing {
namespace {

using capacity::Calendar;
using capacity::Moment;

TEST_CASE("the calendar gives its entries in order, however near or far they lie") {
  for (std::uint64_t seed = 0; seed < seed_count(30); ++seed) {
    CAPTURE(seed);
    Draws draws{seed};
    Calendar calendar{1 + draws.below(Millis{1} << draws.below(13))};
    std::set<std::tuple<Millis, NodeId, std::uint64_t>> expected;
    Millis now = 0;
    const auto span = [&] { return draws.below(Millis{1} << draws.below(26)); };
    for (std::uint64_t serial = 0; serial < 2000; ++serial) {
      const Calendar::Entry added{now + span(), static_cast<NodeId>(draws.below(4)), 0, serial};
      calendar.add(added);
      expected.emplace(added.time, added.node, serial);
      if (draws.below(20) > 0) continue;

      now += span();
      const Moment limit{now, 0};
      while (calendar.first_moment(limit) < limit) {
        const Calendar::Entry taken = calendar.take_first();
        REQUIRE(std::tuple{taken.time, taken.node, taken.serial} == expected.extract(expected.begin()).value());
      }
      REQUIRE(calendar.empty() == expected.empty());
      REQUIRE((expected.empty() || std::get<0>(*expected.begin()) >= now));
    }
  }
}

}  // namespace
}  // namespace fairway::testing
