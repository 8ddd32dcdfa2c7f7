#include <cmath>

#include "scheduler/config/queues/capacity_settings.h"
#include "scheduler/config/queues/queue_shares.h"
#include "scheduler/resource/java_numbers.h"

namespace fairway {
namespace {

/// Deals one resource type of one label out to siblings: amounts first, then percentages of what those leave, then
/// weights of the rest. A parent with none of the type makes the quotients NaN, which ends as 0, as in Hadoop.
class Dealer {
 public:
  Dealer(const QueueContext& context, const LabelCapacity& parent, std::size_t type, bool is_managed)
      : type_{type},
        is_managed_{is_managed},
        total_{static_cast<double>(context.labels.total(parent.label)[type])},
        parent_minimum_{static_cast<double>(parent.guaranteed[type])},
        parent_maximum_{static_cast<double>(parent.maximum[type])},
        left_{parent_minimum_} {}

  void deal(const std::vector<LabelCapacity*>& children) {
    add_up(children);
    for (const CapacityUnit unit : {CapacityUnit::kAbsolute, CapacityUnit::kPercentage, CapacityUnit::kWeight}) {
      const double pool = left_;
      for (LabelCapacity* child : children) {
        if (wanted(*child).unit == unit) give(*child, minimum_of(wanted(*child), pool));
      }
    }
  }

 private:
  [[nodiscard]] CapacityAmount wanted(const LabelCapacity& child) const {
    return child.minimum_vector ? (*child.minimum_vector)[type_] : CapacityAmount{};
  }

  void add_up(const std::vector<LabelCapacity*>& children) {
    double amounts = 0;
    for (const LabelCapacity* child : children) {
      const CapacityAmount amount = wanted(*child);
      if (amount.unit == CapacityUnit::kAbsolute) amounts = std::trunc(amounts + amount.value);
      if (amount.unit == CapacityUnit::kWeight) weights_ += amount.value;
    }
    if (!is_managed_ && parent_minimum_ < amounts) {
      amount_scale_ = static_cast<float>(parent_minimum_) / static_cast<float>(amounts);
    }
  }

  [[nodiscard]] double minimum_of(CapacityAmount amount, double pool) const {
    const double pool_of_parent = pool / parent_minimum_;
    const double pool_of_total = parent_minimum_ / total_ * pool_of_parent;
    if (amount.unit == CapacityUnit::kAbsolute) return std::floor(amount_scale_ * pool_of_parent * amount.value);
    if (amount.unit == CapacityUnit::kPercentage) return std::floor(total_ * (pool_of_total * amount.value / 100));
    const double part = amount.value / weights_;
    return static_cast<double>(java_long(std::round(part == 1 ? pool : total_ * (pool_of_total * part))));
  }

  [[nodiscard]] double maximum_of(CapacityAmount amount) const {
    const bool is_percentage = amount.unit == CapacityUnit::kPercentage;
    const double maximum =
        std::floor(is_percentage ? total_ * (parent_maximum_ / total_ * amount.value / 100) : amount.value);
    return maximum == 0 || maximum > parent_maximum_ ? parent_maximum_ : maximum;
  }

  void give(LabelCapacity& child, double minimum) {
    const double maximum = maximum_of(child.maximum_vector[type_]);
    if (type_ != kMemory && child.guaranteed.memory_mib() == 0) minimum = 0;
    if (maximum < minimum) minimum = maximum;
    if (minimum > left_) minimum = is_managed_ ? 0 : left_;
    child.guaranteed[type_] = java_long(minimum);
    child.maximum[type_] = java_long(maximum);
    left_ -= minimum;
  }

  std::size_t type_;
  bool is_managed_;
  double total_;
  double parent_minimum_;
  double parent_maximum_;
  double left_;
  double weights_ = 0;
  double amount_scale_ = 1;
};

}  // namespace

void deal_out_vector_shares(const QueueContext& context, std::vector<QueueConfig>& queues, QueueId parent) {
  QueueConfig& queue = queues[parent];
  std::vector<LabelCapacity*> takers;
  for (LabelCapacity& entry : queue.capacities) {
    if (!entry.configured) continue;
    if (parent == kRootQueue) entry.guaranteed = entry.maximum = context.labels.total(entry.label);
    takers.clear();
    for (const QueueId child : queue.children) {
      LabelCapacity* taker = queues[child].capacities.find(entry.label);
      if (taker != nullptr && taker->configured && taker->minimum_vector) takers.push_back(taker);
    }
    for (std::size_t type = 0; type < context.types.size(); ++type) {
      if (context.types.is_declared(type))
        Dealer{context, entry, type, queue.kind == QueueKind::kManagedParent}.deal(takers);
    }
  }
  for (const QueueId child : queue.children) {
    for (LabelCapacity& entry : queues[child].capacities) {
      if (!entry.configured) continue;
      derive_fractions(context.scheduler.calculator, context.labels.total(entry.label),
                       queue.capacities.of(entry.label), entry);
      update_absolute_fractions(context, &queue.capacities, queues[child].capacities);
    }
  }
}

}  // namespace fairway
