#include "scheduler/hdrf/share_tree.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace fairway {
namespace {

constexpr Resources kCpu = Resources::of(0, 1);
constexpr Resources kGpu = Resources::of(0, 0, 1);

/// One pool whose apps never run out of tasks.
class Pool {
 public:
  struct Queue {
    QueueId parent = kRootQueue;
    double weight = 1;
    std::optional<Resources> maximum;
  };

  /// The queues after the root.
  Pool(const Resources& total, const std::vector<Queue>& queues) : total_{total}, free_{total}, rules_(1) {
    rules_[0].maximum = total;
    for (const Queue& queue : queues) {
      rules_[queue.parent].children.push_back(static_cast<QueueId>(rules_.size()));
      rules_.push_back({queue.parent, {}, queue.weight, queue.maximum.value_or(total)});
    }
    tree_.set_rules(rules_, total);
  }

  void add_app(QueueId leaf, const Resources& task) {
    const auto app = static_cast<AppId>(tasks_.size());
    const auto same = static_cast<std::uint64_t>(std::ranges::find(tasks_, task) - tasks_.begin());
    tasks_.push_back(task);
    held.push_back(0);
    tree_.add_app(app, leaf, {app});
    tree_.set_wants(app, std::vector<Want>{{same, task}});
  }

  [[nodiscard]] bool fits(AppId app) const { return tasks_[app].fits_in(free_); }
  [[nodiscard]] double share(AppId app) const {
    return dominant_share(to_fluid(tasks_[app] * held[app]), to_fluid(total_));
  }
  /// `kNoId` when all are blocked.
  AppId next() {
    return tree_.next([&](const Want& want) { return want.size.fits_in(free_); }).value_or(kNoId);
  }
  void forget_cached_shares() { tree_.set_rules(rules_, total_); }

  void grant(AppId app) {
    charge(app, 1);
    running_.push_back(app);
  }
  void fill() {
    for (AppId app = next(); app != kNoId; app = next()) grant(app);
  }
  void end_some(std::mt19937_64& random, int count) {
    for (; count > 0 && !running_.empty(); --count, running_.pop_back()) {
      std::swap(running_.back(), running_[random() % running_.size()]);
      charge(running_.back(), -1);
    }
  }
  void churn(int together) {
    std::mt19937_64 random{1};
    for (int round = 0; round < 500; ++round) {
      end_some(random, together);
      fill();
    }
  }

  std::vector<int> held;

 private:
  void charge(AppId app, int sign) {
    tree_.charge(app, tasks_[app] * sign);
    free_ -= tasks_[app] * sign;
    held[app] += sign;
  }

  Resources total_;
  Resources free_;
  std::vector<ShareTree::QueueRule> rules_;
  ShareTree tree_;
  std::vector<Resources> tasks_;
  std::vector<AppId> running_;
};

Resources draw_size(std::mt19937_64& random) {
  const auto draw = [&](std::uint64_t bound) { return static_cast<std::int64_t>(random() % bound); };
  return {{1 + draw(8), draw(4), draw(4) / 3}};
}

TEST_CASE("both H-DRF examples hold whether tasks end singly or four together") {
  for (const int together : {1, 4}) {
    CAPTURE(together);
    Pool starvation{Resources::of(0, 10, 10), {{0}, {0}, {2}, {2}}};
    for (const auto& [leaf, task] : {std::pair{1, kGpu}, {3, kCpu}, {4, kGpu}}) starvation.add_app(leaf, task);
    starvation.churn(together);
    CHECK(starvation.held == std::vector{5, 10, 5});

    Pool blocking{Resources::of(0, 30, 30), {{0}, {0}, {0}, {3}, {3}, {0}}};
    for (const auto& [leaf, task] : {std::pair{1, kCpu}, {2, kCpu}, {4, kCpu}, {5, kGpu}, {6, kGpu}}) {
      blocking.add_app(leaf, task);
    }
    blocking.churn(together);
    CHECK(blocking.held == std::vector{10, 10, 10, 15, 15});
  }
}

TEST_CASE("a resource whose remainder no task can use counts as saturated") {
  Pool pool{Resources::of(0, 21, 10), {{0}, {0}, {2}, {2}}};
  for (const auto& [leaf, task] : {std::pair{1, kGpu}, {3, kCpu * 2}, {4, kGpu}}) pool.add_app(leaf, task);
  pool.churn(1);
  CHECK(pool.held == std::vector{5, 10, 5});
}

TEST_CASE("in a leaf, each grant goes to the lowest share that fits, until nothing fits") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random{seed};
    Pool pool{Resources::of(100, 40, 6), {{0}}};
    for (int app = 0; app < 5; ++app) pool.add_app(1, draw_size(random));
    for (int step = 0; step < 100; ++step) {
      AppId lowest = kNoId;
      for (AppId app = 0; app < 5; ++app) {
        if (pool.fits(app) && (lowest == kNoId || pool.share(app) < pool.share(lowest))) lowest = app;
      }
      REQUIRE(pool.next() == lowest);
      lowest == kNoId ? pool.end_some(random, 3) : pool.grant(lowest);
    }
  }
}

TEST_CASE("cached shares give the turns that fresh ones give") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random{seed};
    const std::vector<Pool::Queue> queues{
        {0, 3, Resources::of(70, 30, 4)}, {0, 2}, {1, 1, Resources::of(30, 60, 8)}, {1, 2}, {2}, {2}};
    Pool cached{Resources::of(150, 60, 8), queues};
    Pool fresh{Resources::of(150, 60, 8), queues};
    for (QueueId app = 0; app < 9; ++app) {
      const Resources task = draw_size(random);
      for (Pool* pool : {&cached, &fresh}) pool->add_app(3 + app % 4, task);
    }
    for (int step = 0; step < 200; ++step) {
      fresh.forget_cached_shares();
      const AppId app = fresh.next();
      REQUIRE(cached.next() == app);
      for (Pool* pool : {&cached, &fresh}) {
        std::mt19937_64 same{seed + step};
        app == kNoId ? pool->end_some(same, 2) : pool->grant(app);
      }
    }
  }
}

}  // namespace
}  // namespace fairway
