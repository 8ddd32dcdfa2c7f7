#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "scheduler/volcano/actions/lines.h"
#include "scheduler/volcano/plugins/victims.h"

namespace fairway::volcano {

/// What a session has decided. The bound pods are still `kBinding`, and the evicted ones `kReleasing`.
struct Decisions {
  std::vector<Pod*> bound;  ///< In order of binding.
  std::vector<Pod*> evicted;
  bool phases_changed = false;
  bool holds_changed = false;
  /// The XOR of a hash of each nomination that it made or replaced.
  std::uint64_t nominations = 0;
  /// It would have gone the same way had its number been greater by this.
  std::int64_t turns = 1;
};

/// One round of scheduling. What its actions try is kept in a statement, which they then commit or discard.
class Session {
 public:
  /// `serial` differs for each session that is run, and `number` is its time over the period.
  static Decisions run(State& state, std::int64_t number, std::int64_t serial);

 private:
  Session(State& state, std::int64_t number, std::int64_t serial)
      : state_{state}, number_{number}, serial_{serial}, chooser_{state} {}

  void enqueue();
  void allocate();
  void backfill();
  void preempt();
  void reclaim();
  void close();

  /// True if the job's pods are bound and it may go on.
  bool allocate_gang(PodLine& line);
  NodeId choose_node(const Pod& pod);
  NodeId best_of(std::span<const NodeId> nodes, const Pod& pod) const;
  void note_misfit(const Pod& pod);
  [[nodiscard]] bool can_do_without_misfits(const Job& job) const;

  /// True if the job is to have another turn.
  bool preempt_between_jobs(PodLine& line);
  bool preempt_for(Pod& pod, VictimScope scope);
  [[nodiscard]] bool may_preempt(const Pod& pod) const;
  void reclaim_for(Pod& pod);
  /// The nodes on which to try evictions: none, if it is known that no try would change anything.
  std::span<NodeId> search_for_victims(const Pod& pod, VictimScope scope);
  bool has_hope(const Pod& pod, VictimScope scope);
  /// Evicts the chooser's victims in their order until `is_enough`, which is told whether any has gone.
  /// True if one of them held resources.
  template <class IsEnough>
  bool evict_until(const Pod& taker, IsEnough is_enough);

  void place(Pod& pod, NodeId node, PodStatus status, bool has_evicted = false);
  void evict(Pod& pod);
  void bind(Pod& pod);
  void commit();
  void discard();
  /// Neither: the pods keep their room until the session closes.
  void leave_open() { statement_.clear(); }
  void record(Pod& pod);

  State& state_;
  std::int64_t number_;
  std::int64_t serial_;
  VictimChooser chooser_;
  Decisions decisions_;
  std::vector<Pod*> statement_;
  std::uint64_t version_before_statement_ = 0;
  std::vector<Pod*> touched_;
  /// For a pod that fitted nowhere: the nodes less those that had room and were ruled out all the same.
  std::map<const Pod*, std::vector<NodeId>> nodes_left_;
};

}  // namespace fairway::volcano
