#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "scheduler/gang/reservation.h"
#include "scheduler/hdrf/claims.h"

namespace fairway {

/// The gangs that have yet to start. A gang takes its turn like any ask; if it does not fit then, and no other gang
/// has the reservation, it gets it.
class WaitingGangs {
 public:
  using Sizes = std::map<PartitionId, Resources>;

  WaitingGangs(Seating& seating, Claims& claims) : seating_{seating}, claims_{claims}, ledger_{seating.ledger()} {}

  static bool is_gang(const Want& want) { return want.id >= kFirstWantId; }
  [[nodiscard]] Sizes sizes_of(AppId app) const;
  /// The reason, if the gang is larger than a queue's maximum.
  [[nodiscard]] std::optional<Reason> above_maximum(AppId app) const;

  /// Enters the whole gang as the app's one want.
  void show_want(AppId app);
  /// Whether such a gang could start or reserve now.
  bool can_act(const Want& want);
  /// Starts the gang or gives it the reservation.
  void take_turn(AppId app);
  /// Starts the gang if there is room.
  bool try_to_start(AppId app);

  [[nodiscard]] const std::optional<GangReservation>& reservation() const { return reservation_; }
  [[nodiscard]] bool lets_backfill(AppId app, StageIndex stage) const {
    return reservation_ && reservation_->lets_backfill(ledger_, app, stage);
  }
  /// Starts the gang that has the reservation, if it can, or else brings the kept room up to date.
  void review_reservation();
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
    std::vector<GangPart> parts;
    Sizes sizes;
    std::optional<std::uint64_t> no_room_at;  ///< In terms of `openings`.
    std::optional<std::uint64_t> no_plan_at;  ///< In terms of `outlook_`.
  };

  [[nodiscard]] std::uint64_t openings() const { return seating_.vacancies() + lifts_; }
  std::size_t kind_of(AppId app);
  bool has_room(Kind& kind);
  bool reserve(AppId app);
  [[nodiscard]] std::size_t least_leavers(const Kind& kind, std::span<const ContainerId> leaving) const;
  [[nodiscard]] GangReservation::OccupantOf occupant_of() const;

  Seating& seating_;
  Claims& claims_;
  const Ledger& ledger_;
  std::vector<Kind> kinds_;
  std::map<std::pair<QueueId, std::vector<GangPart>>, std::size_t> kind_ids_;
  std::optional<GangReservation> reservation_;
  std::size_t reserved_kind_ = 0;
  bool holding_ = false;
  bool plan_is_stale_ = false;
  std::uint64_t lifts_ = 0;
  std::uint64_t outlook_ = 0;
};

}  // namespace fairway
