#include "sim/analysis/diff/gate.h"

#include <algorithm>

#include "scheduler/base/diagnostic.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/io/text/quantities.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr const char* kExample = "Write it as 'root.etl wait-p95 +10%', with the quotes.";

std::vector<std::string> measure_keys(SubjectKind kind) {
  std::vector<std::string> keys;
  for (const DiffMeasure& measure : measures_of(kind)) keys.emplace_back(measure.key);
  return keys;
}

std::optional<double> parse_amount(std::string_view text, DiffMeasure::Unit unit) {
  constexpr std::int64_t kScale = 1'000'000;
  const bool is_time = unit == DiffMeasure::Unit::kTime;
  const std::optional<std::int64_t> amount = is_time ? parse_time(text) : parse_scaled(text, kScale);
  if (!amount || *amount >= kForever) return {};
  return static_cast<double>(*amount) / (is_time ? 1 : kScale);
}

}  // namespace

Gate::Gate(std::string text) : text_{std::move(text)} {
  std::vector<std::string> words = split_list(text_, " \t");
  std::vector<std::string> limits;
  for (; !words.empty() && words.back().find_first_of("+-") == 0; words.pop_back()) limits.push_back(words.back());
  if (limits.empty()) refuse("it does not end in a limit with a sign, such as +10% or +2m", kExample);
  if (words.size() < 2) refuse("it needs a queue, an app or 'cluster', and then a measure", kExample);
  measure_ = lower_case(words.back());
  words.pop_back();
  read_subject(std::move(words));

  // Each measure of an app is one of a queue too.
  const SubjectKind kind = kind_.value_or(SubjectKind::kQueue);
  const std::optional<std::size_t> measure = measure_in(kind);
  if (!measure) {
    std::string known;
    for (const std::string& key : measure_keys(kind)) known += (known.empty() ? "The measures are " : ", ") + key;
    refuse("there is no measure " + quote(measure_), known + ".");
  }
  for (const std::string& limit : limits) read_limit(limit, measures_of(kind)[*measure]);
}

void Gate::read_subject(std::vector<std::string> words) {
  if (words.size() == 1 && words.front() == "cluster") kind_ = SubjectKind::kCluster;
  if (words.size() > 1 && (words.front() == "queue" || words.front() == "app")) {
    kind_ = words.front() == "app" ? SubjectKind::kApp : SubjectKind::kQueue;
    words.erase(words.begin());
  }
  for (const std::string& word : words) name_.append(name_.empty() ? "" : " ").append(word);
}

void Gate::read_limit(const std::string& word, const DiffMeasure& measure) {
  const int direction = word.front() == '+' ? 1 : -1;
  if (direction == -direction_) refuse("its limits have different signs", "Give --fail-on once for each direction.");
  direction_ = direction;
  const bool is_relative = word.ends_with('%');
  const std::optional<double> amount = is_relative
                                           ? parse_amount(word.substr(1, word.size() - 2), DiffMeasure::Unit::kCount)
                                           : parse_amount(word.substr(1), measure.unit);
  if (!amount) refuse(quote(word) + " is not a limit on " + measure_, kExample);
  limits_.push_back({is_relative ? *amount / 100 : *amount, is_relative});
}

std::optional<std::size_t> Gate::measure_in(SubjectKind kind) const {
  const std::vector<std::string> keys = measure_keys(kind);
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (keys[index] == measure_ || keys[index] == measure_ + "-max") return index;
  }
  return {};
}

std::vector<std::size_t> Gate::named(SubjectKind kind, const std::vector<SubjectChange>& subjects) const {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const SubjectChange& subject = subjects[index];
    const bool is_named = kind == SubjectKind::kQueue ? names_queue(name_, subject.name) : name_ == subject.name;
    if (subject.kind == kind && (is_named || name_ == "*")) found.push_back(index);
  }
  if (found.size() > 1 && name_ != "*") {
    refuse("it may mean " + subjects[found[0]].name + " or " + subjects[found[1]].name, "Give the full path.");
  }
  return found;
}

std::vector<Gate::Watched> Gate::watched(const std::vector<SubjectChange>& subjects) const {
  SubjectKind kind = kind_.value_or(SubjectKind::kQueue);
  if (!kind_ && named(kind, subjects).empty()) kind = SubjectKind::kApp;
  const std::vector<std::size_t> found = named(kind, subjects);
  if (found.empty()) {
    std::vector<std::string> known;
    known.reserve(subjects.size());
    for (const SubjectChange& subject : subjects) known.push_back(subject.name);
    refuse("there is no " + std::string{kind_ ? name_of(*kind_) : "queue or app"} + " " + quote(name_),
           suggest(name_, known));
  }
  const std::optional<std::size_t> measure = measure_in(kind);
  if (!measure) refuse("an app has no " + measure_, "Use wait, pending, run-time, end or preemptions.");
  std::vector<Watched> watched;
  for (const std::size_t subject : found) {
    const Change& change = subjects[subject].changes[*measure];
    if (!std::isnan(change.before) || !std::isnan(change.after)) watched.push_back({subject, *measure});
  }
  if (watched.empty()) refuse("neither side has an app with that figure");
  return watched;
}

bool Gate::is_passed_by(const Change& change) const {
  if (std::isnan(change.before)) return false;
  if (std::isnan(change.after)) return name_ != "*";
  const double move = direction_ * (change.after - change.before);
  // The margin keeps a move of exactly the limit from passing it by rounding.
  return std::ranges::all_of(limits_, [&](const Limit& limit) {
    return move > limit.amount * (limit.is_relative ? change.before : 1) * (1 + 1e-12);
  });
}

void Gate::refuse(const std::string& cause, std::string fix) const {
  throw InputError{{"--fail-on"}, quote(text_) + ": " + cause, std::move(fix)};
}

}  // namespace fairway
