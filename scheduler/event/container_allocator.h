#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "scheduler/gang/gang_nodes.h"
#include "scheduler/placement/placer.h"

namespace fairway {

/// Turns asks into containers and back, keeping the ledger and a `Placer` in step.
class ContainerAllocator final : public GangNodes {
 public:
  /// `started` is called after a container has started, and `ending` before one ends.
  ContainerAllocator(const PolicySetup& setup, std::function<void(ContainerId)> started,
                     std::function<void(ContainerId)> ending);

  [[nodiscard]] const Ledger& ledger() const override { return ledger_; }
  Placer& placer() override { return placer_; }
  [[nodiscard]] const Placer& placer() const { return placer_; }
  /// Whether some live node could hold the shape if it were empty.
  [[nodiscard]] bool could_ever_fit(ShapeId shape) const { return empty_.fits_somewhere(shape); }
  /// Grows whenever room may have appeared.
  [[nodiscard]] std::uint64_t vacancies() const { return vacancies_; }

  void add_node(NodeId node);
  void remove_node(NodeId node);
  void shrink_node(NodeId node, const Resources& lost);

  void add_app(AppId app);
  [[nodiscard]] bool knows(AppId app, StageIndex stage) const { return !shapes(app, stage).empty(); }
  /// Takes note of a stage's first ask, or says why it is invalid.
  std::optional<Reason> learn(AppId app, StageIndex stage, PartitionId partition);
  /// The stage's shape in its own partition, and then in each shared one that it may borrow from.
  [[nodiscard]] std::span<const ShapeId> shapes(AppId app, StageIndex stage) const {
    return places_of(app, stage).shapes;
  }

  /// Prefers the nodes that the stage names, and then its racks.
  std::optional<Spot> choose(AppId app, StageIndex stage, ShapeId shape);
  void start(AppId app, StageIndex stage, ShapeId shape, Spot spot);
  void end(ContainerId id, ContainerOutcome outcome);
  Occupant occupant(ContainerId id) override { return occupants_[id]; }
  /// Not if it only borrows a shared partition.
  [[nodiscard]] bool is_charged(ContainerId id) const override;
  [[nodiscard]] ShapeId shape_of(ContainerId id) const { return occupants_[id].shape; }

  /// Whether the app's next tasks must start together.
  [[nodiscard]] bool awaits_gang(AppId app) const;
  /// Whether the stage must keep to the domain in which its gang started.
  [[nodiscard]] bool is_confined(AppId app, StageIndex stage) const {
    return !places_of(app, stage).unconfined.empty();
  }
  /// The stage's shape in its own partition, whatever the domain.
  [[nodiscard]] ShapeId unconfined_shape(AppId app, StageIndex stage) const {
    return (is_confined(app, stage) ? places_of(app, stage).unconfined : places_of(app, stage).shapes).front();
  }
  [[nodiscard]] Gang gang_of(AppId app) const;
  /// The reason, if the gang would not fit an otherwise empty cluster.
  std::optional<Reason> gang_never_fits(AppId app);
  /// From then on, all tasks of the gang's stages keep to the domain that it requires.
  void start_gang(AppId app, std::span<const GangMember> members);

 private:
  struct Places {
    std::vector<ShapeId> shapes;
    std::vector<ShapeId> unconfined;  ///< The same, outside its gang's domain too. Empty unless it is confined.
    std::vector<HostId> hosts;
    std::vector<RackId> racks;
  };
  struct AppState {
    std::vector<Places> places;  ///< The master's, then one for each stage.
    int running_tasks = 0;
    bool gang_started = false;
  };

  [[nodiscard]] const Places& places_of(AppId app, StageIndex stage) const {
    return apps_[app].places[static_cast<std::size_t>(stage - kMasterStage)];
  }
  void confine(AppId app, NodeId anchor);
  void free_from_domain(AppId app);
  [[nodiscard]] std::optional<Reason> invalid_size(const Resources& size) const;

  Ledger& ledger_;
  std::function<void(ContainerId)> started_;
  std::function<void(ContainerId)> ending_;
  Placer placer_;
  Placer empty_;  ///< The same nodes and shapes, with nothing running.
  Resources largest_node_;
  std::uint64_t vacancies_ = 0;
  std::vector<AppState> apps_;
  std::vector<Occupant> occupants_;
  std::vector<NodeId> candidates_;
};

}  // namespace fairway
