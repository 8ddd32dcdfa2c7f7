#include "scheduler/config/admission/app_placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "scheduler/base/spelling.h"
#include "scheduler/config/admission/mapping_targets.h"
#include "scheduler/config/admission/queue_access.h"
#include "scheduler/config/admission/queue_mapping.h"
#include "scheduler/config/admission/request_check.h"
#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {
namespace {

/// Beyond this, looking for a misspelling would cost more than the run.
constexpr std::size_t kMostQueuesToSuggestFrom = 500;

class Placer {
 public:
  Placer(QueueTree& tree, const Submission& submission, const PlacementSetting& setting)
      : tree_{tree}, submission_{submission}, setting_{setting}, submitter_{submission.user, {&submission.user, 1}} {
    if (const auto groups = setting.groups.find(submission.user); groups != setting.groups.end()) {
      submitter_.groups = groups->second;
    }
  }

  AppPlacement place() {
    placement_.refusal = map();
    if (!placement_.refusal) placement_.refusal = check_master();
    if (!placement_.refusal) placement_.refusal = check_access();
    if (!placement_.refusal) placement_.refusal = find_leaf();
    if (!placement_.refusal && submission_.master && !master_label_) {
      placement_.master_label = tree_.queues()[placement_.leaf].default_label.value_or("");
    }
    return std::move(placement_);
  }

 private:
  std::optional<Reason> map() {
    Mapping mapping = map_to_queue(tree_, submission_, submitter_.groups);
    if (mapping.refusal) return Reason{Cause::kMapping, std::move(*mapping.refusal)};
    is_mapped_ = mapping.path.has_value();
    name_ = mapping.path.value_or(submission_.queue);
    if (std::string problem = is_mapped_ ? "" : problem_with_path(tree_, name_); !problem.empty()) {
      return Reason{Cause::kMapping, std::move(problem)};
    }
    // Hadoop checks the master and the priority against the name that the app gave, if that reads like the leaf's.
    const bool keeps_name = is_mapped_ && java::to_lower(last_part_of(name_)) == java::to_lower(submission_.queue);
    checked_queue_ = tree_.find(keeps_name ? submission_.queue : name_).value_or(kNoId);
    return {};
  }

  [[nodiscard]] const QueueConfig* checked_queue() const {
    return checked_queue_ == kNoId ? nullptr : &tree_.queues()[checked_queue_];
  }

  [[nodiscard]] std::optional<std::string> label_asked_by(const Request& master) const {
    const SchedulerConfig& scheduler = tree_.scheduler();
    const auto is_enforced = [&](const std::optional<std::string>& label) {
      return std::ranges::find(scheduler.enforced_labels, label) != scheduler.enforced_labels.end();
    };
    std::optional<std::string> label =
        is_enforced(master.label) || is_enforced(submission_.label) ? submission_.label : master.label;
    if (!label.value_or("").empty()) return label;
    return scheduler.default_master_label.empty() ? submission_.label : scheduler.default_master_label;
  }

  std::optional<Reason> check_master() {
    if (!submission_.master) return {};
    const Request& master = *submission_.master;
    const QueueConfig* queue = checked_queue();
    master_label_ = label_asked_by(master);
    if (!master_label_ && queue != nullptr) master_label_ = queue->default_label.value_or("");
    placement_.master_label = master_label_.value_or("");
    const SchedulerConfig& scheduler = tree_.scheduler();
    placement_.master_size = scheduler.calculator.normalize(master.size, scheduler.minimum_allocation,
                                                            largest_request(queue, setting_.cluster_maximum));
    return check_request(tree_, checked_queue_, "its master", master.size, placement_.master_label,
                         setting_.cluster_maximum);
  }

