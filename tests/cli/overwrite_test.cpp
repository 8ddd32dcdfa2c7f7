#include <doctest/doctest.h>

#include <map>
#include <sstream>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using Words = std::vector<std::string>;

/// Every kind of file that a scenario leads to.
const std::map<std::string, std::string>& scenario_inputs() {
  static const std::map<std::string, std::string> inputs{
      {"s.yaml",
       "include: [part.yaml]\nscheduler: {config: [queues.xml]}\napps: apps.csv\nexpect: [{app: x, end: {max: 1h}}]\n"},
      {"part.yaml", "cluster: {nodes: [{name: w, count: 2, memory: 8Gi, vcores: 8, gpus: 2, gpu-links: links.txt}]}\n"},
      {"links.txt", "\tGPU0\tGPU1\nGPU0\tX\tNV2\nGPU1\tNV2\tX\n"},
      {"apps.csv", "app,queue,duration\nx,a,60\n"},
      {"queues.xml", R"(<configuration xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="more.xml"/>
<property><name>yarn.scheduler.capacity.root.queues</name><value>a</value></property>
<property><name>yarn.scheduler.capacity.resource-calculator</name>
<value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value></property></configuration>)"},
      {"more.xml",
       "<configuration><property><name>yarn.scheduler.capacity.root.a.capacity</name><value>100</value></property></"
       "configuration>"}};
  return inputs;
}

/// The flags of a command's help that say that they write a file.
Words flags_that_write(const std::string& command) {
  Words flags;
  std::istringstream help{invoke_fairway({command, "--help"}).out};
  for (std::string line; std::getline(help, line);) {
    std::string flag;
    std::string value;
    std::istringstream{line} >> flag >> value;
    const bool writes = line.find("Write") != std::string::npos || line.find("to write") != std::string::npos;
    if (value == "FILE" && (writes || flag == "--results")) flags.push_back(flag.substr(flag.find("--")));
  }
  return flags;
}

void check_outputs_spare(Sandbox& box, const Words& command, const std::map<std::string, std::string>& inputs) {
  const Words flags = flags_that_write(command.front());
  CHECK_FALSE(flags.empty());
  for (const std::string& flag : flags) {
    const auto write_to = [&](const std::string& name) {
      Words arguments = command;
      arguments.insert(arguments.end(), {flag, box.path(name)});
      return invoke_fairway(arguments);
    };
    INFO(command.front(), " ", flag);
    CHECK(write_to("new" + flag + command.front()).code == 0);
    for (const auto& input : inputs) {
      INFO("onto ", input.first);
      CHECK(write_to("./" + input.first).code == 2);
      REQUIRE(box.read(input.first) == input.second);
    }
  }
}

TEST_CASE("no output of any command replaces any kind of input") {
  Sandbox box;
  for (const auto& [name, text] : scenario_inputs()) box.write(name, text);
  const std::string file = box.path("s.yaml");
  for (const Words& command : {Words{"run", file},
                               {"check", file},
                               {"diff", file, "--set", "a.user-limit-factor=2"},
                               {"sweep", file, "--vary", "nodes=1,2"},
                               {"tune", file, "--budget", "2", "--checks", "0"},
                               {"export", file, "--set", "a.user-limit-factor=2"}}) {
    check_outputs_spare(box, command, scenario_inputs());
  }

  std::map<std::string, std::string> records{{"queues.xml", box.read("queues.xml")},
                                             {"more.xml", box.read("more.xml")}};
  check_outputs_spare(box, {"generate", box.path("queues.xml"), "--span", "1m"}, records);
  records["jobs.swf"] = "; MaxProcs: 4\n1 0 0 60 2 -1 -1 2 60 -1 1 1 1 1 1 1 -1 -1\n";
  check_outputs_spare(box, {"import", box.path("queues.xml"), box.write("jobs.swf", records["jobs.swf"])}, records);
}

}  // namespace
}  // namespace fairway::testing
