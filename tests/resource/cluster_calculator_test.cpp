#include "scheduler/resource/cluster_calculator.h"

#include <doctest/doctest.h>

#include <array>
#include <cstdint>

#include "scheduler/base/draws.h"
#include "tests/support/random_scenario.h"

namespace fairway::testing {
namespace {

using Amounts = BasicResources<kUsualResourceTypes>;

/// A calculator, a cluster and amounts near one another, since ties are where a shortcut could go wrong.
struct RandomCluster {
  explicit RandomCluster(std::uint64_t seed) : draws{seed} {
    ResourceTypes types;
    const bool has_gpus = draws.below(2) == 0;
    if (has_gpus) types.declare(ResourceTypes::kGpuName);
    const auto kind = draws.below(4) == 0 ? Calculator::Kind::kMemoryOnly : Calculator::Kind::kDominant;
    calculator = BasicCalculator<kUsualResourceTypes>{Calculator{kind, types}};
    unit = Amounts::of(one_of({1, 1024, 1'000'003}), one_of({1, 3, 48}), has_gpus ? 1 : 0);
    total = unit * one_of({10, 60, 70'000});
    if (draws.below(5) == 0) total[static_cast<std::size_t>(draws.below(3))] = 0;
    step = Amounts::of(one_of({1, 1000, 1024}), one_of({1, 1, 2}));
  }

  std::int64_t one_of(const std::array<std::int64_t, 3>& values) {
    return values.at(static_cast<std::size_t>(draws.below(3)));
  }

  Amounts amount() {
    Amounts drawn;
    for (std::size_t type = 0; type < kUsualResourceTypes; ++type) {
      if (unit[type] > 0) drawn[type] = unit[type] * (draws.below(7) - 1) + one_of({0, 0, 1});
    }
    return drawn;
  }

  Draws draws;
  BasicCalculator<kUsualResourceTypes> calculator;
  Amounts unit;
  Amounts total;
  Amounts step;
};

constexpr int kPairs = 200;

TEST_CASE("the calculator for one cluster gives the general one's answers") {
  for (std::uint64_t seed = 0; seed < seed_count(100); ++seed) {
    CAPTURE(seed);
    RandomCluster random{seed};
    const ClusterCalculator<kUsualResourceTypes> cluster{random.calculator, random.total, random.step};
    for (int pair = 0; pair < kPairs; ++pair) {
      const Amounts left = random.amount();
      const Amounts right = random.amount();
      const int order = random.calculator.compare(random.total, left, right);
      REQUIRE((cluster.compare(left, right) <=> 0) == (order <=> 0));
      REQUIRE(cluster.is_less(left, right) == (order < 0));
      REQUIRE(cluster.is_at_most(left, right) == (order <= 0));
      REQUIRE(cluster.min(left, right) == random.calculator.min(random.total, left, right));
      REQUIRE(cluster.max(left, right) == random.calculator.max(random.total, left, right));
      REQUIRE(cluster.round_down(left) == random.calculator.round_down(left, random.step));
    }
  }
}

TEST_CASE("a size fits in a part exactly when it fits in the rounded quotient") {
  for (std::uint64_t seed = 0; seed < seed_count(100); ++seed) {
    CAPTURE(seed);
    RandomCluster random{seed};
    for (int pair = 0; pair < kPairs; ++pair) {
      const Amounts size = each_max(random.amount(), {});
      const Amounts whole = each_max(random.amount(), {}) * (1 + random.draws.below(4));
      const float parts = static_cast<float>(1 + random.draws.below(8)) / 2;
      REQUIRE(random.calculator.fits_in_part(size, whole, parts) ==
              random.calculator.fits(size, random.calculator.divide_up(whole, parts)));
    }
  }
}

}  // namespace
}  // namespace fairway::testing