  std::optional<Reason> check_access() {
    const QueueConfig* queue = checked_queue();
    placement_.priority = std::min(submission_.priority.value_or(default_priority(tree_, submitter_, queue)),
                                   tree_.scheduler().max_app_priority);
    if (!may_use_priority(tree_, submitter_, queue, placement_.priority)) {
      return Reason{Cause::kAcl,
                    fmt::format("the acl_application_max_priority of {} does not give {} priority {}", queue->path,
                                submission_.user, placement_.priority),
                    checked_queue_};
    }
    if (may_submit(tree_, submitter_, name_)) return {};
    const std::optional<QueueId> target = tree_.find(name_);
    const bool awaits_refresh = target && !tree_.queues()[*target].acls_apply;
    return Reason{
        Cause::kAcl,
        fmt::format(
            "{} is not in the acl_submit_applications of {} or of any queue above it{}", submission_.user,
            target ? tree_.queues()[*target].path : name_,
            awaits_refresh ? " (Hadoop applies a template's ACLs to an existing queue only after a refresh)" : ""),
        target.value_or(kNoId)};
  }

  std::optional<Reason> find_leaf() {
    std::optional<QueueId> found = tree_.find(name_);
    if (found && tree_.queues()[*found].kind == QueueKind::kPlan) {
      found = tree_.find(name_ + "-default");
      if (!found)
        return Reason{Cause::kMapping,
                      fmt::format("{} is reservable, and Hadoop finds its queue only by the short name", name_)};
    }
    const bool may_create = is_mapped_ || !tree_.context().has(Difference::kNoFlexibleCreation);
    if (!found && (!may_create || tree_.is_ambiguous(name_) || has_empty_part(name_) || parent_of(name_).empty())) {
      return unknown_queue();
    }
    try {
      if (!found) found = create_queue(tree_, name_, setting_.now, setting_.resized);
    } catch (const InputError& error) {
      return Reason{Cause::kMapping, fmt::format("there is no queue {}{}, and it cannot be created: {}", name_,
                                                 suggestion(), error.diagnostic().cause)};
    }
    const QueueConfig& queue = tree_.queues()[*found];
    if (!queue.is_leaf) return Reason{Cause::kMapping, fmt::format("{} is not a leaf queue", queue.path), *found};
    if (queue.kind == QueueKind::kManagedLeaf && !is_mapped_) {
      return Reason{Cause::kMapping,
                    fmt::format("{} is auto-created, and takes only apps that a mapping sends there", queue.path),
                    *found};
    }
    if (queue.kind == QueueKind::kDynamic && tree_.find(name_) != found) {
      return Reason{
          Cause::kMapping,
          fmt::format("Hadoop creates {} but then cannot find it as {}; give the full path", queue.path, name_),
          *found};
    }
    placement_.leaf = *found;
    if (queue.kind != QueueKind::kPlanLeaf) placement_.lifetime = queue.app_lifetime;
    return {};
  }

  [[nodiscard]] Reason unknown_queue() const {
    return {Cause::kMapping, describe_missing_queue(tree_, name_) + (tree_.is_ambiguous(name_) ? "" : suggestion())};
  }

  [[nodiscard]] std::string suggestion() const {
    if (is_mapped_ || tree_.queues().size() > kMostQueuesToSuggestFrom) return {};
    std::vector<std::string> names;
    for (const QueueConfig& queue : tree_.queues()) {
      if (queue.live && queue.is_leaf) names.push_back(parent_of(name_).empty() ? queue.name : queue.path);
    }
    const std::optional<std::string> nearest = nearest_word(name_, names);
    return nearest ? fmt::format(" (did you mean {}?)", *nearest) : "";
  }

  QueueTree& tree_;
  const Submission& submission_;
  const PlacementSetting& setting_;
  Submitter submitter_;
  std::string name_;
  bool is_mapped_ = false;
  QueueId checked_queue_ = kNoId;
  std::optional<std::string> master_label_;
  AppPlacement placement_;
};

}  // namespace

AppPlacement place_app(QueueTree& tree, const Submission& submission, const PlacementSetting& setting) {
  return Placer{tree, submission, setting}.place();
}

}  // namespace fairway
