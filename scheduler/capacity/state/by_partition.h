#pragma once

#include <cstddef>
#include <vector>

#include "scheduler/base/ids.h"

namespace fairway::capacity {

/// An account for each partition. Most clusters have only the default one, so that lies within its owner.
template <class Account>
class ByPartition {
 public:
  /// Keeps the accounts that it has.
  void resize(std::size_t partitions) { labelled_.resize(partitions - 1); }
  [[nodiscard]] std::size_t size() const { return labelled_.size() + 1; }

  Account& operator[](PartitionId partition) {
    return partition == kDefaultPartition ? default_ : labelled_[partition - 1];
  }
  const Account& operator[](PartitionId partition) const {
    return partition == kDefaultPartition ? default_ : labelled_[partition - 1];
  }

 private:
  Account default_;
  std::vector<Account> labelled_;
};

}  // namespace fairway::capacity
