#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/training/cluster_spec.h"
#include "sim/training/instance_group.h"

namespace fairway {

/// Names a task and how to reach it. Task 0 and an empty name are values like any other.
struct TaskRef {
  std::optional<std::string> job;
  std::optional<int> index;
  std::optional<std::string> protocol;

  /// With what is missing taken from `fallback`.
  [[nodiscard]] TaskRef or_else(const TaskRef& fallback) const;
};

/// Tells a task of a distributed job where the others are. Bad input throws `InputError`.
class ClusterResolver {
 public:
  virtual ~ClusterResolver() = default;

  [[nodiscard]] virtual ClusterSpec cluster_spec() const = 0;
  /// "protocol://address" of a task, by default this one. Empty without a job or an index.
  [[nodiscard]] virtual std::string master(const TaskRef& wanted) const;

  [[nodiscard]] const TaskRef& own_task() const { return own_; }
  virtual void set_job(std::string job) { own_.job = std::move(job); }
  void set_index(int index) { own_.index = index; }
  void set_protocol(std::string protocol) { own_.protocol = std::move(protocol); }

 protected:
  explicit ClusterResolver(TaskRef own) : own_{std::move(own)} {}

 private:
  TaskRef own_;
};

struct GroupSettings {
  std::string job = "worker";  ///< Fixed for the resolver's life.
  int port = 8470;
  int index = 0;
  std::string protocol = "grpc";
};

/// One job, made of the instances that `group` lists at the time of each call.
std::unique_ptr<ClusterResolver> resolve_group(std::shared_ptr<const InstanceGroup> group,
                                               const GroupSettings& settings);

/// Joins the jobs of one or more members, in their order. What `own` leaves out comes from the first.
std::unique_ptr<ClusterResolver> resolve_union(std::vector<std::unique_ptr<ClusterResolver>> members,
                                               const TaskRef& own = {});

/// What a value of `TF_CONFIG` says.
std::unique_ptr<ClusterResolver> resolve_tf_config(std::string_view tf_config);

}  // namespace fairway
