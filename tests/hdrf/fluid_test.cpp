#include "scheduler/hdrf/fluid.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace fairway {
namespace {

using doctest::Approx;

constexpr std::size_t kTypes = 3;
constexpr double kEndless = 1e6;
constexpr double kSlack = 1e-7;

struct User {
  double weight = 1;
  FluidAmounts task{};
};

FluidAmounts times(FluidAmounts amounts, double factor) {
  for (double& amount : amounts) amount *= factor;
  return amounts;
}

double tasks_in(const FluidAmounts& bundle, const FluidAmounts& task) {
  double tasks = kEndless;
  for (std::size_t type = 0; type < kTypes; ++type) {
    if (task[type] > 0) tasks = std::min(tasks, bundle[type] / task[type]);
  }
  return tasks;
}

/// The users' bundles, and last their sum.
std::vector<FluidAmounts> share_out(const FluidAmounts& pool, const std::vector<User>& users) {
  std::vector<FluidClaim> claims{{0, 1, pool}};
  for (const User& user : users) claims.push_back({0, user.weight, pool, times(user.task, kEndless)});
  std::vector<FluidAmounts> shares = fluid_shares(claims);
  std::rotate(shares.begin(), shares.begin() + 1, shares.end());
  return shares;
}

FluidAmounts draw_task(std::mt19937_64& random) {
  FluidAmounts task{};
  for (std::size_t type = 0; type < kTypes; ++type) task[type] = static_cast<double>(random() % 3 * (random() % 9));
  task[random() % kTypes] += 1;
  return task;
}

struct Case {
  explicit Case(std::uint64_t seed) : random{seed}, users(1 + random() % 5) {
    for (std::size_t type = 0; type < kTypes; ++type) pool[type] = static_cast<double>(1 + random() % 100);
    for (User& user : users) {
      user = {static_cast<double>(1 + random() % 4), draw_task(random)};
      weights += user.weight;
    }
    bundles = share_out(pool, users);
  }

  [[nodiscard]] double tasks(std::size_t user) const { return tasks_in(bundles[user], users[user].task); }

  std::mt19937_64 random;
  std::vector<User> users;
  FluidAmounts pool{};
  double weights = 0;
  std::vector<FluidAmounts> bundles;
};

template <class Check>
void for_every_user(Check check) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Case drawn{seed};
    for (std::size_t user = 0; user < drawn.users.size(); ++user) check(drawn, user);
  }
}

TEST_CASE("sharing incentive: a private part of the pool is no better") {
  for_every_user([](const Case& drawn, std::size_t id) {
    const User& user = drawn.users[id];
    CHECK(drawn.tasks(id) >= tasks_in(times(drawn.pool, user.weight / drawn.weights), user.task) - kSlack);
  });
}

TEST_CASE("envy-freeness: another's bundle is no better, weight for weight") {
  for_every_user([](const Case& drawn, std::size_t id) {
    const User& user = drawn.users[id];
    for (std::size_t other = 0; other < drawn.users.size(); ++other) {
      const FluidAmounts bundle = times(drawn.bundles[other], user.weight / drawn.users[other].weight);
      CHECK(drawn.tasks(id) >= tasks_in(bundle, user.task) - kSlack);
    }
  });
}

TEST_CASE("Pareto efficiency: everyone needs a resource that is full, and none is overfull") {
  for_every_user([](const Case& drawn, std::size_t id) {
    bool is_stopped = false;
    for (std::size_t type = 0; type < kTypes; ++type) {
      const double left = drawn.pool[type] - drawn.bundles.back()[type];
      CHECK(left > -kSlack);
      is_stopped = is_stopped || (drawn.users[id].task[type] > 0 && left < kSlack);
    }
    CHECK(is_stopped);
  });
}

TEST_CASE("strategy-proofness: a false demand gains nothing") {
  for_every_user([](Case& drawn, std::size_t id) {
    std::vector<User> lying = drawn.users;
    lying[id].task = draw_task(drawn.random);
    CHECK(tasks_in(share_out(drawn.pool, lying)[id], drawn.users[id].task) <= drawn.tasks(id) + kSlack);
  });
}

TEST_CASE("the DRF example gives 3 and 2 tasks, or 54/13 and 18/13 with weights of 2 and 1") {
  const auto equal = share_out({18, 9}, {{1, {4, 1}}, {1, {1, 3}}});
  CHECK(equal[0][kVcores] == Approx(3));
  CHECK(equal[1][kMemory] == Approx(2));
  const auto weighted = share_out({18, 9}, {{2, {4, 1}}, {1, {1, 3}}});
  CHECK(weighted[0][kVcores] == Approx(54.0 / 13));
  CHECK(weighted[1][kMemory] == Approx(18.0 / 13));
}

TEST_CASE("a child's hold on one resource neither starves nor favours its sibling on another") {
  const FluidAmounts pool{0, 30, 30};
  const FluidAmounts cpu{0, kEndless};
  const FluidAmounts gpu{0, 0, kEndless};
  const auto starving = fluid_shares(
      std::vector<FluidClaim>{{0, 1, pool}, {0, 1, pool, gpu}, {0, 1, pool}, {2, 1, pool, cpu}, {2, 1, pool, gpu}});
  CHECK(starving[3][kVcores] == Approx(30));
  CHECK(starving[4][kGpus] == Approx(15));
  const auto blocking = fluid_shares(std::vector<FluidClaim>{{0, 1, pool},
                                                             {0, 1, pool, cpu},
                                                             {0, 1, pool, cpu},
                                                             {0, 1, pool},
                                                             {3, 1, pool, cpu},
                                                             {3, 1, pool, gpu},
                                                             {0, 1, pool, gpu}});
  CHECK(blocking[4][kVcores] == Approx(10));
  CHECK(blocking[5][kGpus] == Approx(15));
}

TEST_CASE("what a maximum or a met demand leaves goes to the others") {
  const auto shares = fluid_shares(
      std::vector<FluidClaim>{{0, 1, {100}}, {0, 5, {20}, {500}}, {0, 5, {100}, {10}}, {0, 1, {100}, {500}}});
  CHECK(shares[1][0] == Approx(20));
  CHECK(shares[2][0] == Approx(10));
  CHECK(shares[3][0] == Approx(70));
}

TEST_CASE("in random trees every leaf with unmet demand gets its hierarchical guarantee") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random{seed};
    const FluidAmounts pool{100, 50, 20};
    std::vector<FluidClaim> claims{{0, 1, pool}};
    std::vector<double> child_weights(12);
    while (claims.size() < child_weights.size()) {
      claims.push_back({random() % claims.size(), static_cast<double>(1 + random() % 3), pool});
      child_weights[claims.back().parent] += claims.back().weight;
    }
    std::vector<double> due{1};
    for (std::size_t id = 1; id < claims.size(); ++id) {
      due.push_back(due[claims[id].parent] * claims[id].weight / child_weights[claims[id].parent]);
      if (child_weights[id] == 0) claims[id].demand = times(draw_task(random), static_cast<double>(1 + random() % 20));
    }
    const auto shares = fluid_shares(claims);
    CHECK(dominant_share(shares[0], pool) <= 1 + kSlack);
    for (std::size_t id = 1; id < claims.size(); ++id) {
      CHECK(dominant_share(shares[id], pool) >= std::min(due[id], dominant_share(claims[id].demand, pool)) - kSlack);
    }
  }
}

}  // namespace
}  // namespace fairway
