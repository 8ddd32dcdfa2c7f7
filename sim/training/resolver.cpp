#include "sim/training/resolver.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

class GroupResolver final : public ClusterResolver {
 public:
  GroupResolver(std::shared_ptr<const InstanceGroup> group, const GroupSettings& settings)
      : ClusterResolver{{settings.job, settings.index, settings.protocol}},
        group_{std::move(group)},
        job_{settings.job},
        port_{settings.port} {}

  [[nodiscard]] ClusterSpec cluster_spec() const override {
    std::vector<std::string> addresses;
    for (const Instance& instance : group_->running()) {
      addresses.push_back(fmt::format("{}:{}", instance.host, instance.port.value_or(port_)));
    }
    if (!group_->is_in_task_order()) std::ranges::sort(addresses);
    ClusterSpec spec;
    for (std::string& address : addresses) spec.append(job_, std::move(address));
    return spec;
  }

  void set_job(std::string /*job*/) override {
    throw InputError{{}, fmt::format("the job name of an instance group is fixed, and this one's is {}", job_)};
  }

 private:
  std::shared_ptr<const InstanceGroup> group_;
  std::string job_;
  int port_;
};

class UnionResolver final : public ClusterResolver {
 public:
  UnionResolver(std::vector<std::unique_ptr<ClusterResolver>> members, const TaskRef& own)
      : ClusterResolver{own.or_else(members.front()->own_task())}, members_{std::move(members)} {}

  [[nodiscard]] ClusterSpec cluster_spec() const override {
    std::vector<ClusterSpec> specs;
    specs.reserve(members_.size());
    for (const auto& member : members_) specs.push_back(member->cluster_spec());
    const bool by_index = std::ranges::any_of(specs, &ClusterSpec::is_sparse);
    std::vector<ClusterSpec::Entry> joined;
    std::map<std::string, int> next_index;
    for (const ClusterSpec& spec : specs) {
      for (ClusterSpec::Entry& entry : spec.entries()) {
        if (!by_index) entry.index = next_index[entry.job]++;
        joined.push_back(std::move(entry));
      }
    }
    return ClusterSpec::from_entries(joined);
  }

  [[nodiscard]] std::string master(const TaskRef& wanted) const override {
    if (wanted.job && wanted.index) return ClusterResolver::master(wanted);
    return members_.front()->master({.protocol = wanted.protocol});
  }

 private:
  std::vector<std::unique_ptr<ClusterResolver>> members_;
};

template <class Value>
std::optional<Value> field(const nlohmann::json& object, const char* key) {
  if (!object.contains(key)) return {};
  return object[key].get<Value>();
}

class TfConfigResolver final : public ClusterResolver {
 public:
  explicit TfConfigResolver(const nlohmann::json& config)
      : ClusterResolver{task_of(config)},
        spec_{ClusterSpec::from_json(config.value("cluster", nlohmann::json::object()).dump())},
        session_master_{field<std::string>(config, "session_master")} {}

  [[nodiscard]] ClusterSpec cluster_spec() const override { return spec_; }

  [[nodiscard]] std::string master(const TaskRef& wanted) const override {
    if (session_master_) return *session_master_;
    return spec_.entries().size() <= 1 ? std::string{} : ClusterResolver::master(wanted);
  }

 private:
  static TaskRef task_of(const nlohmann::json& config) {
    const nlohmann::json task = config.value("task", nlohmann::json::object());
    return {field<std::string>(task, "type"), field<int>(task, "index"), field<std::string>(config, "rpc_layer")};
  }

  ClusterSpec spec_;
  std::optional<std::string> session_master_;
};

}  // namespace

TaskRef TaskRef::or_else(const TaskRef& fallback) const {
  return {job ? job : fallback.job, index ? index : fallback.index, protocol ? protocol : fallback.protocol};
}

std::string ClusterResolver::master(const TaskRef& wanted) const {
  const TaskRef task = wanted.or_else(own_);
  if (!task.job || !task.index) return {};
  const std::string address = cluster_spec().address(*task.job, *task.index);
  const std::string protocol = task.protocol.value_or("");
  return protocol.empty() ? address : protocol + "://" + address;
}

std::unique_ptr<ClusterResolver> resolve_group(std::shared_ptr<const InstanceGroup> group,
                                               const GroupSettings& settings) {
  return std::make_unique<GroupResolver>(std::move(group), settings);
}

std::unique_ptr<ClusterResolver> resolve_union(std::vector<std::unique_ptr<ClusterResolver>> members,
                                               const TaskRef& own) {
  if (members.empty()) throw InputError{{}, "a union of clusters needs at least one member"};
  return std::make_unique<UnionResolver>(std::move(members), own);
}

std::unique_ptr<ClusterResolver> resolve_tf_config(std::string_view tf_config) {
  try {
    return std::make_unique<TfConfigResolver>(nlohmann::json::parse(tf_config));
  } catch (const nlohmann::json::exception& error) {
    throw InputError{{"TF_CONFIG"}, error.what()};
  }
}

}  // namespace fairway
