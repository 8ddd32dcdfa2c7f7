#include <nlohmann/json.hpp>

#include "sim/report/run/causes_report.h"
#include "sim/report/run/run_json.h"
#include "sim/report/why/why_report.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

Json text_or_null(const std::string& text) { return text.empty() ? Json{} : Json(text); }
Json time_or_null(Millis time) { return time >= kForever ? Json{} : Json(time); }

Json fix_json(const Fix& fix) {
  Json payers = Json::array();
  for (const Payer& payer : fix.payers) {
    payers.push_back({{"app", payer.app},
                      {"queue", text_or_null(payer.queue)},
                      {"waited_before_ms", time_or_null(payer.waited_before_ms)},
                      {"waited_ms", time_or_null(payer.waited_ms)},
                      {"more_preemptions", payer.more_preemptions},
                      {"more_lost_work_ms", payer.more_lost_work_ms},
                      {"later_end_ms", payer.later_end_ms},
                      {"never_starts", payer.never_starts},
                      {"never_finishes", payer.never_finishes},
                      {"refused", payer.is_refused}});
  }
  return {{"set", fix.setting},       {"waited_ms", fix.waits.waited_ms},        {"endless", fix.waits.is_endless()},
          {"tasks", fix.waits.tasks}, {"end_ms", time_or_null(fix.waits.ended)}, {"payer_count", fix.payer_count},
          {"payers", payers}};
}

Json totals_json(const QueueCauses& queue) {
  Json causes = Json::array();
  for (const CauseTotal& total : queue.causes) {
    causes.push_back({{"cause", name_of(total.cause)},
                      {"ms", total.ms},
                      {"apps", total.apps},
                      {"refused", total.refused},
                      {"endless", total.endless}});
  }
  return {{"queue", text_or_null(queue.queue)}, {"pending_ms", queue.pending_ms}, {"causes", causes}};
}

}  // namespace

std::string diagnosis_json(const Diagnosis& diagnosis, const Workload& workload) {
  const SubjectWaits& waits = diagnosis.waits;
  Json json{{"format_version", kJsonFormatVersion}, {name_of(diagnosis.subject.kind), diagnosis.subject.name}};
  if (diagnosis.is_of_app()) {
    json["outcome"] = name_of(waits.outcome);
    json["predecessor_ms"] = diagnosis.predecessor ? diagnosis.predecessor->ms : 0;
  } else {
    json["apps"] = waits.apps;
    json["most_at_once"] = waits.most_at_once;
    const std::optional<Reason>& limit = waits.limit_on_the_next;
    json["limit_on_the_next"] = limit ? Json{{"cause", name_of(limit->cause)}, {"detail", limit->detail}} : Json{};
  }
  json["waited_ms"] = waits.waited_ms;
  json["endless"] = waits.is_endless();
  json["tasks"] = waits.tasks;

  json["causes"] = Json::array();
  for (const WaitCause& cause : diagnosis.causes()) {
    json["causes"].push_back(
        {{"cause", name_of(cause.cause)},
         {"ms", cause.ms},
         {"queue", text_or_null(cause.limiting_queue.empty() ? cause.queue : cause.limiting_queue)},
         {"detail", cause.detail},
         {"at_ms", cause.at}});
  }
  json["lifted"] = Json::array();
  for (const LiftedWait& lifted : diagnosis.lifted)
    json["lifted"].push_back({{"cause", name_of(lifted.cause)}, {"waited_ms", lifted.waited_ms}});
  json["served_instead"] = Json::array();
  for (const Rival& rival : waits.rivals) {
    const Submission served = rival.app == kNoId ? Submission{.user = ""} : workload.app(rival.app).submission;
    json["served_instead"].push_back({{"app", text_or_null(served.name)},
                                      {"user", text_or_null(served.user)},
                                      {"queue", rival.queue},
                                      {"ms", rival.ms}});
  }
  json["fixes"] = Json::array();
  for (const Fix& fix : diagnosis.fixes) json["fixes"].push_back(fix_json(fix));
  return json_text(json);
}

std::string causes_json(const CauseTotals& totals) {
  Json queues = Json::array();
  for (const QueueCauses& queue : totals.by_queue()) queues.push_back(totals_json(queue));
  return json_text({{"sampled", !totals.saw_every_change()}, {"queues", queues}});
}

}  // namespace fairway
