#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/check/config_folder.h"

namespace fairway::testing {
namespace {

using Lines = std::vector<std::string>;

const std::string kPreemption = "yarn.resourcemanager.monitor.capacity.preemption.";
const std::string kMonitors = "yarn.resourcemanager.scheduler.monitor.enable";
constexpr int kFirstAddedLine = 7;

/// A config with no findings, to which each test adds one mistake.
struct SoundConfig : ConfigFolder {
  Lines site{kMonitors + "=true"};
  std::string cluster = "count=10,memory=100Gi,vcores=10";

  Checked check(const Lines& added) const {
    Lines lines{"~root.queues=etl,adhoc", "~root.etl.capacity=75", "~root.adhoc.capacity=25", "~user-limit-factor=4",
                "~resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"};
    lines.insert(lines.end(), added.begin(), added.end());
    return run_check({write("capacity-scheduler.xml", hadoop_xml(lines)), write("yarn-site.xml", hadoop_xml(site)),
                      "--cluster", cluster, "--json", "--strict"});
  }

  nlohmann::json only_finding(const Lines& added, std::string_view kind) const {
    const Checked checked = check(added);
    INFO(checked.json().at("findings").dump(2), checked.err);
    CHECK(checked.exit_code == 1);
    CHECK(checked.json().at("findings").size() == 1);
    REQUIRE(checked.findings(kind).size() == 1);
    return checked.findings(kind).front();
  }
};

TEST_CASE_FIXTURE(SoundConfig, "a sound config passes --strict") { CHECK(check({}).exit_code == 0); }

TEST_CASE_FIXTURE(SoundConfig, "a misspelt key is found, with the key that was meant") {
  const std::vector<std::pair<std::string, std::string>> typed_and_meant{
      {"~root.etl.maximum-capactiy", "root.etl.maximum-capacity"},
      {"~root.etl.max-capacity", "root.etl.maximum-capacity"},
      {"~root.etl.disable-preemption", "root.etl.disable_preemption"},
      {"~root.etl.acessible-node-labels.gpu.capacity", "root.etl.accessible-node-labels.gpu.capacity"},
      {"~root.etl.leaf-queue-template.capacty", "root.etl.leaf-queue-template.capacity"},
      {"~etl.maximum-capacity", "capacity.root.etl.maximum-capacity"},
      {"~root.etl.node-locality-delay", "yarn.scheduler.capacity.node-locality-delay"},
      {"~maximum-aplications", "yarn.scheduler.capacity.maximum-applications"},
      {"~maximum-allocation-mb", "yarn.scheduler.maximum-allocation-mb"},
      {"yarn.schduler.capacity.root.etl.state", "yarn.scheduler.capacity.root.etl.state"},
      {"yarn.acl.enabled", "yarn.acl.enable?"},
      {kPreemption + "monitoring-interval", "preemption.monitoring_interval"}};
  for (const auto& [typed, meant] : typed_and_meant) {
    const nlohmann::json finding = only_finding({typed + "=80"}, "unknown-key");
    INFO(finding.dump());
    CHECK(mentions(finding["fix"], meant));
    CHECK(finding["file"] == path("capacity-scheduler.xml"));
    CHECK(finding["line"] == kFirstAddedLine);
  }
}

TEST_CASE_FIXTURE(SoundConfig, "one unknown name on many queues is one finding") {
  const auto finding =
      only_finding({"~root.etl.acl_administer_jobs=*", "~root.adhoc.acl_administer_jobs=*"}, "unknown-key");
  CHECK(finding["line"] == kFirstAddedLine);
}

TEST_CASE_FIXTURE(SoundConfig, "the findings about keys are given even when Hadoop would not start") {
  const Checked checked = check({"~root.etl.queues=a,b", "~root.etl.a.capacity=50", "~root.etl.b.capcity=50"});
  CHECK(checked.exit_code == 2);
  CHECK(checked.json()["refusal"].is_object());
  CHECK(checked.findings("unknown-key").size() == 1);
}

TEST_CASE_FIXTURE(SoundConfig, "a key is repeated within a file, and overridden across files") {
  const auto finding = only_finding({"~node-locality-delay=1", "~node-locality-delay=2"}, "repeated-key");
  CHECK(finding["line"] == kFirstAddedLine + 1);
  CHECK(mentions(finding["message"], R"("2" here wins over "1" at line 7)"));
  site.emplace_back("~node-locality-delay=3");
  CHECK(check({"~node-locality-delay=1"}).exit_code == 0);
}

TEST_CASE_FIXTURE(SoundConfig, "the keys of a queue that no list holds are one finding") {
  const auto finding = only_finding({"~root.adhok.state=STOPPED", "~root.adhok.x.capacity=5"}, "no-such-queue");
  CHECK(mentions(finding["fix"], "did you mean root.adhoc?"));
  CHECK(mentions(only_finding({"~root.gold.maximum-capacity=50"}, "no-such-queue")["fix"], "add gold"));
  CHECK(check({"~root.*.auto-queue-creation-v2.template.capacity=2w"}).exit_code == 0);
}

TEST_CASE_FIXTURE(SoundConfig, "values that Hadoop passes over are found") {
  CHECK(mentions(only_finding({"~root.etl.disable_preemption=yes"}, "ignored-value")["message"], "yes"));
  CHECK(mentions(only_finding({"~root.acl_submit_applications="}, "ignored-value")["message"], "everyone"));
  CHECK(mentions(only_finding({"~root.user-limit-factor=2"}, "ignored-value")["message"], "parent"));
  CHECK(mentions(only_finding({"~root.etl.acl_submit_applications=${team}"}, "ignored-value")["message"], "${team}"));
}

TEST_CASE_FIXTURE(SoundConfig,
                  "the monitor switch is found in capacity-scheduler.xml, unless yarn-site.xml has it too") {
  CHECK(check({kMonitors + "=true", kPreemption + "monitoring_interval=1000"}).exit_code == 0);
  site = {"yarn.scheduler.minimum-allocation-mb=1024"};
  CHECK(only_finding({kMonitors + "=true"}, "misplaced-key")["line"] == kFirstAddedLine);
}

TEST_CASE_FIXTURE(SoundConfig, "a guarantee of less than one GPU truncates to zero") {
  site.push_back(kPreemption + "total_preemption_per_round=1");
  cluster = "memory=100Gi,vcores=100,gpus=3";
  CHECK(mentions(only_finding({}, "zero-limit")["message"], "root.adhoc"));
  cluster = "memory=100Gi,vcores=100,gpus=4";
  CHECK(check({}).exit_code == 0);
}

TEST_CASE_FIXTURE(SoundConfig, "an app limit that truncates to zero is found") {
  CHECK(mentions(only_finding({"~maximum-applications=3"}, "zero-limit")["message"], "root.adhoc rejects every app"));
  CHECK(check({"~maximum-applications=4"}).exit_code == 0);
}

TEST_CASE_FIXTURE(SoundConfig, "a masters' fraction written as a percentage is found once") {
  CHECK(mentions(only_finding({"~maximum-am-resource-percent=20"}, "masters-unlimited")["fix"], "0.2"));
}

TEST_CASE_FIXTURE(SoundConfig, "a maximum that one user cannot reach is found, and the fix cures it") {
  const auto finding =
      only_finding({"~root.adhoc.maximum-capacity=60", "~root.adhoc.user-limit-factor=1"}, "unreachable-maximum");
  CHECK(mentions(finding["message"], "stops at 250 GiB"));
  CHECK(mentions(finding["fix"], "user-limit-factor to 2.4"));
  CHECK(check({"~root.adhoc.maximum-capacity=60", "~root.adhoc.user-limit-factor=2.4"}).exit_code == 0);
}

TEST_CASE_FIXTURE(SoundConfig, "a guarantee needs preemption only if others may borrow it") {
  site = {kMonitors + "=false"};
  CHECK(only_finding({}, "unbacked-guarantee")["file"] == path("yarn-site.xml"));
  CHECK(check({"~root.etl.maximum-capacity=75", "~root.adhoc.maximum-capacity=25"}).exit_code == 0);
  site = {kMonitors + "=true", kPreemption + "observe_only=true"};
  CHECK(mentions(only_finding({}, "unbacked-guarantee")["message"], "observes"));
}

TEST_CASE_FIXTURE(SoundConfig, "a borrower that is exempt from preemption is found") {
  CHECK(only_finding({"~root.adhoc.disable_preemption=true"}, "unbacked-guarantee")["line"] == kFirstAddedLine);
  CHECK(check({"~root.adhoc.disable_preemption=true", "~root.adhoc.maximum-capacity=25"}).exit_code == 0);
}

TEST_CASE_FIXTURE(SoundConfig, "balancing that waits longer than victims are remembered is found") {
  const auto finding =
      only_finding({kPreemption + "preemption-to-balance-queue-after-satisfied.enabled=true"}, "timid-preemption");
  CHECK(mentions(finding["fix"], "15000"));
}

TEST_CASE_FIXTURE(ConfigFolder, "an amount of an undeclared resource is found") {
  const std::string file = write("queues.xml", hadoop_xml({"~root.queues=a", "~root.a.capacity=[memory=8Gi,gpu=1]"}));
  const auto findings = run_check({file, "--json"}).findings("ignored-resource");
  REQUIRE(findings.size() == 1);
  CHECK(mentions(findings[0]["fix"], "yarn.io/gpu"));
}

TEST_CASE_FIXTURE(ConfigFolder, "vcores that the calculator ignores are found when an app asks for them") {
  const auto findings = [&](const std::string& vcores) {
    return run_check({"--json", write("s.yaml",
                                      "cluster: {nodes: [{memory: 8Gi, vcores: 8}]}\nscheduler: {calculator: memory}\n"
                                      "apps: [{name: a, stages: [{duration: 1s, vcores: " +
                                          vcores + "}]}]")})
        .findings("ignored-resource");
  };
  CHECK(findings("1").empty());
  REQUIRE(findings("4").size() == 1);
  CHECK(findings("4")[0]["line"] == 2);
}

}  // namespace
}  // namespace fairway::testing
