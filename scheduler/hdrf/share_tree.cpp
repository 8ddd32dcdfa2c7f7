// The tree's bookkeeping. `share_order.cpp` reads the order from it.

#include "scheduler/hdrf/share_tree.h"

#include <algorithm>
#include <utility>

#include "scheduler/hdrf/fair_shares.h"

namespace fairway {

void ShareTree::set_rules(std::vector<QueueRule> rules, const Resources& total) {
  for (Claim& claim : claims_) leave_line(claim);
  total_ = total;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    share_per_unit_[type] = total[type] > 0 ? 1 / static_cast<double>(total[type]) : 0;
  }
  for (Claim& claim : claims_) join_line(claim);
  queues_.resize(rules.size());
  for (QueueId id = 0; id < rules.size(); ++id) {
    queues_[id].rule = std::move(rules[id]);
    queues_[id].is_capped = !total.fits_in(queues_[id].rule.maximum);
    queues_[id].version = ++clock_;
  }
  for (QueueId id = 0; id < queues_.size(); ++id) update_headroom(id);
  views_.clear();
}

void ShareTree::add_app(AppId app, QueueId leaf, const Rank& rank) {
  if (app >= claims_.size()) claims_.resize(app + 1);
  claims_[app] = {.leaf = leaf, .place = {0, rank, app}};
}

void ShareTree::set_wants(AppId app, std::span<const Want> wants) {
  Claim& claim = claims_[app];
  const auto has_these = [&](const auto& line) { return std::ranges::equal(line->wants, wants); };
  if (claim.line == nullptr ? wants.empty() : has_these(claim.line)) return;
  std::vector<std::unique_ptr<Line>>& lines = queues_[claim.leaf].lines;
  leave_line(claim);
  if (Line* const left = std::exchange(claim.line, nullptr); left != nullptr && left->places.empty()) {
    count_wants(*left, -1);
    std::erase_if(lines, [&](const auto& line) { return line.get() == left; });
  }
  if (!wants.empty()) {
    auto line = std::find_if(lines.begin(), lines.end(), has_these);
    if (line == lines.end()) {
      line = lines.insert(line, std::make_unique<Line>(Line{{wants.begin(), wants.end()}}));
      count_wants(**line, 1);
    }
    claim.line = line->get();
    join_line(claim);
  }
  touch_path(claim.leaf);
}

void ShareTree::count_wants(const Line& line, int change) {
  for (const Want& want : line.wants) {
    auto entry = std::ranges::lower_bound(wanted_, want.id, {}, [](const Wanted& known) { return known.want.id; });
    if (entry == wanted_.end() || entry->want != want) entry = wanted_.insert(entry, {want, types_in(want.size)});
    entry->lines += change;
    if (entry->lines == 0) wanted_.erase(entry);
    if (want.size.fits_in(largest_want_)) continue;
    largest_want_ = each_max(largest_want_, want.size);
    for (QueueId id = 0; id < queues_.size(); ++id) update_headroom(id);
  }
}

void ShareTree::join_line(Claim& claim) {
  if (claim.line == nullptr) return;
  // Divided, not multiplied by an inverse, so that equal fractions tie.
  claim.place.share = dominant_share(to_fluid(claim.held), to_fluid(total_));
  const double scale = claim.place.share > 0 ? kUnitShare / claim.place.share : 0;
  const FluidAmounts shares = shares_of(claim.held);
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    claim.direction[type] = static_cast<std::int64_t>(shares[type] * scale);
  }
  claim.line->places.insert(claim.place);
  claim.line->held += claim.held;
  claim.line->directions += claim.direction;
}

void ShareTree::leave_line(Claim& claim) {
  if (claim.line == nullptr) return;
  claim.line->places.erase(claim.place);
  claim.line->held -= claim.held;
  claim.line->directions -= claim.direction;
}

void ShareTree::charge(AppId app, const Resources& change) {
  Claim& claim = claims_[app];
  leave_line(claim);
  claim.held += change;
  join_line(claim);
  for (QueueId id = claim.leaf; id != kNoId; id = queues_[id].rule.parent) {
    queues_[id].held += change;
    queues_[id].version = ++clock_;
    update_headroom(id);
  }
}

void ShareTree::set_aside(QueueId leaf, const Resources& change) {
  for (QueueId id = leaf; id != kNoId; id = queues_[id].rule.parent) {
    queues_[id].set_aside += change;
    update_headroom(id);
  }
}

void ShareTree::update_headroom(QueueId id) {
  Queue& queue = queues_[id];
  if (!queue.is_capped) return;
  Resources headroom = each_min(each_max(queue.rule.maximum - queue.held - queue.set_aside, {}), largest_want_);
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (queue.rule.maximum[type] >= total_[type]) headroom[type] = largest_want_[type];
  }
  if (headroom == queue.own_headroom) return;
  queue.own_headroom = headroom;
  touch_subtree(id);
  touch_path(id);
}

std::optional<QueueId> ShareTree::limiting_queue(QueueId leaf, const Resources& size) const {
  for (QueueId id = leaf; id != kNoId; id = queues_[id].rule.parent) {
    const Queue& queue = queues_[id];
    for (std::size_t type = 0; queue.is_capped && type < kMaxResourceTypes; ++type) {
      const std::int64_t maximum = queue.rule.maximum[type];
      if (size[type] > 0 && maximum < total_[type] && queue.held[type] + queue.set_aside[type] + size[type] > maximum) {
        return id;
      }
    }
  }
  return std::nullopt;
}

bool ShareTree::is_within(QueueId queue, QueueId ancestor) const {
  while (queue != kNoId && queue != ancestor) queue = queues_[queue].rule.parent;
  return queue == ancestor;
}

void ShareTree::touch_path(QueueId leaf) {
  for (QueueId id = leaf; id != kNoId; id = queues_[id].rule.parent) queues_[id].version = ++clock_;
}

void ShareTree::touch_subtree(QueueId queue) {
  queues_[queue].version = ++clock_;
  for (const QueueId child : queues_[queue].rule.children) touch_subtree(child);
}

}  // namespace fairway
