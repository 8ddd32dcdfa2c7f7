#include "scheduler/capacity/preemption/shares/sharing.h"

#include <cmath>
#include <cstdint>
#include <optional>

#include "scheduler/resource/java_numbers.h"

namespace fairway::capacity::preemption {

/// The proportions in which the queues that still seek more divide what is left, type by type.
class Sharing::Weights {
 public:
  Weights(const State& state, const std::vector<Seeker>& seekers, bool have_guarantees)
      : is_by_guarantee_alone_{state.has(Difference::kPreemptionByGuaranteeAlone)},
        is_dominant_{state.calculator.is_dominant()},
        width_{is_dominant_ ? state.ledger.types().size() : 1},
        even_{1 / static_cast<float>(seekers.size())} {
    if (have_guarantees) add_up(seekers);
    if (is_by_guarantee_alone_) store_weights(seekers, have_guarantees);
  }

  [[nodiscard]] Amounts slice_for(const Claim& claim, const Amounts& amount) const {
    Amounts slice;
    for (std::size_t type = 0; type < width_; ++type) {
      const double part = static_cast<double>(amount[type]) * static_cast<double>(weight_of(claim, type));
      slice[type] = java_long(is_dominant_ ? std::ceil(part) : part + 0.5);
    }
    if (!is_dominant_) slice[kVcores] = slice[kMemory] > 0 ? 1 : 0;
    return slice;
  }

 private:
  void add_up(const std::vector<Seeker>& seekers) {
    for (const Seeker& seeker : seekers) {
      const Claim& claim = *seeker.claim;
      capacities_ += claim.absolute_capacity;
      for (std::size_t type = 0; type < width_; ++type) {
        guarantees_[type] += claim.guaranteed[type];
        is_truncated_[type] |= claim.guaranteed[type] == 0 && claim.absolute_capacity != 0;
      }
    }
  }

  /// Where the guarantees sum to nothing, a weight keeps its last value.
  void store_weights(const std::vector<Seeker>& seekers, bool have_guarantees) const {
    for (const Seeker& seeker : seekers) {
      Claim& claim = *seeker.claim;
      if (!have_guarantees) claim.weights.fill(even_);
      for (std::size_t type = 0; type < width_; ++type) {
        if (guarantees_[type] != 0) claim.weights[type] = part_of_guarantees(claim, type);
      }
    }
  }

  [[nodiscard]] float part_of_guarantees(const Claim& claim, std::size_t type) const {
    return static_cast<float>(claim.guaranteed[type]) / static_cast<float>(guarantees_[type]);
  }

  [[nodiscard]] float weight_of(const Claim& claim, std::size_t type) const {
    if (is_by_guarantee_alone_) return claim.weights[type];
    if (guarantees_[type] == 0 || capacities_ == 0) return even_;
    if (is_truncated_[type]) return claim.absolute_capacity / capacities_;
    return part_of_guarantees(claim, type);
  }

  bool is_by_guarantee_alone_;
  bool is_dominant_;
  std::size_t width_;
  float even_;
  float capacities_ = 0;
  Amounts guarantees_;
  std::array<bool, kWidth> is_truncated_{};  ///< Some queue's capacity comes to none of this type.
};

int Sharing::ByNeed::operator()(const Seeker& left, const Seeker& right) const {
  const bool on_one_side = (left.served < 1 && right.served < 1) || (left.served >= 1 && right.served >= 1);
  if (left.priority != right.priority && on_one_side) return left.priority > right.priority ? -1 : 1;
  if (left.served < right.served) return -1;
  if (left.served > right.served) return 1;
  // A share of nothing is not a number, and Java puts those last.
  return static_cast<int>(std::isnan(left.served)) - static_cast<int>(std::isnan(right.served));
}

void Sharing::share_out(const Claim& parent) {
  const ShareComparator comparator{round_.state.calculator, parent.ideal};
  guaranteed_.clear();
  unguaranteed_.clear();
  for (const QueueId id : parent.queue->config->children) {
    Claim& child = round_.claim(id, partition_);
    (comparator.is_positive(child.guaranteed) ? guaranteed_ : unguaranteed_).push_back(&child);
  }
  const Amounts left = fill(comparator, guaranteed_, parent.ideal, true);
  if (!unguaranteed_.empty() && comparator.is_positive(left)) fill(comparator, unguaranteed_, left, false);
}

Amounts Sharing::fill(const ShareComparator& comparator, std::span<Claim* const> claims, Amounts left,
                      bool have_guarantees) {
  const auto seek = [&](Claim& claim) {
    const float served = have_guarantees ? comparator.divide(claim.ideal, claim.guaranteed) : 1;
    seekers_.push({&claim, served, claim.priority});
  };
  for (Claim* claim : claims) {
    const bool is_over = comparator.compare(claim->used, claim->guaranteed) > 0;
    claim->ideal = is_over ? each_min(claim->guaranteed, claim->used) + claim->protected_excess : claim->used;
    left -= claim->ideal;
    if (comparator.compare(claim->ideal, claim->used + claim->pending) < 0) seek(*claim);
  }

  std::optional<Amounts> left_after_first;
  while (!seekers_.empty() && comparator.is_positive(left)) {
    const Weights weights{round_.state, seekers_.items(), have_guarantees};
    const Amounts on_offer = left;
    take_neediest();
    for (Claim* claim : neediest_) {
      if (!round_.state.calculator.any_above_zero(left)) break;
      const Amounts accepted = accepted_of(comparator, *claim, each_min(weights.slice_for(*claim, on_offer), left));
      claim->ideal += accepted;
      if (comparator.is_positive(accepted)) seek(*claim);
      left -= accepted;
      if (!left_after_first) left_after_first = left;
      left = each_max(left, {});
    }
  }
  while (!seekers_.empty()) note_underserved(*seekers_.pop().claim);
  return left_after_first.value_or(left);
}

void Sharing::take_neediest() {
  neediest_.clear();
  for (bool is_tied = true; is_tied;) {
    const Seeker first = seekers_.pop();
    neediest_.push_back(first.claim);
    note_underserved(*first.claim);
    if (seekers_.empty()) return;
    note_underserved(*seekers_.top().claim);
    is_tied = ByNeed{}(first, seekers_.top()) >= 0;
  }
}

Amounts Sharing::accepted_of(const ShareComparator& comparator, const Claim& claim, const Amounts& slice) const {
  const Amounts& pending = aim_ == Aim::kReservations ? claim.pending : claim.pending_unreserved;
  const Amounts wanted = comparator.min(slice, claim.used + pending - claim.ideal);
  Amounts accepted = each_min(wanted, each_max(claim.maximum - claim.ideal, {}));
  if (aim_ != Aim::kBalance && claim.queue->config->children.empty()) {
    accepted = comparator.min(accepted, comparator.max(comparator.max(claim.used, claim.guaranteed) - claim.ideal, {}));
  }
  return each_min(each_max(accepted, {}), slice);
}

void Sharing::note_underserved(Claim& claim) {
  if (claim.is_underserved) return;
  claim.is_underserved = true;
  if (claim.queue->config->is_leaf) round_.underserved[partition_].push_back(claim.queue->id);
}

}  // namespace fairway::capacity::preemption
