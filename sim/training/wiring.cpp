#include "sim/training/wiring.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace fairway {
namespace {

struct Framework {
  int port;
  std::vector<std::string> roles;
};

Framework framework_named(std::string_view name) {
  if (name == "pytorch") return {23456, {"master", "worker"}};
  // Kubeflow's TFJob may call its chief "master".
  if (name == "tensorflow") return {2222, {"ps", "worker", "chief", "evaluator", "master"}};
  if (name == "mpi") return {22, {"master", "launcher", "worker"}};
  return {GroupSettings{}.port, {}};
}

std::string host_of(const std::string& address) { return address.substr(0, address.rfind(':')); }
std::string port_of(const std::string& address) { return address.substr(address.rfind(':') + 1); }

}  // namespace

std::string task_host(std::string_view job, std::string_view group, int index) {
  return fmt::format("{0}-{1}-{2}.{0}", job, group, index);
}

Wiring::Wiring(TrainingJob job, const std::vector<OutsideGroup>& outside) : job_{std::move(job)} {
  Framework framework = framework_named(job_.framework);
  if (job_.port == 0) job_.port = framework.port;
  roles_ = std::move(framework.roles);

  std::vector<std::unique_ptr<ClusterResolver>> members;
  members.reserve(job_.groups.size() + outside.size());
  for (const TaskGroup& group : job_.groups) {
    members.push_back(resolve_group(std::make_shared<PlacedGroup>(group.tasks), {group.role, job_.port}));
  }
  for (const OutsideGroup& group : outside) members.push_back(resolve_group(group.instances, {group.role, job_.port}));
  cluster_ = resolve_union(std::move(members))->cluster_spec();
}

Environment Wiring::variables(std::size_t group, int index) const {
  const std::string& role = job_.groups[group].role;
  if (job_.framework == "pytorch") return pytorch(role, index_in_role(group, index));
  if (job_.framework == "tensorflow") return tensorflow(role, index_in_role(group, index));
  if (job_.framework == "mpi") return mpi(role);
  return {};
}

std::vector<int> Wiring::ports(std::size_t group) const {
  std::vector<int> ports = job_.groups[group].ports;
  const bool opens_port = job_.framework == "mpi" || (job_.framework == "pytorch" && count("master") > 0);
  if (opens_port && std::ranges::find(ports, job_.port) == ports.end()) ports.push_back(job_.port);
  return ports;
}

const std::string& Wiring::address(std::size_t group, int index) const {
  return cluster_.address(job_.groups[group].role, index_in_role(group, index));
}

std::vector<std::string> Wiring::gaps() const {
  if (job_.framework.empty()) return {"the app names no framework, so its tasks are not told about each other"};
  std::vector<std::string> gaps;
  for (const auto& job : cluster_.jobs()) {
    if (std::ranges::find(roles_, job.first) != roles_.end()) continue;
    gaps.push_back(fmt::format("{} is no role of {}, whose roles are {}: rename the stage or give it a `role`",
                               job.first, job_.framework, fmt::join(roles_, ", ")));
  }
  if (job_.framework == "pytorch" && count("master") == 0) {
    gaps.emplace_back("a pytorch job without a master stage gets no MASTER_ADDR, WORLD_SIZE or RANK");
  }
  if (job_.framework == "pytorch" && count("master") > 1) {
    gaps.emplace_back("every task of the master stage gets rank 0: give that stage a count of 1");
  }
  if (job_.framework == "mpi" && count("master") + count("launcher") == 0) {
    gaps.emplace_back("an mpi job without a master or launcher stage gets no MPI_HOST");
  }
  return gaps;
}

int Wiring::index_in_role(std::size_t group, int index) const {
  for (std::size_t earlier = 0; earlier < group; ++earlier) {
    if (job_.groups[earlier].role == job_.groups[group].role)
      index += static_cast<int>(job_.groups[earlier].tasks.size());
  }
  return index;
}

std::vector<std::string> Wiring::addresses(const std::string& role) const {
  std::vector<std::string> list(count(role));
  for (int index = 0; index < std::ssize(list); ++index) list[index] = cluster_.address(role, index);
  return list;
}

int Wiring::count(const std::string& role) const {
  const auto tasks = cluster_.jobs().find(role);
  return tasks == cluster_.jobs().end() ? 0 : static_cast<int>(tasks->second.size());
}

Environment Wiring::pytorch(const std::string& role, int index) const {
  if (count("master") == 0) return {};
  const std::string& master = cluster_.address("master", 0);
  Environment variables{{"MASTER_ADDR", host_of(master)},
                        {"MASTER_PORT", port_of(master)},
                        {"WORLD_SIZE", std::to_string(count("master") + count("worker"))}};
  if (role == "master") variables.emplace_back("RANK", "0");
  if (role == "worker") variables.emplace_back("RANK", std::to_string(index + 1));
  return variables;
}

Environment Wiring::tensorflow(const std::string& role, int index) const {
  const bool is_alone = cluster_.jobs().size() == 1 && count(role) == 1;
  if (is_alone || std::ranges::find(roles_, role) == roles_.end()) return {};
  nlohmann::ordered_json config;
  for (const std::string& each : roles_) {
    if (count(each) > 0) config["cluster"][each] = addresses(each);
  }
  config["task"] = {{"type", role}, {"index", index}};
  return {{"TF_CONFIG", config.dump()}};
}

Environment Wiring::mpi(const std::string& role) const {
  if (role != "master" && role != "launcher") return {};
  std::vector<std::string> hosts = addresses("worker");
  std::ranges::transform(hosts, hosts.begin(), host_of);
  return {{"MPI_HOST", fmt::format("{}", fmt::join(hosts, ","))}};
}

}  // namespace fairway
