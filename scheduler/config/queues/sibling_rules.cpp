#include "scheduler/config/queues/sibling_rules.h"

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace fairway {
namespace {

constexpr float kSumTolerance = 0.0005F;
constexpr std::size_t kChildrenListed = 8;

class ChildrenCheck {
 public:
  ChildrenCheck(const QueueContext& context, const std::vector<QueueConfig>& queues, QueueId parent)
      : context_{context},
        queues_{queues},
        parent_{queues[parent]},
        parent_mode_{capacity_mode(queues, parent_, {&parent, 1})} {}

  void run() const {
    const CapacityMode mode = capacity_mode(queues_, parent_, parent_.children);
    const bool is_root = parent_.parent == kNoId;
    constexpr const char* kOneForm = "use one form, or set yarn.scheduler.capacity.legacy-queue-mode.enabled to false";
    if (mode == CapacityMode::kMixed) {
      refuse(kNoLabel, "mix percentages, weights and absolute resources", kOneForm);
    }
    if (parent_mode_ == CapacityMode::kMixed) {
      context_.queue(parent_.path)
          .refuse("capacity", "the queue's labels give their capacities in another form", kOneForm);
    }
    const bool is_absolute = mode == CapacityMode::kAbsolute;
    if (is_absolute != (parent_mode_ == CapacityMode::kAbsolute) && !is_root) {
      refuse(kNoLabel,
             is_absolute ? "give absolute resources, but their parent does not"
                         : "must give absolute resources, as their parent does",
             kOneForm);
    }
    for (const LabelCapacity& entry : parent_.capacities) {
      if (is_absolute || parent_mode_ == CapacityMode::kAbsolute) check_amounts(entry);
      if (mode == CapacityMode::kPercentage) check_percentages(entry);
    }
  }

 private:
  void check_amounts(const LabelCapacity& entry) const {
    Resources sum;
    for (const QueueId child : parent_.children) sum += queues_[child].capacities.of(entry.label).configured_minimum;
    if (entry.configured_minimum.is_zero() ||
        context_.scheduler.calculator.compare(context_.labels.total(entry.label), entry.configured_minimum, sum) >= 0) {
      return;
    }
    refuse(entry.label,
           fmt::format("are guaranteed {}, more than their parent's {}", context_.types.describe(sum),
                       context_.types.describe(entry.configured_minimum)),
           "lower their capacities, or raise the parent's");
  }

  void check_percentages(const LabelCapacity& entry) const {
    float sum = 0;
    for (const QueueId child : parent_.children) sum += queues_[child].capacities.of(entry.label).capacity;
    const bool is_whole = !(std::abs(1 - sum) > kSumTolerance);
    const PropertyReader parent = context_.queue(parent_.path);
    const std::string name = context_.labels.property(entry.label, "capacity");
    if (!is_whole && std::abs(sum) > kSumTolerance) {
      refuse(entry.label, fmt::format("have capacities that sum to {:.5g}, not 100", sum * 100),
             fmt::format("{} their capacities by {:.4g} in all", sum < 1 ? "raise" : "lower", std::abs(1 - sum) * 100));
    }
    if (parent_mode_ != CapacityMode::kPercentage || parent.boolean("allow-zero-capacity-sum", false)) return;
    if (!is_whole && std::abs(entry.capacity) > kSumTolerance) {
      refuse(entry.label, "have capacities that sum to 0, though their parent has some",
             fmt::format("set {} on the children so that it sums to 100, or set {} to true", name,
                         parent.key("allow-zero-capacity-sum")));
    }
    if (is_whole && entry.capacity == 0) {
      refuse(entry.label, "have capacities that sum to 100, though their parent has none",
             fmt::format("raise {}, or set {} to true", parent.key(name), parent.key("allow-zero-capacity-sum")));
    }
  }

  /// Points at the first child's capacity, or else at the list of children.
  [[noreturn]] void refuse(LabelId label, std::string_view objection, std::string fix) const {
    const std::string name = context_.labels.property(label, "capacity");
    std::optional<Origin> origin;
    std::string listing;
    std::size_t count = 0;
    for (const QueueId id : parent_.children) {
      const PropertyReader child = context_.queue(queues_[id].path);
      if (!origin && child.has(name)) origin = child.origin(name);
      if (++count > kChildrenListed) continue;
      listing += fmt::format("{}{} {}", count > 1 ? ", " : "", queues_[id].name, child.trimmed(name, "unset"));
    }
    if (count > kChildrenListed) listing += fmt::format(" and {} more", count - kChildrenListed);
    throw InputError{
        origin.value_or(context_.queue(parent_.path).origin("queues")),
        fmt::format("the children of {}{} {} ({})", parent_.path, context_.labels.phrase(label), objection, listing),
        std::move(fix)};
  }

  const QueueContext& context_;
  const std::vector<QueueConfig>& queues_;
  const QueueConfig& parent_;
  CapacityMode parent_mode_;
};

}  // namespace

CapacityMode capacity_mode(const std::vector<QueueConfig>& queues, const QueueConfig& parent,
                           std::span<const QueueId> members) {
  bool has_percentage = false;
  bool has_weight = false;
  bool has_absolute = false;
  for (const QueueId member : members) {
    for (const LabelCapacity& of_parent : parent.capacities) {
      const LabelCapacity& entry = queues[member].capacities.of(of_parent.label);
      // An absolute queue hides the percentages listed before it, so Hadoop accepts that order of the two.
      has_percentage = !entry.is_absolute && (has_percentage || entry.capacity > 0);
      has_weight |= entry.weight >= 0;
      has_absolute |= entry.is_absolute;
    }
  }
  const int modes = static_cast<int>(has_percentage) + static_cast<int>(has_weight) + static_cast<int>(has_absolute);
  if (modes > 1 && members.front() != kRootQueue) return CapacityMode::kMixed;
  if (has_weight || members.empty()) return CapacityMode::kWeight;
  return has_absolute ? CapacityMode::kAbsolute : CapacityMode::kPercentage;
}

bool children_have_weights(const std::vector<QueueConfig>& queues, const QueueConfig& parent) {
  // A dynamic leaf falls dormant only among weighted siblings, and no other kind can join them.
  if (!parent.children_with_dormant.empty()) return parent.kind != QueueKind::kManagedParent;
  return capacity_mode(queues, parent, parent.children) == CapacityMode::kWeight;
}

void check_children(const QueueContext& context, const std::vector<QueueConfig>& queues, QueueId parent) {
  if (context.scheduler.legacy_queue_mode) ChildrenCheck{context, queues, parent}.run();
}

}  // namespace fairway
