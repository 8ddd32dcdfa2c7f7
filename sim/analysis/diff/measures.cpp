#include "sim/analysis/diff/measures.h"

namespace fairway {
namespace {

using Unit = DiffMeasure::Unit;

constexpr DiffMeasure kOfGroup[] = {
    {"wait-mean"},
    {"wait-p50", Unit::kTime, true},
    {"wait-p95", Unit::kTime, true},
    {"wait-max"},
    {"admission-mean"},
    {"admission-p50"},
    {"admission-p95"},
    {"admission-max"},
    {"pending-mean", Unit::kTime, true},
    {"pending-p50"},
    {"pending-p95"},
    {"pending-max"},
    {"run-time-mean", Unit::kTime, true},
    {"run-time-p50"},
    {"run-time-p95"},
    {"run-time-max"},
    {"end", Unit::kTime, true},
    {"share", Unit::kFraction},
    {"preemptions", Unit::kCount, true},
    {"lost-work"},
    {"unfinished", Unit::kCount, true},
    {"deadlines-missed", Unit::kCount, true},
};
constexpr DiffMeasure kOfApp[] = {
    {"wait", Unit::kTime, true}, {"pending"}, {"run-time"}, {"end", Unit::kTime, true}, {"preemptions", Unit::kCount},
};

double real(std::int64_t value) { return static_cast<double>(value); }

}  // namespace

std::string_view name_of(SubjectKind kind) {
  if (kind == SubjectKind::kCluster) return "cluster";
  return kind == SubjectKind::kQueue ? "queue" : "app";
}

std::span<const DiffMeasure> measures_of(SubjectKind kind) {
  if (kind == SubjectKind::kApp) return kOfApp;
  return kOfGroup;
}

std::vector<double> measure_group(const GroupMetrics& group) {
  std::vector<double> values;
  for (const Distribution& times : {group.wait, group.admission, group.pending, group.run_time}) {
    for (const Millis time : {times.mean, times.p50, times.p95, times.max}) {
      values.push_back(times.count > 0 ? real(time) : NAN);
    }
  }
  // The share has the six places of a saved run, which must equal the run that it was saved from.
  values.insert(values.end(), {group.apps > 0 ? real(group.end) : NAN, std::round(group.use.dominant_share * 1e6) / 1e6,
                               real(group.preempted.containers), real(group.preempted.work_ms),
                               real(group.apps - group.count(AppOutcome::kFinished)), real(group.deadlines_missed)});
  return values;
}

std::vector<double> measure_app(const AppMetrics& app) {
  return {app.was_submitted() ? real(app.wait()) : NAN, app.was_submitted() ? real(app.pending) : NAN,
          real(app.run_time()), real(app.done()), real(app.preemptions)};
}

}  // namespace fairway
