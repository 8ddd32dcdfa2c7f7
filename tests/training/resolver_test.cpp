// R1 to R9 are the cases of TensorFlow's GCEClusterResolverTest.

#include "sim/training/resolver.h"

#include <doctest/doctest.h>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

using Resolver = std::unique_ptr<ClusterResolver>;

Resolver from_listing(const std::string& text, const GroupSettings& settings = {}) {
  return resolve_group(std::make_shared<SavedListing>(text, "listing"), settings);
}

Resolver from_hosts(const std::vector<std::string>& hosts, const GroupSettings& settings = {}) {
  std::string pages;
  for (const std::string& host : hosts) {
    pages += R"({"items": [{"status": "RUNNING", "networkInterfaces": [{"networkIP": ")" + host + "\"}]}]}\n";
  }
  return from_listing(pages, settings);
}

Resolver one(const GroupSettings& settings = {}) { return from_hosts({"10.123.45.67"}, settings); }
Resolver three(const GroupSettings& settings = {}) {
  return from_hosts({"10.3.4.5", "10.1.2.3", "10.2.3.4"}, settings);
}

template <class... Members>
Resolver union_of(const TaskRef& own, Members... members) {
  std::vector<Resolver> list;
  (list.push_back(std::move(members)), ...);
  return resolve_union(std::move(list), own);
}

void check_spec(const Resolver& resolver, const std::string& expected) {
  const ClusterSpec spec = resolver->cluster_spec();
  CHECK(spec.json() == expected);
  CHECK(ClusterSpec{spec}.json() == expected);
  CHECK(ClusterSpec::from_entries(spec.entries()).json() == expected);
  CHECK(ClusterSpec::from_json(spec.json()) == spec);
}

TEST_CASE("R1: one instance is worker 0") { check_spec(one(), R"({"worker":["10.123.45.67:8470"]})"); }

TEST_CASE("R2: the master is the resolver's own task") { CHECK(one()->master({}) == "grpc://10.123.45.67:8470"); }

TEST_CASE("R3: arguments win") { CHECK(three()->master({"worker", 2, "test"}) == "test://10.3.4.5:8470"); }

TEST_CASE("R4: the task and the protocol can be set") {
  const Resolver resolver = three({.job = "testworker"});
  resolver->set_index(1);
  resolver->set_protocol("test");
  CHECK(resolver->own_task().job == "testworker");
  CHECK(resolver->own_task().index == 1);
  CHECK(resolver->own_task().protocol == "test");
  CHECK(resolver->master({}) == "test://10.2.3.4:8470");
}

TEST_CASE("R5: zero and empty are real values") {
  CHECK(three({.job = "", .index = 1})->master({"", 0}) == "grpc://10.1.2.3:8470");
}

TEST_CASE("R6: a job name and port of one's own") {
  check_spec(one({"custom", 2222}), R"({"custom":["10.123.45.67:2222"]})");
}

TEST_CASE("R7: instances are sorted") {
  check_spec(three(), R"({"worker":["10.1.2.3:8470","10.2.3.4:8470","10.3.4.5:8470"]})");
  check_spec(from_hosts({"10.0.0.2", "10.0.0.1", "10.0.0.10"}),
             R"({"worker":["10.0.0.10:8470","10.0.0.1:8470","10.0.0.2:8470"]})");
}

TEST_CASE("R8: a union joins lists in member order") {
  check_spec(union_of({}, three(), from_hosts({"10.4.5.6", "10.5.6.7", "10.6.7.8"}),
                      from_hosts({"10.100.1.2", "10.100.2.3"}, {"ps", 2222})),
             R"({"ps":["10.100.1.2:2222","10.100.2.3:2222"],"worker":["10.1.2.3:8470","10.2.3.4:8470","10.3.4.5:8470",)"
             R"("10.4.5.6:8470","10.5.6.7:8470","10.6.7.8:8470"]})");
}

TEST_CASE("R9: a group's job name is fixed") {
  CHECK_THROWS_AS(three({.job = "testworker"})->set_job("foobar"), InputError);
}

TEST_CASE("with a sparse member a union merges by index") {
  const auto sparse = [] { return resolve_tf_config(R"({"cluster": {"worker": {"2": "a:1"}}})"); };
  check_spec(union_of({}, sparse(), one()), R"({"worker":{"0":"10.123.45.67:8470","2":"a:1"}})");
  CHECK_THROWS_WITH((void)union_of({}, sparse(), three())->cluster_spec(), doctest::Contains{"task 2 twice"});
  CHECK_THROWS_AS(union_of({}), InputError);
}

TEST_CASE("a union falls back on its first member, but keeps a task 0 of its own") {
  const Resolver resolver = union_of({.index = 0}, three({.index = 1}), one());
  CHECK(resolver->own_task().index == 0);
  CHECK(resolver->master({}) == "grpc://10.2.3.4:8470");
  CHECK(resolver->master({"worker", 3}) == "grpc://10.123.45.67:8470");
  CHECK_THROWS_AS((void)resolver->master({"ps", 0}), InputError);
  CHECK_THROWS_AS((void)resolver->master({"worker", 4}), InputError);
}

TEST_CASE("TF_CONFIG names the master") {
  const std::string cluster = R"({"cluster": {"ps": ["p:1"], "worker": ["w:2"]})";
  const std::string task = R"(, "task": {"type": "ps", "index": 0})";
  CHECK(resolve_tf_config(cluster + task + "}")->master({}) == "p:1");
  CHECK(resolve_tf_config(cluster + task + R"(, "rpc_layer": "grpc"})")->master({}) == "grpc://p:1");
  CHECK(resolve_tf_config(cluster + task + R"(, "session_master": "s"})")->master({}) == "s");
  CHECK(resolve_tf_config(cluster + "}")->master({}).empty());
  CHECK(resolve_tf_config(R"({"cluster": {"ps": ["p:1"]})" + task + "}")->master({}).empty());
  CHECK_THROWS_AS(resolve_tf_config("{"), InputError);
}

TEST_CASE("gcloud's listings give their running instances") {
  const std::string names = R"({"worker":["vm-a:8470"]})";
  check_spec(from_listing(R"([{"instance": "zones/z/instances/vm-a", "status": "RUNNING"},
                              {"instance": "zones/z/instances/vm-b", "status": "TERMINATED"}])"),
             names);
  check_spec(from_listing("NAME  ZONE  STATUS\r\nvm-b  z  STOPPING\r\n\r\nvm-a  z  RUNNING\r\n"), names);
  check_spec(from_listing("NAME ZONE PREEMPTIBLE INTERNAL_IP EXTERNAL_IP STATUS\nvm-a z   10.0.0.7 192.0.2.1 RUNNING"),
             R"({"worker":["10.0.0.7:8470"]})");
  for (const char* bad : {"", "[1]", "[{", "[{}]", R"({"error": 1})"}) CHECK_THROWS_AS(from_listing(bad), InputError);
}

}  // namespace
}  // namespace fairway
