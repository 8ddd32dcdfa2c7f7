#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "scheduler/volcano/state/node_search.h"

namespace fairway::volcano {

/// The cluster as Volcano knows it.
struct State {
  State(const Ledger& from, Conf read) : ledger{from}, conf{std::move(read)} {}

  /// Moves a pod to another status, and keeps the accounts of its job, queues and node. `pod.node` is where it is or
  /// goes.
  void set_status(Pod& pod, PodStatus status);
  /// After a change of nodes, queues or conf.
  void recount(std::vector<QueueSpec> specs);
  void note_change() { version = ++versions; }

  const Ledger& ledger;
  Conf conf;
  Nodes nodes{ledger, conf};
  NodeSearch search{nodes};
  Amounts total;
  std::vector<Queue> queues;
  std::vector<Job*> jobs;  ///< Those that are created, in order of submission.

  // The overcommit plugin's, as of the opening of the session.
  Amounts admissible;
  Amounts inqueue;

  /// Names the state of the pods, nodes and queues. Undoing a change brings back the earlier name.
  std::uint64_t version = 1;
  std::uint64_t versions = 1;
};

}  // namespace fairway::volcano
