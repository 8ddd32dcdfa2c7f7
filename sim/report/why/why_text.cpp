#include <fmt/format.h>

#include <ostream>

#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/shell_word.h"
#include "sim/report/render/table.h"
#include "sim/report/why/why_report.h"

namespace fairway {
namespace {

std::string describe_wait(const AppWaits& waits) {
  if (waits.is_refused()) return "refused";
  return describe_time(waits.is_endless() ? kForever : waits.waited_ms);
}

std::string opening_line(const Inquest& inquest) {
  const AppWaits& waits = inquest.waits;
  const std::string who =
      fmt::format("{} ({}{})", inquest.app, inquest.user, waits.queue.empty() ? "" : " in " + waits.queue);
  if (!waits.was_submitted)
    return who + " was never submitted: the run ended first, or an app that it comes after did not finish.";
  if (waits.is_refused()) return who + (waits.outcome == AppOutcome::kRejected ? " was rejected." : " failed.");
  if (waits.is_endless()) return who + " waits for ever.";
  if (waits.waited_ms == 0) return who + " did not wait.";
  std::string ending;
  if (waits.outcome == AppOutcome::kKilled) ending = ", and was killed";
  if (waits.outcome == AppOutcome::kWaiting) ending = ", and had not started when the run ended";
  if (waits.tasks_lacking > 0) {
    ending = fmt::format(", and still lacked {} when the run ended", count_of(waits.tasks_lacking, "task"));
  }
  return fmt::format("{} waited {}{}.", who, describe_time(waits.waited_ms), ending);
}

void print_app_causes(std::ostream& out, const AppWaits& waits) {
  Table table{{{""}, {"", Table::kWords}, {"", Table::kWords}}};
  for (const WaitCause& cause : waits.causes) {
    const bool varies = cause.longest_ms < cause.ms && cause.cause != Cause::kHeartbeat;
    table.add_row({cause.is_refusal ? "refused" : describe_time(cause.is_endless ? kForever : cause.ms),
                   std::string{name_of(cause.cause)},
                   (varies ? fmt::format("at {}, ", describe_time(cause.at)) : "") + cause.detail});
  }
  out << '\n';
  write_text(out, table, "  ");
}

std::string describe_gain(const AppWaits& before, const AppWaits& after) {
  const std::string old_wait = describe_wait(before);
  const std::string new_wait = describe_wait(after);
  std::string text = fmt::format("wait {} -> {}", old_wait, new_wait);
  if (before.is_refused()) text = "accepted, and waits " + new_wait;
  if (old_wait == new_wait) text = "wait still " + new_wait;
  if (after.tasks != before.tasks) text += fmt::format(", tasks run {} -> {}", before.tasks, after.tasks);
  if (!after.causes.empty() && after.causes.front().cause != Cause::kHeartbeat) {
    text += fmt::format(" (then mostly {})", name_of(after.causes.front().cause));
  }
  return text;
}

std::string describe_payer(const Payer& payer) {
  std::string text = payer.app + (payer.queue.empty() ? "" : " in " + payer.queue);
  if (payer.is_refused) return text + " is refused";
  const bool waits_longer = payer.waited_ms > payer.waited_before_ms;
  if (waits_longer) {
    text += fmt::format(" waits {} -> {}", describe_time(payer.waited_before_ms), describe_time(payer.waited_ms));
  }
  if (payer.more_preemptions > 0) {
    text += fmt::format("{} loses {} to preemption", waits_longer ? " and" : "",
                        count_of(payer.more_preemptions, "more container"));
  }
  return text;
}

void print_fix(std::ostream& out, const AppWaits& before, const Fix& fix) {
  out << "\n  " << describe_gain(before, fix.waits) << '\n';
  for (const auto& [key, value] : fix.setting) {
    out << "    --set " << printable(shell_word(key) + "=" + shell_word(value)) << '\n';
  }
  std::string payers;
  for (const Payer& payer : fix.payers) payers += (payers.empty() ? "" : "; ") + describe_payer(payer);
  if (const std::int64_t more = fix.payer_count - std::ssize(fix.payers); more > 0) {
    payers += "; and " + count_of(more, "more app");
  }
  out << "    who pays: " << (payers.empty() ? "no other app waits longer" : printable(payers)) << '\n';
}

}  // namespace

void print_inquest(std::ostream& out, const Inquest& inquest) {
  out << printable(opening_line(inquest)) << '\n';
  if (inquest.waits.causes.empty()) return;
  print_app_causes(out, inquest.waits);
  if (inquest.reruns == 0) return;
  const std::string tried = count_of(static_cast<std::int64_t>(inquest.reruns), "change");
  if (inquest.fixes.empty()) {
    out << "\nTried " << tried << " to the config by rerunning, and found no help.\n";
    return;
  }
  out << "\nTried " << tried << " to the config by rerunning. What helped, best first:\n";
  for (const Fix& fix : inquest.fixes) print_fix(out, inquest.waits, fix);
}

}  // namespace fairway
