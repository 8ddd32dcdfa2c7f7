#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "scheduler/base/spelling.h"
#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/properties/variables.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/settings/key_suggestions.h"
#include "sim/analysis/check/rules.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

/// Keys that share one mistake, reported once at the first of them.
struct KeyGroup {
  std::string first_key;
  Origin origin;
  int count = 0;

  void add(const std::string& key, const Origin& at) {
    if (count++ > 0 && at.line >= origin.line) return;
    first_key = key;
    origin = at;
  }
};

/// Ambari still writes these on every queue.
bool is_obsolete_acl(std::string_view key) {
  return key.ends_with("acl_administer_jobs") || key.ends_with("acl_submit_jobs");
}

class KeyChecker {
 public:
  KeyChecker(const ConfigView& config, Findings& findings) : config_{config}, findings_{findings} {}

  void check(const std::string& key, const Property& property) {
    const std::optional<KnownKey> known = config_.look_up(key);
    if (!known) return check_unknown(key, property);
    if (!known->queue.empty() && !config_.may_have_queue(known->queue))
      return check_queueless(key, property, known->queue);
    if (known->info->modelling == Modelling::kNoEffect) return;
    check_value(key, property, *known->info);
    if (known->info->scope == PropertyScope::kLeafQueue && !known->in_template) check_on_parent(key, property, *known);
  }

  void report_groups() {
    for (const auto& [name, group] : unknown_names_) {
      const std::string others = group.count > 1 ? fmt::format(", here or on the {} other {}", group.count - 1,
                                                               group.count > 2 ? "queues" : "queue")
                                                 : "";
      findings_.push_back(
          {FindingKind::kUnknownKey,
           group.first_key,
           {group.origin, fmt::format("Hadoop does not read {}{}", group.first_key, others),
            is_obsolete_acl(name) ? "remove it; the ACLs are acl_submit_applications and acl_administer_queue"
                                  : "remove it"}});
    }
    for (const auto& [path, group] : missing_queues_) report_missing_queue(path, group);
  }

 private:
  void check_unknown(const std::string& key, const Property& property) {
    if (!bears_on_scheduling(key)) return;
    if (const auto meant = is_obsolete_acl(key) ? std::nullopt : suggest_key(key, config_)) {
      const std::string fix =
          config_.has(*meant) ? "remove it; " + *meant + " is set already" : "did you mean " + *meant + "?";
      findings_.push_back({FindingKind::kUnknownKey, key, {property.origin, "Hadoop does not read " + key, fix}});
      return;
    }
    std::string_view name = key;
    if (name.starts_with(kCapacityPrefix)) name.remove_prefix(kCapacityPrefix.size());
    name.remove_prefix(config_.deepest_queue(name).size());
    if (name.starts_with('.')) name.remove_prefix(1);
    unknown_names_[std::string{name}].add(key, property.origin);
  }

  void check_queueless(const std::string& key, const Property& property, std::string_view path) {
    // A typo in the first half of a dotted property looks like the name of a queue.
    const std::string_view parent = config_.deepest_queue(path);
    const std::string missing{path.substr(0, path.find('.', parent.size() + 1))};
    const std::string meant = suggest_key(key, config_).value_or("");
    if (std::ranges::count(meant, '.') == std::ranges::count(key, '.')) return check_unknown(key, property);
    missing_queues_[missing].add(key, property.origin);
  }

  [[nodiscard]] std::optional<std::string> nearest_child(std::string_view missing) const {
    constexpr std::size_t kShortestWithTypo = 3;
    const std::string_view parent = parent_of(missing);
    const std::string_view name = missing.substr(parent.size() + 1);
    if (name.size() < kShortestWithTypo) return {};
    return nearest_word(name, config_.children(parent));
  }

  void report_missing_queue(const std::string& path, const KeyGroup& group) {
    const std::string_view parent = parent_of(path);
    std::string fix =
        fmt::format("add {} to {}, or remove its keys", path.substr(parent.size() + 1), queue_key(parent, "queues"));
    if (const auto meant = nearest_child(path))
      fix = fmt::format("did you mean {}.{}? If not, {}", parent, *meant, fix);
    const std::string keys = group.count == 1
                                 ? group.first_key + " has"
                                 : fmt::format("{} and {} more of its keys have", group.first_key, group.count - 1);
    findings_.push_back({FindingKind::kNoSuchQueue,
                         group.first_key,
                         {group.origin, fmt::format("there is no queue {}, so {} no effect", path, keys), fix}});
  }

  void check_value(const std::string& key, const Property& property, const PropertyInfo& info) {
    const std::string value{java::trim(property.value)};
    if (const std::string_view variable = first_variable(value); !variable.empty()) {
      findings_.push_back(
          {FindingKind::kIgnoredValue,
           key,
           {property.origin, fmt::format("{} in {} has no value, so it stays as written", variable, key),
            "define it, or also give the file that does"}});
    } else if (info.is_flag() && !value.empty() && lower_case(value) != "true" && lower_case(value) != "false") {
      findings_.push_back({FindingKind::kIgnoredValue,
                           key,
                           {property.origin, fmt::format("{} is \"{}\", which Hadoop takes as not set", key, value),
                            "write true or false"}});
    }
  }

  /// Tools write every property on every queue, so only a value that some leaf would miss is worth a word.
  void check_on_parent(const std::string& key, const Property& property, const KnownKey& known) {
    const std::string inherited = fmt::format("{}{}", kCapacityPrefix, known.info->name);
    if (!config_.has_queue(known.queue) || config_.creates_queues(known.queue)) return;
    if (!look_up_key(inherited) || config_.number(key) == config_.number(inherited)) return;
    for (const std::string& child : config_.children(known.queue)) {
      const std::string path = fmt::format("{}.{}", known.queue, child);
      const std::string own = queue_key(path, known.info->name);
      if (!config_.children(path).empty() || config_.has(own)) continue;
      findings_.push_back({FindingKind::kIgnoredValue,
                           key,
                           {property.origin,
                            fmt::format("{} has no effect on the parent {}, and its leaves do not inherit it",
                                        known.info->name, known.queue),
                            "set it on each leaf, such as " + own}});
      return;
    }
  }

  const ConfigView& config_;
  Findings& findings_;
  std::map<std::string, KeyGroup> unknown_names_;
  std::map<std::string, KeyGroup> missing_queues_;
};

}  // namespace

void find_in_keys(const ConfigView& config, Findings& findings) {
  KeyChecker checker{config, findings};
  for (const auto& [key, property] : config.properties().entries()) checker.check(key, property);
  checker.report_groups();
}

}  // namespace fairway
