#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/queues/queue_path.h"
#include "sim/analysis/causes/remedies.h"

namespace fairway {
namespace {

constexpr std::string_view kMasterPercent = "maximum-am-resource-percent";
constexpr std::size_t kMostLabelsTried = 3;

/// These properties of preemption, with preemption switched on.
Setting preempting(const Setting& by_name) {
  Setting setting{{"yarn.resourcemanager.scheduler.monitor.enable", "true"}};
  for (const auto& [name, value] : by_name) setting[preemption_key(name)] = value;
  return setting;
}

class WaitRemedies {
 public:
  explicit WaitRemedies(const Complaint& complaint)
      : complaint_{complaint},
        keys_{complaint.scenario.properties},
        leaf_{complaint.waits.queue},
        request_{request_of(complaint)},
        label_{request_.label.value_or(
            complaint.app.submission.label.value_or(keys_.inherited(leaf_, "default-node-label-expression")))} {}

  [[nodiscard]] std::vector<Remedy> all() const {
    const std::string& limiting = complaint_.cause.limiting_queue;
    switch (complaint_.cause.cause) {
      case Cause::kAmLimit:
        return {more_masters(), more_capacity()};
      case Cause::kUserAmLimit:
        return {higher_user_limit(), more_masters(), user_percent(100), more_capacity()};
      case Cause::kMaxParallelApps:
        return {more_parallel_apps(limiting.empty() ? "user." + complaint_.app.submission.user : limiting)};
      case Cause::kUserLimit:
        return {higher_user_limit(), user_percent(100), heavier_user(), more_capacity()};
      case Cause::kQueueMaximum:
        return {higher_maximum(limiting.empty() ? leaf_ : limiting), more_capacity()};
      case Cause::kBorrowed:
        return {preemption(), faster_preemption(), user_percent(100), capped_borrower(), finer_steps()};
      case Cause::kFragmentation:
        return {finer_steps(), preemption(), clearing_nodes(), capped_borrower(), fair_order()};
      case Cause::kReservation:
        return {{{{scheduler_key("reservations-continue-look-all-nodes"), "true"}}},
                fair_order(),
                clearing_nodes(),
                more_capacity(),
                higher_maximum(leaf_)};
      case Cause::kLabel:
        return other_labels();
      case Cause::kLocality:
        return {
            values_of(scheduler_key("node-locality-delay"), {0}),
            {{{scheduler_key("node-locality-delay"), "0"}, {scheduler_key("rack-locality-additional-delay"), "0"}}}};
      case Cause::kHeartbeat:
        return {more_each_heartbeat(), fair_order()};
      case Cause::kDeadlock:
        return {fewer_masters(keys_.key(leaf_, kMasterPercent)),
                keys_.siblings(leaf_).empty() ? Remedy{} : fewer_masters(scheduler_key(kMasterPercent)),
                values_of(keys_.key(leaf_, "max-parallel-apps"), {2, 1}), finer_steps()};
      default:
        return {finer_steps(),    preemption_within_queue(), balancing(),      fair_order(),
                user_percent(50), more_capacity(),           capped_borrower()};
    }
  }

 private:
  static Request request_of(const Complaint& complaint) {
    const StageIndex stage = complaint.cause.stage;
    if (stage == kMasterStage) return complaint.app.submission.master.value_or(Request{});
    return complaint.app.stages[static_cast<std::size_t>(stage)].request;
  }

  [[nodiscard]] QueueSummary::Share share_of(std::string_view path) const {
    const AppWaits& waits = complaint_.waits;
    const auto queue = std::ranges::find(waits.queues, path, &QueueSummary::path);
    const auto partition = std::ranges::find(waits.partitions, label_, &Partition::label);
    if (queue == waits.queues.end() || partition == waits.partitions.end()) return {};
    return queue->shares[static_cast<std::size_t>(partition - waits.partitions.begin())];
  }

  [[nodiscard]] Remedy more_masters() const {
    std::string key = keys_.key(leaf_, under_label(label_, kMasterPercent));
    if (!keys_.has(key)) key = keys_.key(leaf_, kMasterPercent);
    const double now = keys_.number(key);
    if (now >= 1) return {};
    return values_of(key, {std::min(now + 0.1, 1.0), std::min(now + 0.2, 1.0), std::min(now + 0.4, 1.0), 1});
  }

  [[nodiscard]] Remedy fewer_masters(const std::string& key) const {
    const double now = std::min(keys_.number(key), 1.0);
    return values_of(key, {now / 2, now / 4, now / 10});
  }

