#include "scheduler/gpu/links.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <limits>
#include <utility>

namespace fairway {
namespace {

struct Preset {
  std::string_view name;
  int gpus;  ///< 0: any number.
  std::string_view (*link)(int from, int to, int gpus);
};

/// The hybrid cube-mesh of eight V100s: each has two double and two single NVLinks.
std::string_view cube_mesh_link(int from, int to, int /*gpus*/) {
  constexpr std::array<std::string_view, 8> kNvlinks{"01122000", "10210200", "12020010", "21200001",
                                                     "20000112", "02001021", "00101202", "00012120"};
  const char lanes = kNvlinks[from][to];
  if (lanes == '0') return "SYS";
  return lanes == '1' ? "NV1" : "NV2";
}

constexpr std::array kPresets{
    Preset{"dgx-1", 8, cube_mesh_link},
    Preset{"nvswitch", 0, [](int, int, int) -> std::string_view { return "NV12"; }},
    Preset{"nvlink-pairs", 0,
           [](int from, int to, int) -> std::string_view { return from / 2 == to / 2 ? "NV4" : "SYS"; }},
    Preset{"two-sockets", 0,
           [](int from, int to, int gpus) -> std::string_view {
             return (2 * from < gpus) == (2 * to < gpus) ? "PHB" : "SYS";
           }},
};

/// Walks the subsets in ascending order, and leaves a branch that cannot beat the best so far.
class SubsetSearch {
 public:
  SubsetSearch(const LinkMatrix& links, std::span<const int> free, int count, LinkChoice choice)
      : links_{links}, free_{free}, count_{count}, sign_{choice == LinkChoice::kPack ? 1 : -1} {
    for (std::size_t to = 1; to < free.size(); ++to) {
      for (const int from : free.first(to)) least_link_ = std::min(least_link_, cost(from, free[to]));
    }
  }

  std::vector<int> best() && {
    extend(0, 0);
    return std::move(best_);
  }

 private:
  [[nodiscard]] int cost(int from, int to) const { return sign_ * links_.weight(from, to); }

  void extend(std::size_t next, int cost_so_far) {
    const int size = static_cast<int>(current_.size());
    const int links_to_come = (count_ * (count_ - 1) - size * (size - 1)) / 2;
    if (cost_so_far + links_to_come * least_link_ >= best_cost_) return;
    if (size == count_) {
      best_ = current_;
      best_cost_ = cost_so_far;
      return;
    }
    for (; next + (count_ - size) <= free_.size(); ++next) {
      int added = 0;
      for (const int device : current_) added += cost(device, free_[next]);
      current_.push_back(free_[next]);
      extend(next + 1, cost_so_far + added);
      current_.pop_back();
    }
  }

  const LinkMatrix& links_;
  std::span<const int> free_;
  int count_;
  int sign_;
  int least_link_ = std::numeric_limits<int>::max();
  int best_cost_ = std::numeric_limits<int>::max();
  std::vector<int> current_;
  std::vector<int> best_;
};

}  // namespace

std::optional<int> link_weight(std::string_view link) {
  if (link == "PHB" || link == "NODE") return 200;
  if (link == "SOC" || link == "SYS") return 300;
  if (link == "PIX") return 600;
  if (link == "PXB") return 1200;
  if (!link.starts_with("NV")) return {};
  int lanes = 0;
  const char* end = link.data() + link.size();
  if (std::from_chars(link.data() + 2, end, lanes).ptr != end || lanes < 1) return {};
  // YARN has no weight beyond NV9, which leaves the wider links free of cost.
  return 100 - 10 * std::min(lanes, 10);
}

std::optional<LinkMatrix> preset_links(std::string_view name, int gpus) {
  const auto* preset = std::ranges::find(kPresets, name, &Preset::name);
  if (preset == kPresets.end() || (preset->gpus != 0 && preset->gpus != gpus)) return {};
  LinkMatrix links{gpus};
  for (int from = 0; from < gpus; ++from) {
    for (int to = 0; to < from; ++to) links.set_weight(from, to, link_weight(preset->link(from, to, gpus)).value_or(0));
  }
  return links;
}

std::vector<std::string> link_preset_names() {
  std::vector<std::string> names(kPresets.size());
  std::ranges::transform(kPresets, names.begin(), &Preset::name);
  return names;
}

std::vector<int> choose_by_links(const LinkMatrix& links, std::span<const int> free, int count, LinkChoice choice) {
  assert(count >= 1 && count <= std::ssize(free) && free.back() < links.size());
  if (count == 1 || count == std::ssize(free)) return {free.begin(), free.begin() + count};
  return SubsetSearch{links, free, count, choice}.best();
}

}  // namespace fairway
