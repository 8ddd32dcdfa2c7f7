#pragma once

// Remedies for any policy that reads Hadoop's queue tree.

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/cluster/remedy.h"

namespace fairway {

/// All that the queue tree alone can do. It serves as a policy's `remedies`.
std::vector<Remedy> queue_tree_remedies(const BlockedApp& blocked);
/// For an app that was rejected or has failed.
std::vector<Remedy> refusal_remedies(const BlockedApp& blocked);

/// A remedy of one strength.
Remedy only(Setting setting);
Remedy values_of(const std::string& key, std::initializer_list<double> values);
/// These properties of preemption, by their short names, with preemption switched on.
Setting preempting(const Setting& by_name);
/// Lets the queue use the label, and gives it all of the label where no sibling has any.
Setting grant_label(const ConfigView& config, std::string_view queue, const std::string& label);

/// The parts of `queue_tree_remedies`, for a policy to put among its own. Each is empty where it does not apply.
class QueueRemedies {
 public:
  explicit QueueRemedies(const BlockedApp& blocked);

  /// Of the nodes that the app waits for.
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] QueueSummary::Share share_of(std::string_view path) const;
  [[nodiscard]] bool has_rival_queue() const;
  /// The app's and the rival's queues just below the lowest one that they share; the leaf's own without a rival.
  [[nodiscard]] std::string own_branch() const { return branch_of(blocked_.queue, blocked_.rival_queue); }
  [[nodiscard]] std::string rival_branch() const { return branch_of(blocked_.rival_queue, blocked_.queue); }

  /// Of the queue whose limit binds, or else of the leaf.
  [[nodiscard]] Remedy higher_maximum() const;
  [[nodiscard]] Remedy more_capacity() const;
  [[nodiscard]] Remedy capped_rival() const;
  /// On, and then with all that keeps it from the rival's containers turned off.
  [[nodiscard]] Remedy preemption() const;
  [[nodiscard]] std::vector<Remedy> other_labels() const;

 private:
  static std::string branch_of(std::string_view leaf, std::string_view other);
  [[nodiscard]] Remedy higher_maximum_of(const std::string& queue) const;
  [[nodiscard]] Remedy more_weight(const std::string& queue) const;
  [[nodiscard]] Remedy more_percent(const std::string& queue) const;
  [[nodiscard]] std::string key_on_label(std::string_view queue, std::string_view name) const;
  [[nodiscard]] std::string spell(const Resources& amounts) const;

  const BlockedApp& blocked_;
  const ConfigView& config_;
  std::string label_;
};

}  // namespace fairway
