#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "scheduler/base/ids.h"
#include "scheduler/hdrf/fluid.h"

namespace fairway {

/// Something that an app waits for. Wants with one id have one size, and find room on the nodes or not together.
struct Want {
  std::uint64_t id = 0;
  Resources size;

  friend bool operator<(const Want& left, const Want& right) { return left.id < right.id; }
  friend bool operator==(const Want& left, const Want& right) { return left.id == right.id; }
};

/// Says whose turn it is in one pool, by the dynamic algorithm of Bhattacharya et al. (SoCC 2013), with apps as leaves.
///
/// A queue's share depends on which of its descendants are blocked, and in a full cluster that flips with every
/// container. So the shares are cached for each set of wants that has room, and only changed paths are redone.
class ShareTree {
 public:
  struct QueueRule {
    QueueId parent = kNoId;
    std::vector<QueueId> children;  ///< Ties go to the first.
    double weight = 1;
    Resources maximum;
  };
  using Rank = std::array<std::int64_t, 3>;
  using HasRoom = std::function<bool(const Want&)>;

  /// By id; queues keep theirs.
  void set_rules(std::vector<QueueRule> rules, const Resources& total);
  /// Of two apps with equal shares, the lower `rank` goes first; ranks differ.
  void add_app(AppId app, QueueId leaf, const Rank& rank);
  /// Sorted, without repeats.
  void set_wants(AppId app, std::span<const Want> wants);
  void charge(AppId app, const Resources& change);
  /// Counts against the maximums of the leaf and its ancestors, but towards nobody's share.
  void set_aside(QueueId leaf, const Resources& change);

  /// The first in line of the apps with a want that has room and stays within the maximums.
  std::optional<AppId> next(const HasRoom& has_room);
  [[nodiscard]] bool allows(QueueId leaf, const Resources& size) const { return !limiting_queue(leaf, size); }
  /// The lowest queue whose maximum `size` would pass, unless that is the whole pool.
  [[nodiscard]] std::optional<QueueId> limiting_queue(QueueId leaf, const Resources& size) const;

  [[nodiscard]] bool is_within(QueueId queue, QueueId ancestor) const;
  [[nodiscard]] bool anyone_waits() const { return !wanted_.empty(); }
  [[nodiscard]] const Resources& held_by_queue(QueueId queue) const { return queues_[queue].held; }
  [[nodiscard]] const Resources& held_by_app(AppId app) const { return claims_[app].held; }
  [[nodiscard]] const QueueRule& rule(QueueId queue) const { return queues_[queue].rule; }

 private:
  struct Place {
    double share = 0;
    Rank rank{};
    AppId app = 0;
    friend bool operator<(const Place& left, const Place& right) {
      return left.share != right.share ? left.share < right.share : left.rank < right.rank;
    }
  };
  /// The apps of a leaf that have the same wants, and so are blocked together.
  struct Line {
    std::vector<Want> wants;
    std::set<Place> places;
    Resources held;
    Resources directions;  ///< The sum of their holdings, each scaled to a share of `kUnitShare`.
  };
  struct Claim {
    QueueId leaf = kNoId;
    Line* line = nullptr;
    Place place;
    Resources held;
    Resources direction;
  };
  struct Queue {
    QueueRule rule;
    Resources held;
    Resources set_aside;
    bool is_capped = false;
    Resources own_headroom;  ///< Of a capped queue; at most `largest_want_`, so that it seldom changes.
    std::uint64_t version = 0;
    std::vector<std::unique_ptr<Line>> lines;
  };
  struct Standing {
    std::uint64_t version = 0;
    std::uint32_t first = kNoId;  ///< The child or app whose turn it is; `kNoId` if the queue is blocked.
    double level = 0;             ///< Share over weight.
    double share = 0;
    FluidAmounts usage{};
  };
  struct View {
    std::vector<std::uint64_t> with_room;  ///< Want ids, sorted.
    unsigned saturated = 0;
    std::uint64_t last_used = 0;
    std::vector<Standing> standings;
  };
  struct Wanted {
    Want want;
    unsigned types = 0;
    int lines = 0;
  };

  void join_line(Claim& claim);
  void leave_line(Claim& claim);
  void count_wants(const Line& line, int change);
  void touch_path(QueueId leaf);
  void touch_subtree(QueueId queue);
  void update_headroom(QueueId id);

  View& view_for(unsigned saturated);
  const Standing& standing(View& view, QueueId id) const;
  void weigh_apps(const View& view, QueueId id, Standing& standing) const;
  void weigh_children(View& view, const Queue& queue, Standing& standing) const;
  [[nodiscard]] FluidAmounts shares_of(const Resources& amounts) const;

  Resources total_;
  FluidAmounts share_per_unit_{};
  Resources largest_want_;
  std::vector<Queue> queues_;
  std::vector<Claim> claims_;
  std::vector<Wanted> wanted_;  ///< Sorted by id.
  std::vector<std::uint64_t> with_room_;
  std::vector<View> views_;
  std::uint64_t clock_ = 0;
};

/// Integers, so that adding an app to a line and taking it out leaves no residue.
inline constexpr double kUnitShare = 0x1p40;

}  // namespace fairway
