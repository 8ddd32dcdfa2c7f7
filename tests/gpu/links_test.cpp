#include "scheduler/gpu/links.h"

#include <doctest/doctest.h>

#include <bit>
#include <random>

#include "scheduler/base/diagnostic.h"
#include "scheduler/gpu/device_ledger.h"
#include "sim/scenario/reading/link_table.h"

namespace fairway {
namespace {

constexpr std::string_view kTwoSockets =
    "$ nvidia-smi topo -m\r\n"
    "\t\x1b[4mGPU0\tGPU1\tGPU2\tGPU3\tNIC0\tCPU Affinity\x1b[0m\r\n"
    "GPU0\t X \tPHB\tSOC\tSOC\tPIX\t0-31\r\n"
    "GPU1\tPHB\t X \tSOC\tSOC\tPIX\t0-31\r\n\r\n"
    "gpu2  soc  soc  x  phb  sys  32-63\r\n"
    "GPU3\tSOC\tSOC\tPHB\t X \tSYS\t32-63\r\n"
    "NIC0\tPIX\tPIX\tSYS\tSYS\t X \r\n"
    "Legend:\r\n  X = Self";

std::vector<GpuDevice> second_grant(const LinkMatrix* links, LinkChoice choice) {
  DeviceStore store;
  DeviceLedger ledger{store, links};
  for (int index = 0; index < 4; ++index) ledger.add({index, index});
  DeviceRequest first{.holder = 1, .count = 1};
  ledger.assign(first);
  DeviceRequest second{.holder = 2, .count = 2, .choice = choice};
  return ledger.assign(second).allowed;
}

TEST_CASE("with device 0 busy, PACK stays on one socket and SPREAD crosses") {
  const LinkMatrix links = parse_link_table(kTwoSockets, "topo.txt");
  CHECK(second_grant(&links, LinkChoice::kPack) == std::vector<GpuDevice>{{2, 2}, {3, 3}});
  CHECK(second_grant(&links, LinkChoice::kSpread) == std::vector<GpuDevice>{{1, 1}, {2, 2}});
  CHECK(second_grant(nullptr, LinkChoice::kPack) == std::vector<GpuDevice>{{1, 1}, {2, 2}});
}

TEST_CASE("links weigh as in YARN") {
  const std::vector<std::pair<std::string, int>> weights{{"NV1", 90},   {"NV9", 10},  {"NV18", 0},  {"PHB", 200},
                                                         {"NODE", 200}, {"SYS", 300}, {"PIX", 600}, {"PXB", 1200}};
  for (const auto& each : weights) CHECK(link_weight(each.first) == each.second);
  for (const char* bad : {"NV", "NV0", "NV2X", "X", "NV99999999999"}) CHECK_FALSE(link_weight(bad));
}

TEST_CASE("each GPU of the dgx-1 preset has six NVLinks") {
  const LinkMatrix links = preset_links("dgx-1", 8).value_or(LinkMatrix{0});
  REQUIRE(links.size() == 8);
  for (int from = 0; from < 8; ++from) {
    int lanes = 0;
    for (int to = 0; to < 8; ++to) {
      if (to != from && links.weight(from, to) < 100) lanes += (100 - links.weight(from, to)) / 10;
    }
    CHECK(lanes == 6);
  }
  CHECK_FALSE(preset_links("dgx-1", 4));
}

/// Tries every subset.
std::vector<int> best_subset(const LinkMatrix& links, int count, int sign) {
  std::pair<int, std::vector<int>> best{INT32_MAX, {}};
  for (unsigned mask = 0; mask < 1U << links.size(); ++mask) {
    if (std::popcount(mask) != count) continue;
    std::pair<int, std::vector<int>> subset;
    for (int device = 0; device < links.size(); ++device) {
      if ((mask >> device & 1U) == 0) continue;
      for (const int other : subset.second) subset.first += sign * links.weight(other, device);
      subset.second.push_back(device);
    }
    best = std::min(best, subset);
  }
  return best.second;
}

TEST_CASE("the pruned search finds the lowest of the best subsets") {
  const std::vector<int> all{0, 1, 2, 3, 4, 5, 6, 7};
  for (unsigned seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    std::mt19937 random{seed};
    LinkMatrix links{8};
    for (const int from : all) {
      for (int to = 0; to < from; ++to) links.set_weight(from, to, static_cast<int>(random() % 3) * 100);
    }
    const int count = 1 + static_cast<int>(random() % 8);
    CHECK(choose_by_links(links, all, count, LinkChoice::kPack) == best_subset(links, count, 1));
    CHECK(choose_by_links(links, all, count, LinkChoice::kSpread) == best_subset(links, count, -1));
  }
}

TEST_CASE("a bad link table is refused with its line") {
  const auto refuses = [](std::string_view text, const char* message) {
    CHECK_THROWS_WITH_AS(parse_link_table(text, "t"), doctest::Contains{message}, InputError);
  };
  refuses("", "no row");
  refuses("GPU0 X PHB\nGPU1 SYS X", "t:2: GPU1 to GPU0 is SYS, but GPU0 to GPU1 is PHB");
  refuses("GPU0 X QPI\nGPU1 QPI X", "t:1: unknown link QPI");
  refuses("GPU0 X PHB\nGPU2 PHB X", "t:2: expected the row of GPU1");
  refuses("GPU0 X PHB\nGPU1 PHB", "t:2: GPU1 needs 2 links");
}

}  // namespace
}  // namespace fairway
