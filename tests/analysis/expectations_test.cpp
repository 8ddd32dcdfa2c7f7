#include <doctest/doctest.h>

#include "tests/analysis/small_cluster.h"

namespace fairway::testing {
namespace {

Verdict verdict_of(const std::string& expectation, const std::string& apps = kTwoApps) {
  return evaluate_on_small_cluster(apps + "expect: [" + expectation + "]").verdicts.at(0);
}

std::string complaint_about(const std::string& expectation, const std::string& apps = kTwoApps) {
  try {
    verdict_of(expectation, apps);
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

TEST_CASE("each measure passes at its true value and fails beside it") {
  const std::pair<const char*, const char*> cases[] = {
      {"{queue: ml, wait-p95: {max: 6s}}", "{queue: ml, wait-p95: {max: 5999ms}}"},
      {"{user: ben, admission: {min: 6s}}", "{user: ben, admission: {min: 6001ms}}"},
      {"{pending-mean: 3s}", "{pending-p50: 3s}"},
      {"{app: first, end: 10s}", "{end: 10s}"},
      {"{user: ben, share: 37.5%}", "{user: ben, share: 37.4%}"},
      {"{utilisation: {vcores: 43.75%}}", "{queue: etl, utilisation: {vcores: 43.75%}}"},
      {"{app: second, usage: {vcores: 4}}", "{app: second, usage: {vcores: {max: 3}}}"},
      {"{queue: root.etl, at: 9999ms, usage: {memory: 8Gi}}", "{queue: root.etl, at: 10s, usage: {memory: 8Gi}}"},
      {"{queue: ml.train, at: 10s, share: 50%}", "{queue: ml.train, at: 1h, share: 50%}"},
      {"{preemptions: 0}", "{preemptions: {min: 1}}"},
      {"{outcome: finished}", "{app: first, outcome: killed}"},
      {"{outcome: {finished: 2}}", "{outcome: {failed: {min: 1}}}"},
  };
  for (const auto& pair : cases) {
    CAPTURE(std::string{pair.first});
    CHECK(verdict_of(pair.first).passed());
    CHECK_FALSE(verdict_of(pair.second).passed());
  }
}

TEST_CASE("a miss grows with the distance, and stays within 1") {
  CHECK(verdict_of("{wait: {max: 3s}}").miss == doctest::Approx(0.5));
  CHECK(verdict_of("{wait: {min: 8s}}").miss == doctest::Approx(0.25));
  CHECK(verdict_of("{wait: {max: 0s}}").miss == 1);
}

TEST_CASE("an app that fails at once meets no target for its wait or its end") {
  const std::string apps = "apps: [{name: huge, queue: etl, stages: [{memory: 64Gi, duration: 1s}]}]\n";
  CHECK(verdict_of("{outcome: failed}", apps).passed());
  CHECK(verdict_of("{queue: etl, wait: {max: 1h}}", apps).miss == doctest::Approx(1));
  CHECK_FALSE(verdict_of("{app: huge, end: {max: 1h}}", apps).passed());
}

TEST_CASE("an expectation that matches nothing is an error") {
  CHECK(complaint_about("{queue: trian, preemptions: 0}").find("did you mean 'train'") != std::string::npos);
  CHECK(complaint_about("{user: cho, wait: 0s}").find("no user 'cho'") != std::string::npos);
  CHECK(complaint_about("{app: secnd, wait: 0s}").find("second") != std::string::npos);
  CHECK(complaint_about("{queue: serve, wait: {max: 1s}}").find("matches nothing") != std::string::npos);
  CHECK(complaint_about("{queue: serve, outcome: finished}").find("has no apps") != std::string::npos);
  CHECK(complaint_about("{at: 1m, share: 0}", std::string{"until: 5s"} + kTwoApps).find("stops at 5s") !=
        std::string::npos);
}

}  // namespace
}  // namespace fairway::testing
