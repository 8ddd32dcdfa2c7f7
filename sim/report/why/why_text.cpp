#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "sim/analysis/causes/confirmation/liftings.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/shell_word.h"
#include "sim/report/render/section.h"
#include "sim/report/why/why_report.h"

namespace fairway {
namespace {

std::string describe_pending(const SubjectWaits& waits) {
  return describe_time(waits.is_endless() ? kForever : waits.waited_ms);
}

std::string describe_span(const WaitSubject& subject) {
  return (subject.from > 0 ? " from " + describe_time(subject.from) : "") +
         (subject.to < kForever ? " until " + describe_time(subject.to) : "");
}

std::string opening_for_app(const Diagnosis& diagnosis) {
  const SubjectWaits& waits = diagnosis.waits;
  const std::string who =
      fmt::format("{} ({}{})", diagnosis.subject.name, diagnosis.user, waits.queue.empty() ? "" : " in " + waits.queue);
  if (waits.apps == 0)
    return who + (diagnosis.predecessor ? " was never submitted." : " was not yet submitted when the run ended.");
  if (waits.is_refused()) return who + (waits.outcome == AppOutcome::kRejected ? " was rejected." : " failed.");
  if (waits.is_endless()) return who + " is pending for ever.";
  if (waits.waited_ms == 0) return who + " was never pending" + describe_span(diagnosis.subject) + ".";

  std::string ending;
  if (waits.outcome == AppOutcome::kKilled) ending = ", and was killed";
  if (waits.outcome == AppOutcome::kWaiting) ending = ", and had not started when the run ended";
  if (waits.tasks_lacking > 0)
    ending = fmt::format(", and still lacked {} when the run ended", count_of(waits.tasks_lacking, "task"));
  const std::string wait =
      waits.first_task == kForever
          ? ""
          : fmt::format(" Its wait for the first task was {}.", describe_time(waits.first_task - waits.submitted));
  return fmt::format("{} was pending for {}{}{}.{}", who, describe_time(waits.waited_ms),
                     describe_span(diagnosis.subject), ending, wait);
}

std::string opening_for_group(const Diagnosis& diagnosis) {
  const SubjectWaits& waits = diagnosis.waits;
  std::string text =
      fmt::format("The {} of {} {} {} pending for {} in all{}.", count_of(waits.apps, "app"),
                  name_of(diagnosis.subject.kind), diagnosis.subject.name, waits.apps == 1 ? "was" : "were",
                  describe_time(waits.waited_ms), describe_span(diagnosis.subject));
  if (waits.is_refused()) text += fmt::format(" Refused: {}.", describe_count(waits.refused));
  if (waits.is_endless()) text += fmt::format(" Pending for ever: {}.", describe_count(waits.endless));
  text += fmt::format("\nAt most {} ran at once.", count_of(waits.most_at_once, "app"));
  if (const auto& limit = waits.limit_on_the_next)
    text += fmt::format(" The next was held by {}: {}.", name_of(limit->cause), printable(limit->detail));
  return text;
}

void print_causes(std::ostream& out, const Diagnosis& diagnosis, const Workload& workload) {
  Table table{{{""}, {"", Table::kWords}, {"", Table::kWords}}};
  for (const WaitCause& cause : diagnosis.causes()) {
    const bool varies = cause.longest_ms < cause.ms && cause.cause != Cause::kHeartbeat;
    const std::string example =
        diagnosis.is_of_app() ? "" : fmt::format("for {}, ", workload.app(cause.app).submission.name);
    table.add_row({cause.is_refusal ? "refused" : describe_time(cause.is_endless ? kForever : cause.ms),
                   std::string{name_of(cause.cause)},
                   example + (varies ? fmt::format("at {}, ", describe_time(cause.at)) : "") + cause.detail});
  }
  if (table.empty()) return;
  out << '\n';
  write_text(out, table, "  ");
}

Section rivals_section(const SubjectWaits& waits, const Workload& workload) {
  if (waits.rivals.empty()) return {};
  Table table{{{""}, {"", Table::kNames}}};
  for (const Rival& rival : waits.rivals) {
    const Submission served = rival.app == kNoId ? Submission{} : workload.app(rival.app).submission;
    table.add_row({describe_time(rival.ms), rival.app == kNoId
                                                ? rival.queue + ", above its guarantee"
                                                : fmt::format("{} ({} in {})", served.name, served.user, rival.queue)});
  }
  return {.lead = "Who had the room meanwhile:", .table = std::move(table)};
}

Section lifted_section(const Diagnosis& diagnosis) {
  if (diagnosis.lifted.empty()) return {};
  std::vector<LiftedWait> shortest_first = diagnosis.lifted;
  std::ranges::stable_sort(shortest_first, {}, &LiftedWait::waited_ms);
  Table table{{{""}, {"", Table::kWords}, {"", Table::kWords}}};
  for (const LiftedWait& lifted : shortest_first) {
    table.add_row({describe_time(lifted.waited_ms), std::string{name_of(lifted.cause)},
                   std::string{describe_lifting(lifted.cause)}});
  }
  return {.lead = "How long it is pending in a rerun with one cause lifted:", .table = std::move(table)};
}

std::string describe_gain(const Diagnosis& diagnosis, const SubjectWaits& after) {
  const SubjectWaits& before = diagnosis.waits;
  if (diagnosis.blames_predecessors()) {
    return fmt::format("end {} -> {}", before.ended == kForever ? "never" : describe_time(before.ended),
                       describe_time(after.ended));
  }
  const std::string old_time = describe_pending(before);
  const std::string new_time = describe_pending(after);
  std::string text =
      old_time == new_time ? "pending still " + new_time : fmt::format("pending {} -> {}", old_time, new_time);
  if (after.refused < before.refused) {
    text = diagnosis.is_of_app() ? "accepted, and pending " + new_time
                                 : fmt::format("refused {} -> {}, {}", before.refused, after.refused, text);
  }
  if (after.tasks != before.tasks) text += fmt::format(", tasks run {} -> {}", before.tasks, after.tasks);
  if (!after.causes.empty() && after.causes.front().cause != Cause::kHeartbeat) {
    text += fmt::format(" (then mostly {})", name_of(after.causes.front().cause));
  }
  return text;
}

std::string describe_payer(const Payer& payer) {
  const std::string who = payer.app + (payer.queue.empty() ? "" : " in " + payer.queue);
  if (payer.is_refused) return who + " is refused";
  if (payer.never_starts) return who + " never starts";
  std::vector<std::string> losses;
  if (payer.never_finishes) losses.emplace_back("no longer finishes");
  if (payer.waited_ms > payer.waited_before_ms) {
    losses.push_back(
        fmt::format("is pending {} -> {}", describe_time(payer.waited_before_ms), describe_time(payer.waited_ms)));
  } else if (payer.later_end_ms > 0) {
    losses.push_back(fmt::format("ends {} later", describe_time(payer.later_end_ms)));
  }
  if (payer.more_preemptions > 0)
    losses.push_back(fmt::format("loses {} to preemption", count_of(payer.more_preemptions, "more container")));
  if (payer.more_lost_work_ms > 0)
    losses.push_back(fmt::format("must redo {} more work", describe_time(payer.more_lost_work_ms)));
  return fmt::format("{} {}", who, fmt::join(losses, " and "));
}

void print_fix(std::ostream& out, const Diagnosis& diagnosis, const Fix& fix) {
  out << "\n  " << describe_gain(diagnosis, fix.waits) << '\n';
  for (const auto& [key, value] : fix.setting)
    out << "    --set " << printable(shell_word(key) + "=" + shell_word(value)) << '\n';
  std::string payers;
  for (const Payer& payer : fix.payers) payers += (payers.empty() ? "" : "; ") + describe_payer(payer);
  if (const std::int64_t more = fix.payer_count - std::ssize(fix.payers); more > 0)
    payers += "; and " + count_of(more, "more app");
  out << "    who pays: " << (payers.empty() ? "no other app is worse off" : printable(payers)) << '\n';
}

}  // namespace

void print_diagnosis(std::ostream& out, const Diagnosis& diagnosis, const Workload& workload) {
  out << (diagnosis.is_of_app() ? printable(opening_for_app(diagnosis)) : printable_lines(opening_for_group(diagnosis)))
      << '\n';
  if (diagnosis.predecessor && !diagnosis.is_late) {
    out << printable(fmt::format("Before that it was held back for {}, since {}.",
                                 describe_time(diagnosis.predecessor->ms), diagnosis.predecessor->detail))
        << '\n';
  }
  print_causes(out, diagnosis, workload);
  write_text(out, rivals_section(diagnosis.waits, workload));
  write_text(out, lifted_section(diagnosis));
  if (diagnosis.reruns == 0) return;
  out << "\nTried " << count_of(static_cast<std::int64_t>(diagnosis.reruns), "change") << " to the config by rerunning"
      << (diagnosis.fixes.empty() ? ", and found no help.\n" : ". What helped, best first:\n");
  for (const Fix& fix : diagnosis.fixes) print_fix(out, diagnosis, fix);
}

}  // namespace fairway
