#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "sim/engine/observer.h"
#include "sim/report/html/timeline_series.h"

namespace fairway {

/// Records over time how full each node is, and which of its GPUs are held.
class NodeTimeline final : public Observer {
 public:
  static constexpr std::size_t kMostNodes = 12'000;
  static constexpr std::size_t kMostGpusOfNode = 32;
  static constexpr char kAbsent = '-';

  struct Place {
    std::string name;
    std::size_t gpus = 0;
    std::size_t first_series = 0;
    Resources total;
    NodeId latest = 0;     ///< The last node of this name to join.
    Resources in_service;  ///< What that node has now.
  };

  /// Takes as many steps as leave the nodes' `history` about this long in all.
  explicit NodeTimeline(std::size_t letters) : letters_{letters} {}

  void run_started(const RunView& run) override;
  void nodes_changed(const RunView& run) override;
  void container_started(const RunView& run, ContainerId id) override {
    note_use(run.ledger(), run.ledger().container(id).node);
  }
  void container_ended(const RunView& run, ContainerId id) override { container_started(run, id); }
  void device_changed(const RunView& run, const DeviceChange& change) override;

  /// Once, after the run.
  void finish(Millis end) { series_.finish(end); }
  [[nodiscard]] const SeriesSet& series() const { return series_; }
  /// The first `kMostNodes` to join.
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] std::size_t nodes_in_all() const { return by_name_.size(); }
  /// A node that comes back has the place that it had. `kMostNodes` for one that has none.
  [[nodiscard]] std::size_t place_of(NodeId node) const { return by_node_[node]; }
  /// For each resource type and then each GPU, a letter for each step: from 'a' for idle to 'u' for full, or `kAbsent`
  /// where it was out of service, or the node had none, for most of the step.
  [[nodiscard]] std::string history(const Place& place) const;

 private:
  // Each resource type and GPU of a node has two series: the fraction in use, and whether it is in service.
  static std::size_t use_of(const Place& place, std::size_t part) { return place.first_series + 2 * part; }
  static std::size_t service_of(const Place& place, std::size_t part) { return use_of(place, part) + 1; }
  std::size_t find_place(const Ledger& ledger, const Node& node);
  void note_use(const Ledger& ledger, NodeId id);

  std::size_t letters_;
  std::size_t types_ = 0;
  std::size_t series_count_ = 0;
  std::map<std::string, std::size_t> by_name_;
  std::vector<std::size_t> by_node_;
  std::vector<Place> places_;
  SeriesSet series_;
};

}  // namespace fairway
