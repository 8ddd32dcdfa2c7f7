#include "scheduler/advice/queue_remedies.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scheduler/config/queues/queue_path.h"

namespace fairway {
namespace {

constexpr std::size_t kMostLabelsTried = 3;

}  // namespace

std::vector<Remedy> queue_tree_remedies(const BlockedApp& blocked) {
  if (blocked.is_refusal) return refusal_remedies(blocked);
  const QueueRemedies queues{blocked};
  if (blocked.cause == Cause::kLabel) return queues.other_labels();
  if (blocked.cause == Cause::kQueueMaximum || blocked.cause == Cause::kAmLimit) return {queues.higher_maximum()};
  if (blocked.cause == Cause::kDeadlock) return {queues.more_capacity()};
  return {queues.capped_rival(), queues.more_capacity()};
}

Remedy only(Setting setting) {
  Remedy remedy;
  remedy.strengths.push_back(std::move(setting));
  return remedy;
}

Remedy values_of(const std::string& key, std::initializer_list<double> values) {
  Remedy remedy;
  for (const double value : values) remedy.strengths.push_back({{key, spell_number(value)}});
  return remedy;
}

Setting preempting(const Setting& by_name) {
  Setting setting{{std::string{kMonitorsEnabledKey}, "true"}};
  for (const auto& [name, value] : by_name) setting[preemption_key(name)] = value;
  return setting;
}

Setting grant_label(const ConfigView& config, std::string_view queue, const std::string& label) {
  Setting setting;
  const std::string capacity = under_label(label, "capacity");
  for (; !parent_of(queue).empty(); queue = parent_of(queue)) {
    const std::string list = config.key(queue, "accessible-node-labels");
    const std::string labels = config.stated(list);
    if (config.has(list) && labels != "*" && ("," + labels + ",").find("," + label + ",") == std::string::npos) {
      setting[list] = labels.empty() ? label : fmt::format("{},{}", labels, label);
    }
    const auto has_share = [&](std::string_view path) {
      const std::string share = config.stated(config.key(path, capacity));
      return !share.empty() && share != "0";
    };
    if (!has_share(queue) && std::ranges::none_of(config.siblings(queue), has_share)) {
      setting[config.key(queue, capacity)] = "100";
    }
  }
  return setting;
}

QueueRemedies::QueueRemedies(const BlockedApp& blocked)
    : blocked_{blocked},
      config_{blocked.config},
      label_{blocked.request.label.value_or(
          blocked.submission.label.value_or(config_.inherited(blocked.queue, "default-node-label-expression")))} {}

QueueSummary::Share QueueRemedies::share_of(std::string_view path) const {
  const auto queue = std::ranges::find(blocked_.queues, path, &QueueSummary::path);
  const auto partition = std::ranges::find(blocked_.partitions, label_, &Partition::label);
  if (queue == blocked_.queues.end() || partition == blocked_.partitions.end()) return {};
  return queue->shares[static_cast<std::size_t>(partition - blocked_.partitions.begin())];
}

bool QueueRemedies::has_rival_queue() const {
  return !blocked_.rival_queue.empty() && blocked_.rival_queue != blocked_.queue;
}

Remedy QueueRemedies::higher_maximum() const {
  return higher_maximum_of(blocked_.limiting_queue.empty() ? blocked_.queue : blocked_.limiting_queue);
}

Remedy QueueRemedies::more_capacity() const {
  std::string queue = own_branch();
  // An only child has all of its parent already.
  while (config_.has_queue(queue) && config_.siblings(queue).empty() && !parent_of(queue).empty()) {
    queue = std::string{parent_of(queue)};
  }
  if (parent_of(queue).empty()) return {};
  const Remedy by_weight = more_weight(queue);
  return by_weight.strengths.empty() ? more_percent(queue) : by_weight;
}

Remedy QueueRemedies::capped_rival() const {
  if (!has_rival_queue()) return {};
  const std::string& rival = blocked_.rival_queue;
  const std::string key = key_on_label(rival, "maximum-capacity");
  const QueueSummary::Share share = share_of(rival);
  if (config_.stated(key).starts_with('[') || config_.stated(key_on_label(rival, "capacity")).starts_with('[')) {
    return only({{key, spell(share.guaranteed)}});
  }
  const std::int64_t of_parent = share_of(parent_of(rival)).guaranteed.memory_mib();
  if (of_parent == 0) return {};
  const double capacity = config_.stated_number(key_on_label(rival, "capacity"))
                              .value_or(std::ceil(100.0 * static_cast<double>(share.guaranteed.memory_mib()) /
                                                  static_cast<double>(of_parent)));
  return values_of(key, {std::ceil((capacity + config_.stated_number(key).value_or(100)) / 2), capacity});
}

Remedy QueueRemedies::preemption() const {
  Setting everywhere = preempting({{"observe_only", "false"}});
  if (!blocked_.rival_queue.empty() && config_.inherited(blocked_.rival_queue, "disable_preemption") == "true") {
    everywhere[config_.key(blocked_.rival_queue, "disable_preemption")] = "false";
  }
  return {{preempting({}), everywhere}};
}

std::vector<Remedy> QueueRemedies::other_labels() const {
  std::vector<Remedy> remedies;
  for (const Partition& partition : blocked_.partitions) {
    if (partition.total.is_zero() || remedies.size() == kMostLabelsTried) continue;
    if (partition.label.empty() && label_.empty()) continue;
    Setting granted = partition.label.empty() ? Setting{} : grant_label(config_, blocked_.queue, partition.label);
    Remedy& remedy = remedies.emplace_back();
    if (partition.label != label_) {
      const std::string key = config_.key(blocked_.queue, "default-node-label-expression");
      remedy.strengths.push_back({{key, partition.label}});
      granted[key] = partition.label;
    }
    remedy.strengths.push_back(granted);
  }
  return remedies;
}

std::string QueueRemedies::branch_of(std::string_view leaf, std::string_view other) {
  while (!other.empty() && !parent_of(leaf).empty() && !is_within(other, parent_of(leaf))) leaf = parent_of(leaf);
  return std::string{leaf};
}

Remedy QueueRemedies::higher_maximum_of(const std::string& queue) const {
  const std::string key = key_on_label(queue, "maximum-capacity");
  if (config_.stated(key).starts_with('[')) {
    const Resources most = share_of(parent_of(queue)).maximum;
    return {{Setting{{key, spell(each_min(share_of(queue).maximum * 2, most))}}, Setting{{key, spell(most)}}}};
  }
  const double now = config_.stated_number(key).value_or(100);
  if (now < 100) return values_of(key, {std::min(now + 10, 100.0), std::min(2 * now + 10, 100.0), 100});
  // A maximum that is not set follows from an ancestor's.
  return parent_of(parent_of(queue)).empty() ? Remedy{} : higher_maximum_of(std::string{parent_of(queue)});
}

Remedy QueueRemedies::more_weight(const std::string& queue) const {
  const std::string capacity = key_on_label(queue, "capacity");
  const std::string weight = config_.key(queue, "weight");
  if (config_.look_up(weight) && (config_.has(weight) || !config_.has(capacity))) {
    const double now = std::max(config_.stated_number(weight).value_or(1), 0.5);
    return values_of(weight, {2 * now, 4 * now});
  }
  if (!config_.stated(capacity).ends_with('w')) return {};
  const double now = std::max(config_.number(capacity), 0.5);
  return {{Setting{{capacity, spell_number(2 * now) + "w"}}, Setting{{capacity, spell_number(4 * now) + "w"}}}};
}

// Percentages must add up, so the rival gives way, or else the largest sibling.
Remedy QueueRemedies::more_percent(const std::string& queue) const {
  const std::string key = key_on_label(queue, "capacity");
  if (config_.stated(key).starts_with('[')) return {};
  const double now = config_.stated_number(key).value_or(0);
  // A leaf gets its whole template or nothing, so a smaller template may give it more.
  if (!config_.has_queue(queue)) return values_of(key, {now / 2, now / 4, std::min(2 * now, 100.0)});
  const auto percent_of = [&](const std::string& path) {
    return config_.stated_number(key_on_label(path, "capacity")).value_or(0);
  };
  const std::vector<std::string> siblings = config_.siblings(queue);
  auto donor = std::ranges::find(siblings, rival_branch());
  if (donor == siblings.end()) donor = std::ranges::max_element(siblings, {}, percent_of);
  if (donor == siblings.end()) return {};
  const double held = percent_of(*donor);
  const std::string maximum = key_on_label(queue, "maximum-capacity");
  Remedy remedy;
  for (const double taken : {std::floor(held / 4), std::floor(held / 2)}) {
    if (taken <= 0) continue;
    Setting setting{{key, spell_number(now + taken)}, {key_on_label(*donor, "capacity"), spell_number(held - taken)}};
    if (config_.stated_number(maximum).value_or(100) < now + taken) setting[maximum] = spell_number(now + taken);
    remedy.strengths.push_back(std::move(setting));
  }
  return remedy;
}

std::string QueueRemedies::key_on_label(std::string_view queue, std::string_view name) const {
  return config_.key(queue, under_label(label_, name));
}

std::string QueueRemedies::spell(const Resources& amounts) const {
  const ResourceTypes& types = blocked_.types;
  std::string text = fmt::format("[memory={}", amounts.memory_mib());
  for (std::size_t type = kVcores; type < types.size(); ++type) {
    if (types.is_declared(type)) text += fmt::format(",{}={}", types.name(type), amounts[type] / types.scale(type));
  }
  return text + "]";
}

}  // namespace fairway
