#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/engine/observer.h"
#include "sim/report/html/timeline_nodes.h"

namespace fairway {

/// Who holds each node and GPU at the end of each step of a `NodeTimeline`.
class NodeHolders final : public Observer {
 public:
  struct Holding {
    std::uint32_t place = 0;
    std::uint32_t app = 0;  ///< By index.
    Millis start = 0;
    Millis end = kForever;

    std::array<double, 3> amounts{};  ///< GiB, vcores and GPUs.
    std::uint32_t devices = 0;        ///< A bit for each.
  };

  /// It must come after `nodes` among the observers. Past `most` holdings, it gives up the later nodes.
  NodeHolders(const NodeTimeline& nodes, std::size_t most) : nodes_{nodes}, most_{most} {}

  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void device_changed(const RunView& run, const DeviceChange& change) override;

  /// Once, after the timeline has finished. By place.
  [[nodiscard]] std::vector<Holding> finish();
  /// The places before this one are covered.
  [[nodiscard]] std::size_t places() const { return places_; }

 private:
  [[nodiscard]] bool is_shown(const Holding& holding) const;
  void prune();

  const NodeTimeline& nodes_;
  std::size_t most_;
  std::size_t places_ = NodeTimeline::kMostNodes;
  std::vector<Holding> running_;  ///< By `ContainerId`. One that has ended is at `kMostNodes`.
  std::vector<Holding> ended_;
};

}  // namespace fairway