  [[nodiscard]] Remedy more_parallel_apps(const std::string& owner) const {
    const bool is_user = owner.starts_with("user.");
    const std::string key =
        is_user ? scheduler_key(owner + ".max-parallel-apps") : keys_.key(owner, "max-parallel-apps");
    const double now = keys_.stated_number(key).value_or(
        keys_.stated_number(scheduler_key(is_user ? "user.max-parallel-apps" : "max-parallel-apps")).value_or(1));
    return values_of(key, {now + 1, 2 * now + 2, 10 * now + 10});
  }

  [[nodiscard]] Remedy higher_user_limit() const {
    const std::string key = keys_.key(leaf_, "user-limit-factor");
    const double now = keys_.number(key);
    if (now < 0) return {};
    const QueueSummary::Share share = share_of(leaf_);
    const double to_maximum = std::ceil(static_cast<double>(share.maximum.memory_mib()) /
                                        static_cast<double>(std::max<std::int64_t>(share.guaranteed.memory_mib(), 1)));
    const double doubled = std::max(2 * now, 1.0);
    return values_of(key, {doubled, share.guaranteed.is_zero() ? doubled : std::max(to_maximum, doubled), -1});
  }

  [[nodiscard]] Remedy user_percent(double percent) const {
    return values_of(keys_.key(leaf_, "minimum-user-limit-percent"), {percent});
  }

  [[nodiscard]] Remedy heavier_user() const {
    const std::string key = keys_.key(leaf_, fmt::format("user-settings.{}.weight", complaint_.app.submission.user));
    return values_of(key, {2 * keys_.stated_number(key).value_or(1)});
  }

  [[nodiscard]] Remedy higher_maximum(const std::string& queue) const {
    const std::string key = keys_.key(queue, under_label(label_, "maximum-capacity"));
    if (keys_.stated(key).starts_with('[')) {
      const Resources most = share_of(parent_of(queue)).maximum;
      const ResourceTypes& types = complaint_.scenario.types;
      return {{{key, spell_resources(each_min(share_of(queue).maximum * 2, most), types)}},
              {{key, spell_resources(most, types)}}};
    }
    const double now = keys_.stated_number(key).value_or(100);
    if (now < 100) return values_of(key, {std::min(now + 10, 100.0), std::min(2 * now + 10, 100.0), 100});
    // A maximum that is not set follows from an ancestor's.
    return parent_of(parent_of(queue)).empty() ? Remedy{} : higher_maximum(std::string{parent_of(queue)});
  }

  /// Percentages must add up, so the largest sibling gives way.
  [[nodiscard]] Remedy more_capacity() const {
    const std::string name = under_label(label_, "capacity");
    const std::string key = keys_.key(leaf_, name);
    if (const std::string weight = keys_.stated(key); weight.ends_with('w')) {
      return {{{key, spell_number(2 * std::max(std::strtod(weight.c_str(), nullptr), 0.5)) + "w"}}};
    }
    if (keys_.stated(key).starts_with('[')) return {};
    const double now = keys_.stated_number(key).value_or(0);
    // A leaf gets its whole template or nothing, so a smaller template may give it more.
    if (!keys_.has_queue(leaf_)) return values_of(key, {now / 2, now / 4, std::min(2 * now, 100.0)});
    std::string donor;
    double donated = 0;
    for (const std::string& sibling : keys_.siblings(leaf_)) {
      const double held = keys_.stated_number(keys_.key(sibling, name)).value_or(0);
      if (held <= donated) continue;
      donor = keys_.key(sibling, name);
      donated = held;
    }
    Remedy remedy;
    for (const double taken : {std::floor(donated / 4), std::floor(donated / 2)}) {
      if (taken <= 0) continue;
      remedy.push_back({{key, spell_number(now + taken)}, {donor, spell_number(donated - taken)}});
      const std::string maximum = keys_.key(leaf_, under_label(label_, "maximum-capacity"));
      if (keys_.stated_number(maximum).value_or(100) < now + taken) remedy.back()[maximum] = spell_number(now + taken);
    }
    return remedy;
  }

  [[nodiscard]] Remedy capped_borrower() const {
    const std::string& borrower = complaint_.borrower;
    if (borrower.empty()) return {};
    const std::optional<double> capacity = keys_.stated_number(keys_.key(borrower, under_label(label_, "capacity")));
    const std::string key = keys_.key(borrower, under_label(label_, "maximum-capacity"));
    if (!capacity) return {};
    return values_of(key, {std::ceil((*capacity + keys_.stated_number(key).value_or(100)) / 2), *capacity});
  }

