#include "scheduler/placement/placer.h"

#include <doctest/doctest.h>

#include <random>
#include <set>

#include "scheduler/base/diagnostic.h"
#include "scheduler/placement/fgd.h"
#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

Placer placer_of(const std::string& placement, const std::vector<Resources>& sizes) {
  ResourceTypes types;
  types.allow_fractions();
  Placer placer{placement, types, 1};
  for (const Resources& size : sizes) placer.add_node({.total = size, .gpu_model = placer.nodes().empty() ? "A" : "B"});
  return placer;
}

ShapeId gpus(Placer& placer, std::int64_t thousandths, std::int64_t vcores = 1000) {
  return placer.intern(Resources::of(1024, vcores, thousandths), kDefaultPartition);
}

Spot place(Placer& placer, ShapeId shape) { return placer.take(shape, placer.choose(shape).value_or(Spot{})); }

NodeId chosen(Placer& placer, ShapeId shape) { return placer.choose(shape).value_or(Spot{}).node; }

constexpr Resources kLarge = Resources::of(65536, 64000, 8000);
constexpr Resources kSmall = Resources::of(16384, 16000, 2000);

TEST_CASE("a fraction of a GPU needs its room on one device") {
  Placer placer = placer_of("first-fit", {kSmall});
  const Spot first = place(placer, gpus(placer, 600));
  const Spot second = place(placer, gpus(placer, 600));
  CHECK(first.device != second.device);
  CHECK_FALSE(placer.fits_somewhere(gpus(placer, 500)));
  CHECK(placer.fits_somewhere(gpus(placer, 400)));
  placer.release(gpus(placer, 600), first);
  CHECK(placer.fits_somewhere(gpus(placer, 1000)));
  CHECK(place(placer, gpus(placer, 400)).device == second.device);
}

TEST_CASE("GPU models are constraints under every placement") {
  for (const std::string& name : placement_names()) {
    CAPTURE(name);
    Placer placer = placer_of(name, {kSmall, kSmall});
    CHECK(chosen(placer, placer.intern(kSmall, kDefaultPartition, {"B", "C"})) == 1);
    CHECK(chosen(placer, placer.intern(kSmall, kDefaultPartition, {"C"})) == kNoId);
  }
}

TEST_CASE("each placement follows its own rule") {
  const auto choice = [](const std::string& name, std::int64_t already_on_large) {
    Placer placer = placer_of(name, {kSmall, kLarge, kSmall});
    if (already_on_large > 0) placer.take(gpus(placer, already_on_large), {1});
    return chosen(placer, gpus(placer, 500, 8000));
  };
  CHECK(choice("first-fit", 500) == 0);
  CHECK(choice("spread", 0) == 1);
  CHECK(choice("best-fit", 500) == 0);
  CHECK(choice("dot-product", 0) == 0);
  CHECK(choice("packing", 0) == 0);
  CHECK(choice("packing", 500) == 1);
  CHECK(choice("clustering", 500) == 1);
  CHECK(choice("clustering", 1000) == 0);
}

TEST_CASE("random placement reaches every node that fits, and no other") {
  Placer placer = placer_of("random", {kLarge, kSmall, kLarge, kLarge});
  std::set<NodeId> seen;
  for (int draw = 0; draw < 100; ++draw) seen.insert(chosen(placer, gpus(placer, 4000)));
  CHECK(seen == std::set<NodeId>{0, 2, 3});
}

TEST_CASE("fragmentation is the free GPU that typical shapes cannot use") {
  Placer placer = placer_of("fgd", {kSmall});
  place(placer, gpus(placer, 700));
  const std::vector<ShapeCount> mix{{&placer.shape(gpus(placer, 500)), 2},
                                    {&placer.shape(gpus(placer, 2000)), 1},
                                    {&placer.shape(gpus(placer, 0)), 1}};
  CHECK(Fgd{{placer.nodes(), kSmall, mix}}.cost(placer.nodes()[0]) == 300 * 0.5 + 1300 * 0.25 + 1300 * 0.25);
}

TEST_CASE("lookahead leaves idle GPUs the CPU that their containers will need") {
  Placer placer = placer_of("lookahead", {kLarge, kLarge});
  placer.expect(gpus(placer, 1000, 8000), 100);
  placer.take(gpus(placer, 4000, 16000), {1});
  CHECK(chosen(placer, gpus(placer, 0, 16000)) == 1);
}

TEST_CASE("cached choices equal a scan of all nodes") {
  for (const std::string& name : placement_names()) {
    if (name == "random") continue;
    CAPTURE(name);
    std::mt19937_64 random{7};
    std::vector<Resources> sizes;
    std::vector<NodeId> all;
    for (NodeId node = 0; node < 70; ++node) {
      sizes.push_back(random() % 4 == 0 ? kLarge : kSmall);
      all.push_back(node);
    }
    Placer placer = placer_of(name, sizes);
    std::vector<ShapeId> shapes;
    for (const std::int64_t size : {0, 250, 470, 810, 1000, 4000}) {
      shapes.push_back(gpus(placer, size, 7000));
      placer.expect(shapes.back(), 10);
    }
    std::vector<std::pair<ShapeId, Spot>> running;
    for (int step = 0; step < 500; ++step) {
      const ShapeId shape = shapes[random() % shapes.size()];
      const NodeId node = chosen(placer, shape);
      REQUIRE(node == placer.choose_among(shape, all).value_or(Spot{}).node);
      if (node != kNoId) running.emplace_back(shape, place(placer, shape));
      if (random() % 3 != 0 || running.empty()) continue;
      std::swap(running.back(), running[random() % running.size()]);
      placer.release(running.back().first, running.back().second);
      running.pop_back();
    }
  }
}

TEST_CASE("an unknown placement is refused with the known ones") {
  CHECK_THROWS_WITH_AS(find_placement("bestfit"), doctest::Contains("best-fit"), InputError);
}

}  // namespace
}  // namespace fairway
