#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "scheduler/gang/kept_room.h"
#include "scheduler/hdrf/claims.h"

namespace fairway {

/// The gangs that have yet to start. A gang takes its turn like any ask; if it does not fit then, and no room is kept
/// for another gang, room is kept for it.
class WaitingGangs {
 public:
  using Sizes = std::map<PartitionId, Resources>;

  WaitingGangs(ContainerAllocator& allocator, Claims& claims)
      : allocator_{allocator}, claims_{claims}, ledger_{allocator.ledger()} {}

  static bool is_gang(const Want& want) { return want.id >= kFirstWantId; }
  [[nodiscard]] Sizes sizes_of(AppId app) const;
  /// The reason, if the gang is larger than a queue's maximum.
  [[nodiscard]] std::optional<Reason> above_maximum(AppId app) const;

  /// The maximums that so much more in the leaf must keep to.
  [[nodiscard]] std::vector<GangLimit> maximums_for(QueueId leaf, const Sizes& sizes) const;

  /// Enters the whole gang as the app's one want.
  void show_want(AppId app);
  /// Whether such a gang could start now, or have room kept.
  bool can_act(const Want& want);
  /// Starts the gang or keeps room for it.
  void take_turn(AppId app);
  /// Starts the gang if there is room.
  bool try_to_start(AppId app);
  /// Starts the app's gang, or else its one task, where preemption has made room.
  void start_in_freed_room(AppId app, std::span<const GangMember> members);

  [[nodiscard]] const std::optional<KeptRoom>& kept_room() const { return kept_; }
  /// Whether a container of this ask may use the kept room.
  [[nodiscard]] bool lets_backfill(AppId app, StageIndex stage) const;
  /// Starts the gang that room is kept for, if it can, or else brings the kept room up to date.
  void review_kept_room();
  /// Opens the kept room, or closes it again.
  void set_holding(bool holding);
  /// The app's asks have changed or are void.
  void forget(AppId app);
  /// Nodes, queues or the ends of containers are no longer as planned.
  void reconsider();
  /// An app has left, and its master with it.
  void master_left();

 private:
  static constexpr std::uint64_t kFirstWantId = std::uint64_t{1} << 32;

  /// Gangs of one leaf with the same parts, which are tried as one.
  struct Kind {
    QueueId leaf = kNoId;
    Gang gang;
    Sizes sizes;
    std::optional<std::uint64_t> no_room_at;  ///< In terms of `openings`.
    std::optional<std::uint64_t> no_plan_at;  ///< In terms of `outlook_`.
  };

  [[nodiscard]] std::uint64_t openings() const { return allocator_.vacancies() + lifts_; }
  std::size_t kind_of(AppId app);
  bool has_room(Kind& kind);
  bool keep_room(AppId app);

  ContainerAllocator& allocator_;
  Claims& claims_;
  const Ledger& ledger_;
  std::vector<Kind> kinds_;
  std::map<std::pair<QueueId, Gang>, std::size_t> kind_ids_;
  std::optional<KeptRoom> kept_;
  std::size_t kept_kind_ = 0;
  Millis kept_since_ = 0;
  bool holding_ = false;
  bool plan_is_stale_ = false;
  std::uint64_t lifts_ = 0;
  std::uint64_t outlook_ = 0;
};

}  // namespace fairway
