#include "sim/scenario/reading/expectation_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/scenario/reading/size_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kBoundKeys[] = {"min", "max", "equals"};
constexpr std::string_view kOutcomes[] = {"finished", "rejected", "failed", "killed", "running", "waiting"};

bool is_bound(const YamlField& field) { return std::ranges::count(kBoundKeys, field.key) > 0; }

/// The measure that a key starts. Its resource or outcome may stand in a map beneath it.
std::optional<Measure> measure_of_key(std::string_view key) {
  const auto info = std::ranges::find(measure_table(), key, &MeasureInfo::name);
  return info != measure_table().end() ? Measure{&*info} : Measure::find(key);
}

double value_of(const YamlField& bound, const Measure& measure) {
  if (measure.unit() == MeasureUnit::kTime) return static_cast<double>(bound.time());
  if (measure.unit() == MeasureUnit::kCount) return static_cast<double>(bound.whole(0, 1'000'000'000'000));
  const std::optional<double> value = measure.parse(bound.value->text);
  if (measure.unit() == MeasureUnit::kFraction && (!value || *value > 1)) {
    bound.fail_expecting("from 0 to 1", "Write a percentage with its sign: 80%.");
  }
  if (!value) bound.fail_expecting(measure.variant == "memory" ? "an amount of memory, such as 64Gi" : "an amount");
  return *value;
}

class ExpectationReader {
 public:
  explicit ExpectationReader(const ResourceTypes& types) : types_{types} {}

  void read_entry(const YamlNode& map) {
    const Expectation common = read_subject(map);
    const std::size_t count_before = expectations_.size();
    for (const YamlField& field : map.fields) {
      const std::optional<Measure> measure = measure_of_key(field.key);
      if (!measure) continue;
      Expectation expectation = common;
      expectation.measure = *measure;
      expectation.key = field.key;
      expectation.origin = field.origin();
      read_measure(field, expectation);
    }
    if (expectations_.size() == count_before) {
      map.fail("this expectation measures nothing", "Add a measure, as in 'wait-p95: {max: 2m}'.");
    }
  }

  std::vector<Expectation> take() { return std::move(expectations_); }

 private:
  void check_keys(const YamlNode& map) const {
    std::vector<std::string_view> keys{"at"};
    for (const SubjectKind kind : kSubjectKinds) keys.push_back(name_of(kind));
    for (const MeasureInfo& info : measure_table()) keys.push_back(info.name);
    keys.insert(keys.end(), plain_keys_.begin(), plain_keys_.end());
    for (const YamlField& field : map.fields) {
      if (Measure::find(field.key)) keys.push_back(field.key);
    }
    map.check_keys("an expectation", keys);
  }

  [[nodiscard]] Expectation read_subject(const YamlNode& map) const {
    check_keys(map);
    Expectation expectation;
    for (const YamlField& field : map.fields) {
      const auto* kind = std::ranges::find(kSubjectKinds, field.key, [](SubjectKind each) { return name_of(each); });
      if (kind == std::end(kSubjectKinds)) continue;
      if (*kind == SubjectKind::kCluster) {
        if (!field.value->fields.empty()) field.fail("measures go beside 'cluster', not under it");
        continue;
      }
      if (expectation.subject != SubjectKind::kCluster) {
        field.fail("an expectation has one subject", "Keep one of queue, user and app.");
      }
      expectation.subject = *kind;
      expectation.name = field.name();
    }
    if (const auto* at = map.find("at")) expectation.at = at->finite_time();
    return expectation;
  }

  void read_measure(const YamlField& field, Expectation expectation) {
    const MeasureInfo& info = *expectation.measure.info;
    if (expectation.at && info.kind != MeasureInfo::Kind::kLevel) {
      field.fail(fmt::format("'{}' covers the whole run, so 'at' does not apply", field.key),
                 "Move it to an expectation without 'at'.");
    }
    const bool is_open = info.variants > MeasureInfo::Variants::kStatistic && expectation.measure.variant.empty();
    const bool is_outcome = info.variants == MeasureInfo::Variants::kOutcome;
    if (is_open && !field.value->fields.empty() && std::ranges::none_of(field.value->fields, is_bound)) {
      if (is_outcome) field.value->check_keys("'outcome'", kOutcomes);
      for (const YamlField& part : field.fields()) {
        Expectation of_part = expectation;
        of_part.measure.variant = part.key;
        of_part.key.append(".").append(part.key);
        add_bounded(part, std::move(of_part));
      }
    } else if (is_open && is_outcome) {
      const YamlField* equals = field.value->fields.size() == 1 ? field.value->find("equals") : nullptr;
      expectation.measure.variant = (equals == nullptr ? field : *equals).one_of(kOutcomes);
      expectation.is_of_every_app = true;
      expectations_.push_back(std::move(expectation));
    } else {
      if (!Measure::find(field.key)) field.fail_expecting("a map by resource, as in {memory: {max: 64Gi}}");
      add_bounded(field, std::move(expectation));
    }
  }

  void add_bounded(const YamlField& field, Expectation expectation) {
    const Measure& measure = expectation.measure;
    if (measure.info->variants == MeasureInfo::Variants::kResource && !measure.variant.empty()) {
      find_resource(types_, measure.variant, field);
    }
    if (field.value->is_map()) {
      field.value->check_keys(quote(expectation.key), kBoundKeys);
      if (field.fields().empty()) field.fail(quote(expectation.key) + " needs min, max or equals");
      for (const YamlField& bound : field.fields()) {
        if (bound.key == "equals" && field.fields().size() > 1) bound.fail("'equals' goes without min and max");
        if (bound.key != "max") expectation.min = value_of(bound, measure);
        if (bound.key != "min") expectation.max = value_of(bound, measure);
      }
      if (expectation.max && expectation.min > expectation.max) field.fail("min is above max, so nothing can pass");
    } else {
      expectation.min = expectation.max = value_of(field, measure);
    }
    expectations_.push_back(std::move(expectation));
  }

  static std::vector<std::string> statistic_keys() {
    std::vector<std::string> keys;
    for (const Measure& measure : plain_measures()) {
      if (!measure.variant.empty()) keys.push_back(measure.key());
    }
    return keys;
  }

  const ResourceTypes& types_;
  std::vector<std::string> plain_keys_ = statistic_keys();
  std::vector<Expectation> expectations_;
};

}  // namespace

std::vector<Expectation> read_expectations(const YamlField& list, const ResourceTypes& types) {
  ExpectationReader reader{types};
  for (const YamlNode* entry : list.items()) reader.read_entry(*entry);
  return reader.take();
}

}  // namespace fairway
