#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/analysis/causes/what_if/contest.h"

namespace fairway {

/// A sketch of a scheduler, which hands out some room once to tell how much of it one app, the subject, would get.
/// Queues go by their use of their guarantee, and apps by their leaf's order. It is cheap to copy and alter.
class Handout {
 public:
  /// Every admitted app that asks in the subject's partition takes part.
  Handout(Contest& contest, AppId subject);

  /// The app gives back containers of this size, and asks for them again.
  void take_back(AppId app, const Resources& size, std::int64_t count);
  /// The apps of the subject's leaf that wait for admission take part too.
  void admit_all();
  void lift_user_limit();
  void lift_maxima();
  /// No other leaf that has its guarantee gets more.
  void hold_others_to_guarantee();

  /// How many more containers the subject's limits allow, up to what it asks for.
  [[nodiscard]] std::int64_t allowed() const { return allowed(bidders_.front()); }
  [[nodiscard]] bool is_user_limited() const { return allowed_to_user(bidders_.front()) < bidders_.front().wanted; }
  /// The subject's queue or ancestor whose maximum allows it least, if that is less than it asks for.
  [[nodiscard]] QueueId limiting_queue() const;

  /// Whether the subject comes before this app, which must take part.
  [[nodiscard]] bool is_subject_before(AppId app) const;
  /// The containers that the subject gets of `room`.
  [[nodiscard]] std::int64_t subjects_part(Resources room) const;

 private:
  /// An index into `queues_` or `users_`.
  using Place = std::uint32_t;
  /// By a queue's id or a user's number, and sorted. Unlike a map, it is copied in one piece.
  using Places = std::vector<std::pair<std::size_t, Place>>;

  struct Bidder {
    AppId app = 0;
    Place leaf = 0;
    Place user = 0;
    const Bid* bid = nullptr;
    Resources size;
    Resources held;
    std::int64_t wanted = 0;
    bool has_user_limit = false;
  };

  struct HeldQueue {
    QueueId id = 0;
    Place parent = kNoId;
    bool is_capped = false;  ///< Its maximum is less than the partition, and has not been lifted.
    Resources held;
    double guaranteed_share = 0;
    double use = 0;  ///< Of its guarantee.
    int priority = 0;
  };

  Bidder& add_bidder(AppId app);
  Place add_queue(QueueId id);
  Place add_user(AppId app);
  void set_held(HeldQueue& queue, const Resources& held) const;
  void charge(Bidder& bidder, const Resources& amount);
  [[nodiscard]] std::int64_t allowed(const Bidder& bidder) const;
  [[nodiscard]] std::int64_t allowed_to_user(const Bidder& bidder) const;
  [[nodiscard]] std::int64_t allowed_in(const HeldQueue& queue, const Resources& size) const;
  [[nodiscard]] bool is_before(const Bidder& left, const Bidder& right) const;

  Contest& contest_;
  PartitionId partition_;
  std::vector<Bidder> bidders_;  ///< The subject is the first.
  std::vector<HeldQueue> queues_;
  std::vector<Resources> users_;  ///< What each holds.
  Places queue_places_;
  Places user_places_;
};

}  // namespace fairway
