#include "scheduler/hdrf/explanation.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "scheduler/gang/topology.h"

namespace fairway {
namespace {

class Explainer {
 public:
  Explainer(const ContainerAllocator& allocator, const Claims& claims, const WaitingGangs& gangs, AppId app)
      : allocator_{allocator},
        claims_{claims},
        gangs_{gangs},
        ledger_{allocator.ledger()},
        app_{app},
        leaf_{ledger_.app(app).queue} {}

  [[nodiscard]] Reason of_gang() const {
    const WaitingGangs::Sizes sizes = gangs_.sizes_of(app_);
    for (const auto& [partition, size] : sizes) {
      if (auto reason = over_maximum(partition, size)) return *reason;
    }
    if (auto reason = why_network_blocks(ledger_, ledger_.app(app_), allocator_.gang_of(app_))) return *reason;
    const auto& [partition, size] = *sizes.begin();
    std::string detail =
        fmt::format("its gang needs {} at once, and {} are free", describe(size), describe(claims_.free_in(partition)));
    if (const auto& reservation = gangs_.kept_room()) {
      detail += "; room is kept for " + (reservation->app() == app_ ? "it" : name_of_reserver());
    }
    return {Cause::kGang, detail};
  }

  [[nodiscard]] std::optional<Reason> of_stage(StageIndex stage) const {
    const Request& request = *ledger_.app(app_).ask(stage).request;
    const ShapeId id = allocator_.shapes(app_, stage).front();
    const Shape& shape = allocator_.placer().shape(id);
    if (auto reason = over_maximum(shape.partition, request.size)) return reason;
    if (!allocator_.placer().fits_somewhere(id) &&
        allocator_.placer().fits_somewhere(allocator_.unconfined_shape(app_, stage))) {
      return no_room_in_domain(ledger_.app(app_));
    }
    if (!allocator_.could_ever_fit(id)) return no_such_node(request, shape);
    if (allocator_.placer().fits_somewhere(id)) {
      return claims_.tree(shape.partition).allows(leaf_, request.size) ? std::nullopt : std::optional{kept_for_gang()};
    }
    const Resources free = claims_.free_in(shape.partition);
    if (request.size.fits_in(free)) return scattered(request, shape, free);
    if (auto reason = borrowed(shape.partition, request.size, free)) return reason;
    const std::string& label = ledger_.partitions()[shape.partition].label;
    for (PartitionId other = 0; other < ledger_.partitions().size(); ++other) {
      if (!request.size.fits_in(claims_.free_in(other))) continue;
      return Reason{Cause::kLabel,
                    fmt::format("it needs {} on {}, which have {} free, while {} have room", describe(request.size),
                                nodes_of(label), describe(free), nodes_of(ledger_.partitions()[other].label))};
    }
    return Reason{Cause::kClusterFull,
                  fmt::format("it needs {}, and {} are free of {}", describe(request.size), describe(free),
                              describe(ledger_.partitions()[shape.partition].total))};
  }

 private:
  [[nodiscard]] std::string describe(const Resources& amounts) const { return ledger_.types().describe(amounts); }
  [[nodiscard]] std::string name_of_reserver() const {
    const auto& reservation = gangs_.kept_room();
    return reservation ? ledger_.app(reservation->app()).submission->name : "";
  }
  static std::string nodes_of(const std::string& label) {
    return label.empty() ? "the unlabelled nodes" : "the nodes labelled " + label;
  }

  [[nodiscard]] Reason kept_for_gang() const {
    return {Cause::kReservation,
            fmt::format("the free room is kept for the gang of {}, which this ask could delay", name_of_reserver())};
  }

