#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/config/properties/properties.h"
#include "scheduler/config/queues/queue_capacity.h"

namespace fairway {

/// Every label that a node or a property names: its resources, and the queues that have settings for it.
class LabelTable {
 public:
  LabelTable() { intern(""); }

  /// Throws `InputError` for a label's key that Hadoop cannot take apart.
  void read(const Properties& properties);
  void resize(const std::vector<Partition>& partitions);

  /// The labels with a property under `path`, after the empty one. The root has them all.
  [[nodiscard]] const std::vector<LabelId>& configured_for(std::string_view path) const;

  [[nodiscard]] const std::string& name(LabelId label) const { return names_[label]; }
  /// "capacity" becomes "accessible-node-labels.LABEL.capacity", except for the empty label.
  [[nodiscard]] std::string property(LabelId label, std::string_view name) const;
  /// " for label LABEL", or nothing.
  [[nodiscard]] std::string phrase(LabelId label) const { return label == kNoLabel ? "" : " for label " + name(label); }

  [[nodiscard]] const Resources& total(LabelId label) const { return totals_[label]; }
  [[nodiscard]] const Resources& cluster() const { return cluster_; }
  /// Indexed by `PartitionId`.
  [[nodiscard]] const std::vector<LabelId>& of_partitions() const { return of_partitions_; }

 private:
  LabelId intern(const std::string& name);

  std::map<std::string, LabelId, std::less<>> ids_;
  std::vector<std::string> names_;
  std::vector<Resources> totals_;
  Resources cluster_;
  std::vector<LabelId> of_partitions_;
  std::map<std::string, std::vector<LabelId>, std::less<>> by_path_;
};

}  // namespace fairway
