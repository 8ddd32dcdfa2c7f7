#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "scheduler/base/diagnostic.h"
#include "scheduler/cluster/ledger.h"
#include "scheduler/config/properties/properties.h"
#include "scheduler/config/releases/release.h"

namespace fairway {

struct SharedRun;

/// What a policy is made from. The ledger has no nodes yet, and outlives the policy.
struct PolicySetup {
  Ledger& ledger;
  const Properties& properties;
  const UserGroups& groups;
  Millis heartbeat_ms = 1000;
  bool every_heartbeat = false;  ///< Skip nothing, as a reference for the fast path.
  std::string placement;         ///< Empty for the policy's own choice of node.
  std::uint64_t seed = 0;
  Warn warn;
  Release release;
  Scheduling scheduling = Scheduling::kHeartbeat;
  std::optional<std::uint64_t> pass_seed;  ///< Draws the node at which asynchronous passes start.
  SharedRun* shared = nullptr;  ///< Further configs, which a policy may ignore. No refresh comes while it has any.
};

/// A policy's answer to a submission.
struct Admission {
  QueueId queue = kNoId;
  Millis lifetime = kForever;  ///< The engine kills the app this long after its submission.
  std::optional<Reason> refusal;
};

struct PolicyCounters {
  std::int64_t heartbeats_visited = 0;
  std::int64_t heartbeats_skipped = 0;
  std::int64_t monitor_rounds = 0;
};

/// Decides which ask runs where. The engine tells it what happened and then advances it; it answers by starting and
/// ending containers in the ledger. A constructor throws `InputError` for a config that it cannot start with.
class Policy {
 public:
  virtual ~Policy() = default;

  /// Why a node of this size may not join, if so.
  [[nodiscard]] virtual std::optional<std::string> turn_away(const Resources& /*size*/) const { return {}; }
  /// The nodes are in the ledger. The first call comes before anything else, even with no nodes.
  virtual void nodes_joined(std::span<const NodeId> nodes) = 0;
  /// The node is no longer live. Ends its containers as lost.
  virtual void node_lost(NodeId node) = 0;
  /// The ledger has the node's smaller size, which still holds its containers.
  virtual void node_shrunk(NodeId node, const Resources& lost) = 0;
  /// Ends one running container at once, as lost.
  virtual void lose_container(ContainerId container) = 0;
  /// Takes the whole new config, or keeps the old one and says why.
  virtual std::optional<std::string> reconfigure(const Properties& properties) = 0;

  /// An accepted app makes one attempt for each master that it has, and is then removed.
  virtual Admission submit(AppId app) = 0;
  virtual void start_attempt(AppId app) = 0;
  /// The app's asks are void. Ends its containers as killed, unless `keep_tasks`.
  virtual void end_attempt(AppId app, bool keep_tasks) = 0;
  virtual void remove_app(AppId app) = 0;

  /// The app has answered, and the ledger holds a new count for each of `stages`: perhaps none, perhaps a count of 0,
  /// perhaps `kMasterStage`. A reason makes the app fail.
  virtual std::optional<Reason> asks_changed(AppId app, std::span<const StageIndex> stages) = 0;
  /// The container's `due` is no longer what it was at its start.
  virtual void due_changed(ContainerId container) = 0;

  /// Takes the policy's own steps that fall strictly before `horizon`, moving the ledger's clock, and stops after the
  /// first that starts or ends a container. Returns false when no such step is left before `horizon`.
  virtual bool advance(Millis horizon) = 0;

  /// What holds back the app's unmet asks at present. Changes nothing.
  [[nodiscard]] virtual std::optional<Reason> explain(AppId /*app*/) const { return {}; }
  [[nodiscard]] virtual PolicyCounters counters() const { return {}; }
};

using PolicyFactory = std::unique_ptr<Policy> (*)(const PolicySetup&);

}  // namespace fairway
