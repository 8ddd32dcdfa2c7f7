#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fairway {

struct Instance {
  std::string host;
  std::optional<int> port;  ///< Its own, where instances share a host.
};

class InstanceGroup {
 public:
  virtual ~InstanceGroup() = default;
  [[nodiscard]] virtual std::vector<Instance> running() const = 0;
  /// False for a cloud's listing, which comes in any order and is sorted as text, as TensorFlow does.
  [[nodiscard]] virtual bool is_in_task_order() const = 0;
};

/// The tasks of a placed stage.
class PlacedGroup final : public InstanceGroup {
 public:
  explicit PlacedGroup(std::vector<Instance> tasks) : tasks_{std::move(tasks)} {}
  [[nodiscard]] std::vector<Instance> running() const override { return tasks_; }
  [[nodiscard]] bool is_in_task_order() const override { return true; }

 private:
  std::vector<Instance> tasks_;
};

/// A saved reply of `gcloud compute instance-groups list-instances` or `gcloud compute instances list`, as a table or
/// as JSON, with any further pages after it. An instance is known by its first address or, without one, by its name.
class SavedListing final : public InstanceGroup {
 public:
  /// `file` names the text in messages. Throws `InputError`.
  SavedListing(std::string_view text, const std::string& file);
  [[nodiscard]] std::vector<Instance> running() const override { return running_; }
  [[nodiscard]] bool is_in_task_order() const override { return false; }

 private:
  std::vector<Instance> running_;
};

}  // namespace fairway
