// P1 to P6 are the cases of Volcano's TestPytorch.

#include "sim/training/wiring.h"

#include <doctest/doctest.h>

namespace fairway {
namespace {

using Ports = std::vector<int>;

TaskGroup group(const std::string& job, const std::string& role, int replicas, Ports ports = {}) {
  TaskGroup group{role, {}, std::move(ports)};
  for (int index = 0; index < replicas; ++index) group.tasks.push_back({task_host(job, role, index)});
  return group;
}

Wiring pytorch(int workers, const Ports& ports) {
  return Wiring{
      {"pytorch", 0, {group("test-pytorch", "master", 1, ports), group("test-pytorch", "worker", workers, ports)}}};
}

Environment expected(const char* world_size, const char* rank) {
  return {{"MASTER_ADDR", "test-pytorch-master-0.test-pytorch"},
          {"MASTER_PORT", "23456"},
          {"WORLD_SIZE", world_size},
          {"RANK", rank}};
}

TEST_CASE("P1: without a master, pytorch changes nothing") {
  const Wiring wiring{{"pytorch", 0, {group("test-pytorch", "worker", 1)}}};
  CHECK(wiring.variables(0, 0).empty());
  CHECK(wiring.ports(0).empty());
  CHECK(wiring.gaps().size() == 1);
}

TEST_CASE("P2: the master is rank 0 and gains the port") {
  CHECK(pytorch(1, {}).variables(0, 0) == expected("2", "0"));
  CHECK(pytorch(1, {}).ports(0) == Ports{23456});
  CHECK(pytorch(1, {}).gaps().empty());
}

TEST_CASE("P3: a port that is there is not added again") {
  CHECK(pytorch(1, {23456}).variables(0, 0) == expected("2", "0"));
  CHECK(pytorch(1, {23456}).ports(0) == Ports{23456});
}

TEST_CASE("P4, P5, P6: workers rank after the master, and another port is no master port") {
  const Wiring wiring = pytorch(2, {123});
  CHECK(wiring.variables(0, 0) == expected("3", "0"));
  CHECK(wiring.variables(1, 0) == expected("3", "1"));
  CHECK(wiring.variables(1, 1) == expected("3", "2"));
  CHECK(wiring.ports(0) == Ports{123, 23456});
  CHECK(wiring.ports(1) == Ports{123, 23456});
}

TEST_CASE("a pytorch task of another role has no rank and is no part of the world") {
  const Wiring wiring{{"pytorch", 29500, {group("j", "master", 1), group("j", "logger", 2)}}};
  CHECK(wiring.variables(1, 0) ==
        Environment{{"MASTER_ADDR", "j-master-0.j"}, {"MASTER_PORT", "29500"}, {"WORLD_SIZE", "1"}});
}

TEST_CASE("TF_CONFIG lists the roles in Volcano's order, unless the task is alone") {
  const Wiring wiring{{"tensorflow", 0, {group("j", "worker", 2), group("j", "ps", 1)}}};
  CHECK(wiring.variables(0, 1) ==
        Environment{{"TF_CONFIG",
                     R"({"cluster":{"ps":["j-ps-0.j:2222"],"worker":["j-worker-0.j:2222","j-worker-1.j:2222"]},)"
                     R"("task":{"type":"worker","index":1}})"}});
  CHECK(Wiring{{"tensorflow", 0, {group("j", "worker", 1)}}}.variables(0, 0).empty());
}

TEST_CASE("a placed stage keeps its task order past ten tasks, and stages of one role count on") {
  const Wiring wiring{{"tensorflow", 0, {group("a", "worker", 12), group("b", "worker", 1)}}};
  CHECK(wiring.address(0, 2) == "a-worker-2.a:2222");
  CHECK(wiring.variables(1, 0).at(0).second.ends_with(R"("index":12}})"));
}

TEST_CASE("only the mpi master is told the workers' hosts") {
  const Wiring wiring{{"mpi", 0, {group("j", "master", 1), group("j", "worker", 2)}}};
  CHECK(wiring.variables(0, 0) == Environment{{"MPI_HOST", "j-worker-0.j,j-worker-1.j"}});
  CHECK(wiring.variables(1, 0).empty());
  CHECK(wiring.ports(1) == Ports{22});
}

}  // namespace
}  // namespace fairway
