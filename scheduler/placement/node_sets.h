#pragma once

// The two indexes that are kept for each shape.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "scheduler/base/ids.h"

namespace fairway {

class NodeSet {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  void set(NodeId node, bool member) {
    if (node / 64 >= words_.size()) words_.resize(node / 64 + 1);
    std::uint64_t& word = words_[node / 64];
    const std::uint64_t bit = std::uint64_t{1} << (node % 64);
    size_ += static_cast<std::size_t>(member) - static_cast<std::size_t>((word & bit) != 0);
    word = member ? word | bit : word & ~bit;
  }

  /// The member with `rank` members before it.
  [[nodiscard]] NodeId at(std::size_t rank) const {
    for (std::size_t index = 0;; ++index) {
      std::uint64_t word = words_[index];
      if (word == 0) continue;
      const auto members = static_cast<std::size_t>(std::popcount(word));
      if (rank < members) {
        for (; rank > 0; --rank) word &= word - 1;
        return static_cast<NodeId>(index * 64 + std::countr_zero(word));
      }
      rank -= members;
    }
  }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
};

/// A tournament of the nodes' scores.
class NodeRanking {
 public:
  static constexpr int kUnfit = std::numeric_limits<int>::min();

  NodeRanking() = default;
  explicit NodeRanking(std::size_t nodes) : best_(2 * std::bit_ceil(nodes), kUnfit) {}

  [[nodiscard]] bool empty() const { return best_.empty(); }

  void set(NodeId node, int score) {
    for (std::size_t at = best_.size() / 2 + node; at > 0 && best_[at] != score; at /= 2) {
      best_[at] = score;
      score = std::max(score, best_[at ^ 1]);
    }
  }

  /// The earliest node with the highest score, or `kNoId`.
  [[nodiscard]] NodeId winner() const {
    if (best_[1] == kUnfit) return kNoId;
    std::size_t at = 1;
    while (at < best_.size() / 2) at = 2 * at + (best_[2 * at] == best_[at] ? 0 : 1);
    return static_cast<NodeId>(at - best_.size() / 2);
  }

 private:
  std::vector<int> best_;
};

}  // namespace fairway
