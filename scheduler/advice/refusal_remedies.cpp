#include <fmt/format.h>

#include <algorithm>

#include "scheduler/advice/queue_remedies.h"
#include "scheduler/base/spelling.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {
namespace {

class RefusalRemedies {
 public:
  explicit RefusalRemedies(const BlockedApp& blocked)
      : blocked_{blocked},
        submission_{blocked.submission},
        config_{blocked.config},
        queue_{blocked.limiting_queue.empty() ? blocked.queue : blocked.limiting_queue} {}

  [[nodiscard]] std::vector<Remedy> all() const {
    if (blocked_.cause == Cause::kMapping) return mapping();
    if (blocked_.cause == Cause::kInvalidRequest) return valid_requests();
    if (queue_.empty()) return {};
    if (blocked_.cause == Cause::kMaxApplications) return more_apps();
    if (blocked_.cause == Cause::kQueueStopped) return {only(running_queues())};
    if (blocked_.cause == Cause::kAcl) return access();
    return {values_of(config_.key(queue_, "maximum-capacity"), {100}),
            values_of(config_.key(queue_, "user-limit-factor"), {2, 100})};
  }

 private:
  [[nodiscard]] std::vector<Remedy> more_apps() const {
    const std::string of_cluster = scheduler_key("maximum-applications");
    const double in_all = std::max(config_.stated_number(of_cluster).value_or(10'000), 1.0);
    const Remedy cluster_wide = values_of(of_cluster, {2 * in_all, 10 * in_all});
    if (parent_of(queue_).empty()) return {cluster_wide};
    const auto queue = std::ranges::find(blocked_.queues, queue_, &QueueSummary::path);
    const double now = std::max(queue == blocked_.queues.end() ? 0 : queue->max_apps, 5);
    const std::string factor = config_.key(queue_, "user-limit-factor");
    return {values_of(config_.key(queue_, "maximum-applications"), {2 * now, 20 * now, 200 * now}), cluster_wide,
            values_of(factor, {2 * std::max(config_.stated_number(factor).value_or(1), 1.0)})};
  }

  [[nodiscard]] Setting running_queues() const {
    Setting setting;
    for (const QueueSummary& queue : blocked_.queues) {
      const bool is_related =
          (queue_ + ".").starts_with(queue.path + ".") || ("." + queue.path).ends_with("." + submission_.queue);
      const std::string key = config_.key(queue.path, "state");
      if (is_related && !config_.stated(key).empty()) setting[key] = "RUNNING";
    }
    return setting;
  }

  [[nodiscard]] std::vector<Remedy> access() const {
    // Users come before the first space of a list, and groups after it.
    const PropertyReader reader{config_.properties()};
    const std::string key = config_.key(queue_, "acl_submit_applications");
    const std::string listed = config_.stated(key).empty() ? "" : reader.text(key).value_or("");
    const bool has_users = !listed.empty() && !listed.starts_with(' ');
    std::vector<Remedy> remedies{only({{key, submission_.user + (has_users ? "," : "") + listed}})};
    if (submission_.priority) {
      const std::string grants = config_.key(queue_, "acl_application_max_priority");
      remedies.push_back(only({{grants, fmt::format("{}[user={} max_priority={}]", config_.stated(grants),
                                                    submission_.user, *submission_.priority)}}));
    }
    return remedies;
  }

  [[nodiscard]] std::vector<Remedy> valid_requests() const {
    std::vector<const Request*> requests;
    if (submission_.master) requests.push_back(&*submission_.master);
    for (const Request& stage : blocked_.stages) requests.push_back(&stage);
    Resources largest;
    Setting labels;
    for (const Request* request : requests) {
      largest = each_max(largest, request->size);
      const std::string label = request->label.value_or(submission_.label.value_or(""));
      if (!label.empty() && !queue_.empty()) labels.merge(grant_label(config_, queue_, label));
    }
    return {only(labels), larger_containers(largest)};
  }

  [[nodiscard]] Remedy larger_containers(const Resources& largest) const {
    const ResourceTypes& types = blocked_.types;
    Setting cluster_wide;
    Setting of_queue;
    const auto raise = [&](Setting& setting, const std::string& key, std::size_t type, double otherwise) {
      if (config_.stated_number(key).value_or(otherwise) >= static_cast<double>(largest[type])) return;
      setting[key] = std::to_string(largest[type]);
    };
    raise(cluster_wide, "yarn.scheduler.maximum-allocation-mb", kMemory, 8192);
    raise(cluster_wide, "yarn.scheduler.maximum-allocation-vcores", kVcores, 4);
    for (std::size_t type = 0; type < types.size(); ++type) {
      raise(cluster_wide, fmt::format("yarn.resource-types.{}.maximum-allocation", types.name(type)), type, INT32_MAX);
    }
    for (std::string_view queue = queue_; !queue.empty(); queue = parent_of(queue)) {
      raise(of_queue, config_.key(queue, "maximum-allocation-mb"), kMemory, INT32_MAX);
      raise(of_queue, config_.key(queue, "maximum-allocation-vcores"), kVcores, INT32_MAX);
    }
    if (!config_.inherited(queue_, "maximum-allocation").empty()) {
      std::string& value = of_queue[config_.key(queue_, "maximum-allocation")];
      for (std::size_t type = 0; type < types.size(); ++type) {
        if (types.is_declared(type))
          value += fmt::format("{}{}={}", type > 0 ? "," : "", types.name(type), largest[type]);
      }
    }
    Setting both = cluster_wide;
    both.insert(of_queue.begin(), of_queue.end());
    return {{of_queue, cluster_wide, both}};
  }

  [[nodiscard]] std::vector<Remedy> mapping() const {
    std::vector<std::string> names;
    std::string fallback;
    for (const QueueSummary& queue : blocked_.queues) {
      if (!queue.is_leaf || !queue.live) continue;
      names.push_back(queue.path);
      names.emplace_back(last_part_of(queue.path));
      if (fallback.empty() || queue.path == "root.default" || parent_of(queue.path) == queue_) fallback = queue.path;
    }
    const std::string rules = scheduler_key("queue-mappings");
    const std::string others = config_.stated(rules);
    Setting mapped{
        {rules, fmt::format("u:{}:{}{}{}", submission_.user, nearest_word(submission_.queue, names).value_or(fallback),
                            others.empty() ? "" : ",", others)}};
    Setting forced = mapped;
    forced[scheduler_key("queue-mappings-override.enable")] = "true";
    std::vector<Remedy> remedies{Remedy{{mapped, forced}}};
    if (const std::string_view parent = parent_of(submission_.queue); parent.starts_with("root")) {
      remedies.push_back(only({{config_.key(parent, "auto-queue-creation-v2.enabled"), "true"}}));
    }
    return remedies;
  }

  const BlockedApp& blocked_;
  const Submission& submission_;
  const ConfigView& config_;
  std::string queue_;
};

}  // namespace

std::vector<Remedy> refusal_remedies(const BlockedApp& blocked) { return RefusalRemedies{blocked}.all(); }

}  // namespace fairway
