// T1 to T5 follow TensorFlow's TestCluster.

#include "sim/training/local_cluster.h"

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "scheduler/base/diagnostic.h"
#include "sim/training/server_cluster.h"

namespace fairway {
namespace {

using Names = std::vector<std::string>;
using Outcome = LocalResult::Outcome;

bool is_alive(pid_t id) { return kill(id, 0) == 0; }
bool has_children() { return waitpid(-1, nullptr, WNOHANG) >= 0; }

struct Servers {
  Servers(std::size_t count, int cpus, const std::string& gpus = "")
      : cluster{std::vector<ServerSpec>(count, {{.process = {.environment = {{"CUDA_VISIBLE_DEVICES", gpus}}}}, cpus}),
                listen(count)} {}

  std::vector<Listener> listen(std::size_t count) {
    std::vector<Listener> listeners;
    while (listeners.size() < count) ports.push_back(listeners.emplace_back(Listener::on_free_port()).port);
    return listeners;
  }

  std::vector<int> ports;
  ServerCluster cluster;
};

TEST_CASE("T1: a cluster lists its targets and devices, and cannot be copied") {
  static_assert(!std::is_copy_constructible_v<ServerCluster> && !std::is_copy_assignable_v<ServerCluster>);
  const Servers servers{1, 1, "2,5"};
  CHECK(servers.cluster.targets() == Names{"127.0.0.1:" + std::to_string(servers.ports[0])});
  CHECK(servers.cluster.devices() == std::vector<Names>{{"CPU:0", "GPU:2", "GPU:5"}});
}

TEST_CASE("the timeout stops a task while its output is not being read") {
  LocalCluster cluster{{{"t", {.command = {"sh", "-c", "echo $$; exec sleep 60"}}}}};
  bool has_outlived_reader = false;
  const LocalResult result = cluster.run(200, [&](const std::string&, bool, std::string_view line) {
    const pid_t task = std::stoi(std::string{line});
    for (int wait = 0; wait < 3000 && is_alive(task); ++wait) usleep(10'000);
    has_outlived_reader = is_alive(task);
  });
  CHECK(result.outcome == Outcome::kTimedOut);
  CHECK_FALSE(has_outlived_reader);
}

TEST_CASE("T2:  two processes have a CPU each and no GPU") {
  const Servers servers{2, ServerSpec{}.cpus};
  CHECK(std::ranges::count_if(servers.cluster.process_ids(), is_alive) == 2);
  CHECK(std::set(servers.cluster.targets().begin(), servers.cluster.targets().end()).size() == 2);
  CHECK(servers.cluster.devices() == std::vector<Names>(2, {"CPU:0"}));
}

TEST_CASE("T3: targets are in task order, and device counts are for each process") {
  const Servers servers{3, 2};
  for (std::size_t task = 0; task < 3; ++task) {
    CHECK(servers.cluster.targets().at(task) == "127.0.0.1:" + std::to_string(servers.ports[task]));
  }
  CHECK(servers.cluster.devices() == std::vector<Names>(3, {"CPU:0", "CPU:1"}));
}

TEST_CASE("T4: no task, or one that cannot start, gives no cluster") {
  CHECK_THROWS_AS(Servers(0, 1), InputError);
  const std::vector<LocalTask> tasks{{"a", {.command = {"sleep", "600"}}}, {"b", {.command = {"/no/such/program"}}}};
  CHECK_THROWS_WITH_AS(LocalCluster{tasks}, doctest::Contains{"cannot start /no/such/program"}, InputError);
  CHECK_FALSE(has_children());
}

TEST_CASE("T5: no process outlives its cluster") {
  const std::vector<pid_t> ids = Servers{3, 1}.cluster.process_ids();
  CHECK(ids.size() == 3);
  CHECK(std::ranges::none_of(ids, is_alive));
  CHECK_FALSE(has_children());
}

LocalTask script(const std::string& name, const std::string& text) { return {name, {.command = {"sh", "-c", text}}}; }

/// Leaves a process in a session of its own, and prints its id.
constexpr const char* kDaemon = "setsid sleep 600 & echo $!; ";

struct Transcript {
  Names lines;
  LocalCluster::Print print = [this](const std::string& task, bool is_error, std::string_view line) {
    lines.push_back(task + (is_error ? "!" : ":") + std::string{line});
  };

  void check_daemon_is_gone() const {
    REQUIRE(lines.size() == 1);
    CHECK_FALSE(is_alive(std::stoi(lines[0].substr(2))));
    CHECK_FALSE(has_children());
  }
};

TEST_CASE_FIXTURE(Transcript, "output comes by task and by line, and arguments stay as they are") {
  const LocalResult result =
      LocalCluster{{{"a", {.command = {"printf", "%s\\n%s", "$HOME; x", "no end"}}}, script("b", "echo oh >&2")}}.run(
          kForever, print);
  CHECK(result.outcome == Outcome::kFinished);
  std::ranges::sort(lines);
  CHECK(lines == Names{"a:$HOME; x", "a:no end", "b!oh"});
}

TEST_CASE_FIXTURE(Transcript, "a failure stops the other tasks and what the failed one left behind") {
  const LocalResult result =
      LocalCluster{{script("a", "exec sleep 600"), script("b", kDaemon + std::string{"exit 3"})}}.run(kForever, print);
  CHECK(result.outcome == Outcome::kFailed);
  CHECK(result.failed_task == 1);
  CHECK(result.exit_codes == std::vector<std::optional<int>>{std::nullopt, 3});
  check_daemon_is_gone();
}

TEST_CASE_FIXTURE(Transcript, "a time-out stops a task that ignores SIGTERM") {
  LocalCluster cluster{{script("a", "trap '' TERM; sleep 600")}};
  CHECK(cluster.run(200, print).outcome == Outcome::kTimedOut);
  CHECK_FALSE(has_children());
}

TEST_CASE_FIXTURE(Transcript, "Ctrl-C is delivered once every process is gone") {
  static volatile std::sig_atomic_t children_at_delivery = -1;
  const auto before =
      std::signal(SIGINT, [](int) { children_at_delivery = waitpid(-1, nullptr, WNOHANG) >= 0 ? 1 : 0; });
  const LocalResult result = LocalCluster{{script("a", kDaemon + std::string{"wait"})}}.run(
      kForever, [&](const std::string& task, bool is_error, std::string_view line) {
        print(task, is_error, line);
        std::raise(SIGINT);
      });
  std::signal(SIGINT, before);
  CHECK(result.outcome == Outcome::kInterrupted);
  CHECK(children_at_delivery == 0);
  check_daemon_is_gone();
}

}  // namespace
}  // namespace fairway