  [[nodiscard]] std::optional<Reason> over_maximum(PartitionId partition, const Resources& size) const {
    const ShareTree& tree = claims_.tree(partition);
    const Resources& total = ledger_.partitions()[partition].total;
    for (QueueId queue = leaf_; queue != kRootQueue; queue = tree.rule(queue).parent) {
      for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
        const std::int64_t held = tree.held_by_queue(queue)[type];
        const std::int64_t maximum = tree.rule(queue).maximum[type];
        if (size[type] == 0 || maximum >= total[type] || held + size[type] <= maximum) continue;
        const ResourceTypes& types = ledger_.types();
        return Reason{
            Cause::kQueueMaximum,
            fmt::format("{} holds {} of its maximum of {}, and the app needs {} more", ledger_.queues()[queue].path,
                        types.describe(type, held), types.describe(type, maximum), types.describe(type, size[type])),
            queue};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Reason no_such_node(const Request& request, const Shape& shape) const {
    if (ledger_.live_nodes() == 0) return {Cause::kClusterFull, "the cluster has no nodes"};
    if (!shape.hosts.empty() || !shape.racks.empty()) {
      return {Cause::kLocality, fmt::format("no node that it names can hold {}", describe(request.size))};
    }
    std::string models;
    for (const std::string& model : request.gpu_models)
      models += (models.empty() ? " with GPU model " : " or ") + model;
    const bool is_constrained = !models.empty() || ledger_.partitions().size() > 1;
    return {is_constrained ? Cause::kLabel : Cause::kFragmentation,
            fmt::format("none of {}{} can hold {}, even when empty",
                        nodes_of(ledger_.partitions()[shape.partition].label), models, describe(request.size))};
  }

  [[nodiscard]] Reason scattered(const Request& request, const Shape& shape, const Resources& free) const {
    const std::vector<NodeRoom>& nodes = allocator_.placer().nodes();
    const auto fits_somewhere = [&](const Shape& relaxed) {
      return std::ranges::any_of(nodes, [&](const NodeRoom& node) { return node.fits(relaxed); });
    };
    if (gangs_.kept_room() && fits_somewhere(shape)) return kept_for_gang();
    if (!request.relax && fits_somewhere({shape.size, shape.partition, shape.models})) {
      return {Cause::kLocality, fmt::format("the nodes that it names have no room for {}", describe(request.size))};
    }
    if (!shape.models.empty() && fits_somewhere({shape.size, shape.partition})) {
      return {Cause::kLabel, fmt::format("only nodes with other GPU models have room for {}", describe(request.size))};
    }
    return {Cause::kFragmentation,
            fmt::format("{} are free in all, but no one node has {}", describe(free), describe(request.size))};
  }

  /// The leaf is within its guarantee of a resource that has run out, and another leaf is above its own.
  [[nodiscard]] std::optional<Reason> borrowed(PartitionId partition, const Resources& size,
                                               const Resources& free) const {
    const std::vector<QueueSummary>& queues = ledger_.queues();
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      const auto held = [&](QueueId queue) { return claims_.tree(partition).held_by_queue(queue)[type]; };
      const auto excess = [&](QueueId queue) { return held(queue) - queues[queue].shares[partition].guaranteed[type]; };
      if (size[type] <= free[type] || excess(leaf_) + size[type] > 0) continue;
      QueueId borrower = leaf_;
      for (QueueId queue = 0; queue < queues.size(); ++queue) {
        if (queues[queue].is_leaf && excess(queue) > excess(borrower)) borrower = queue;
      }
      if (excess(borrower) <= 0) continue;
      const ResourceTypes& types = ledger_.types();
      return Reason{Cause::kBorrowed,
                    fmt::format("{} holds {} of its guaranteed {}, while {} is {} above its own", queues[leaf_].path,
                                types.describe(type, held(leaf_)), types.describe(type, held(leaf_) - excess(leaf_)),
                                queues[borrower].path, types.describe(type, excess(borrower))),
                    leaf_};
    }
    return std::nullopt;
  }

  const ContainerAllocator& allocator_;
  const Claims& claims_;
  const WaitingGangs& gangs_;
  const Ledger& ledger_;
  AppId app_;
  QueueId leaf_;
};

}  // namespace

std::optional<Reason> explain_wait(const ContainerAllocator& allocator, const Claims& claims, const WaitingGangs& gangs,
                                   AppId app) {
  if (claims.open_stages(app).empty()) return std::nullopt;
  const Explainer explainer{allocator, claims, gangs, app};
  if (allocator.awaits_gang(app)) return explainer.of_gang();
  return explainer.of_stage(claims.open_stages(app).front());
}

}  // namespace fairway
