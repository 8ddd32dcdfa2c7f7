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
                      {"refused", payer.is_refused}});
  }
  return {{"set", fix.setting},       {"waited_ms", fix.waits.waited_ms}, {"endless", fix.waits.is_endless()},
          {"tasks", fix.waits.tasks}, {"payer_count", fix.payer_count},   {"payers", payers}};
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

std::string inquest_json(const Inquest& inquest) {
  const AppWaits& waits = inquest.waits;
  Json causes = Json::array();
  for (const WaitCause& cause : waits.causes) {
    causes.push_back({{"cause", name_of(cause.cause)},
                      {"ms", cause.ms},
                      {"queue", text_or_null(cause.limiting_queue.empty() ? waits.queue : cause.limiting_queue)},
                      {"detail", cause.detail},
                      {"at_ms", cause.at}});
  }
  Json fixes = Json::array();
  for (const Fix& fix : inquest.fixes) fixes.push_back(fix_json(fix));
  return json_text({{"format_version", kJsonFormatVersion},
                    {"app", inquest.app},
                    {"outcome", name_of(waits.outcome)},
                    {"waited_ms", waits.waited_ms},
                    {"endless", waits.is_endless()},
                    {"tasks", waits.tasks},
                    {"causes", causes},
                    {"fixes", fixes}});
}

std::string causes_json(const CauseTotals& totals) {
  Json queues = Json::array();
  for (const QueueCauses& queue : totals.by_queue()) queues.push_back(totals_json(queue));
  return json_text({{"sampled", !totals.saw_every_change()}, {"queues", queues}});
}

}  // namespace fairway
