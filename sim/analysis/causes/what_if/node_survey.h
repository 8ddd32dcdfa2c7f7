#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "sim/analysis/causes/what_if/contest.h"

namespace fairway {

/// The room on the nodes that an app's ask could use. Of a large cluster it looks at evenly spaced nodes, and scales
/// up.
class NodeSurvey {
 public:
  struct Taken {
    Resources amount;
    std::int64_t containers = 0;
    bool has_master = false;
  };

  /// Containers from `first_serial` on started while the app waited.
  NodeSurvey(Contest& contest, AppId app, std::uint64_t first_serial);

  // These count only what containers of the ask could fill, node by node.
  [[nodiscard]] const Resources& open() const { return open_; }
  /// Free, or given to a rival while the app waited.
  [[nodiscard]] const Resources& contested() const { return contested_; }
  /// Free, or held by another leaf above its guarantee.
  [[nodiscard]] Resources returned() const;

  /// What the contested room went to.
  [[nodiscard]] const std::map<AppId, Taken>& rivals() const { return rivals_; }
  /// Free containers of the ask under the other labels on which its queue has a guarantee.
  [[nodiscard]] std::int64_t slots_under_other_labels() const;

 private:
  [[nodiscard]] bool suits(const Node& node) const;
  [[nodiscard]] Resources filled(Resources room, std::int64_t slots) const;
  void look_at(const Node& node, std::uint64_t first_serial);

  Contest& contest_;
  const Ledger& ledger_;
  AppId app_;
  const Bid& bid_;
  const Request& request_;
  std::vector<const Node*> nodes_;
  std::int64_t stride_ = 1;
  Resources open_;
  Resources contested_;
  std::map<AppId, Taken> rivals_;
};

/// Whether some node of its partition could hold one of the containers that the app asks for, if it were empty.
bool could_ever_fit(Contest& contest, AppId app);

}  // namespace fairway