  [[nodiscard]] Remedy preemption() const {
    Setting everywhere = preempting({{"observe_only", "false"}});
    if (!complaint_.borrower.empty() && keys_.inherited(complaint_.borrower, "disable_preemption") == "true") {
      everywhere[keys_.key(complaint_.borrower, "disable_preemption")] = "false";
    }
    return {preempting({}), everywhere};
  }

  [[nodiscard]] static Remedy faster_preemption() {
    Setting faster{{"natural_termination_factor", "1"}, {"total_preemption_per_round", "1"}};
    Remedy remedy{preempting({{"natural_termination_factor", "1"}}), preempting({{"max_ignored_over_capacity", "0"}}),
                  preempting({{"max_wait_before_kill", "5000"}}), preempting(faster)};
    faster.insert({{"max_ignored_over_capacity", "0"}, {"max_wait_before_kill", "5000"}});
    remedy.push_back(preempting(faster));
    return remedy;
  }

  [[nodiscard]] Remedy preemption_within_queue() const {
    const std::string enabled = "intra-queue-preemption.enabled";
    Remedy remedy{
        preempting({{enabled, "true"}}),
        preempting({{enabled, "true"}, {"intra-queue-preemption.conservative-drf", "false"}}),
        preempting({{enabled, "true"}, {"intra-queue-preemption.preemption-order-policy", "priority_first"}})};
    if (const std::string percent = keys_.key(leaf_, "minimum-user-limit-percent"); !keys_.has(percent)) {
      remedy.push_back(remedy[1]);
      remedy.back()[percent] = "50";
    }
    return remedy;
  }

  /// A mark is forgotten after twice `max_wait_before_kill`, so a longer wait for balancing never ends.
  [[nodiscard]] Remedy balancing() const {
    const std::string name = "preemption-to-balance-queue-after-satisfied.";
    const double wait_ms = keys_.number(preemption_key("max_wait_before_kill"));
    return {preempting({{name + "enabled", "true"}, {name + "max-wait-before-kill", spell_number(wait_ms)}})};
  }

  [[nodiscard]] static Remedy clearing_nodes() {
    return {preempting({{"select_based_on_reserved_containers", "true"}})};
  }
  [[nodiscard]] Remedy fair_order() const { return {{{keys_.key(leaf_, "ordering-policy"), "fair"}}}; }

  /// A minimum allocation that rounds the ask up less, or not at all.
  [[nodiscard]] Remedy finer_steps() const {
    Remedy remedy;
    const auto refine = [&](const std::string& key, std::int64_t asked) {
      const auto step = static_cast<std::int64_t>(keys_.number(key));
      if (step <= 0 || asked % step == 0) return;
      const std::int64_t exact = std::gcd(step, asked);
      for (const std::int64_t finer : {step / 2, step / 8, exact}) {
        if (finer >= exact) remedy.push_back({{key, std::to_string(finer)}});
      }
    };
    refine("yarn.scheduler.minimum-allocation-mb", request_.size.memory_mib());
    refine("yarn.scheduler.minimum-allocation-vcores", request_.size.vcores());
    if (const auto& master = complaint_.app.submission.master; master && remedy.empty()) {
      refine("yarn.scheduler.minimum-allocation-mb", master->size.memory_mib());
    }
    return remedy;
  }

  [[nodiscard]] std::vector<Remedy> other_labels() const {
    std::vector<Remedy> remedies;
    for (const Partition& partition : complaint_.waits.partitions) {
      if (partition.total.is_zero() || remedies.size() == kMostLabelsTried) continue;
      const Setting by_default{{keys_.key(leaf_, "default-node-label-expression"), partition.label}};
      if (partition.label.empty() && label_.empty()) continue;
      Setting granted = partition.label.empty() ? Setting{} : grant_label(keys_, leaf_, partition.label);
      if (partition.label != label_) granted.insert(*by_default.begin());
      remedies.push_back(partition.label == label_ ? Remedy{granted} : Remedy{by_default, granted});
    }
    remedies.push_back(preemption());
    return remedies;
  }

  [[nodiscard]] Remedy more_each_heartbeat() const {
    const std::string key = scheduler_key("per-node-heartbeat.maximum-offswitch-assignments");
    const double now = std::max(keys_.stated_number(key).value_or(1), 1.0);
    Remedy remedy = values_of(key, {4 * now, 100 * now});
    for (Setting& setting : remedy) setting[scheduler_key("per-node-heartbeat.multiple-assignments-enabled")] = "true";
    return remedy;
  }

  const Complaint& complaint_;
  ConfigView keys_;
  std::string leaf_;
  Request request_;
  std::string label_;
};

}  // namespace

std::vector<Remedy> remedies_for_wait(const Complaint& complaint) { return WaitRemedies{complaint}.all(); }

}  // namespace fairway
