#pragma once

// Builds queue trees from "key=value" lines, and steps them by hand.

#include <map>
#include <string>
#include <string_view>

#include "scheduler/config/admission/app_placement.h"
#include "scheduler/config/queues/queue_load.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway::testing {

/// A key that does not start with "yarn." gets "yarn.scheduler.capacity.". Each has its line of "test.conf".
Properties parse_properties(std::string_view lines);

/// The text of the error with which the tree refuses these properties; empty if it takes them.
std::string refusal_of(std::string_view lines);

inline bool mentions(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

/// A tree on 100 GiB and 100 vcores without a label, and as much again with label "gpu".
class TestTree : public QueueLoad {
 public:
  explicit TestTree(std::string_view lines);

  [[nodiscard]] QueueId id(std::string_view name) const;
  [[nodiscard]] const QueueConfig& queue(std::string_view name) const { return tree.queues()[id(name)]; }
  [[nodiscard]] const QueueShare& share(std::string_view name, PartitionId partition = kDefaultPartition) const {
    return queue(name).shares[partition];
  }
  void resize(const Resources& unlabelled);

  AppPlacement place(const Submission& submission);
  /// The path of the app's leaf, or the name of the cause of its refusal.
  std::string destination(const std::string& user, const std::string& queue = "default",
                          const std::string& app = "app");
  /// Applies `changes` over the running config. Returns the refusal, if there is one.
  std::string refresh(std::string_view changes);

  [[nodiscard]] int app_count(QueueId queue) const override;
  [[nodiscard]] std::optional<Millis> oldest_submission(QueueId leaf) const override;

  QueueTree tree;
  UserGroups groups;
  std::map<QueueId, Millis> busy_since;  ///< The leaves that have an app.
};

}  // namespace fairway::testing
