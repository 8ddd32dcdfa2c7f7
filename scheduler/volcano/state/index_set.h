#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace fairway::volcano {

/// A set of small numbers that knows its size and is quick to walk in order.
class IndexSet {
 public:
  static constexpr std::size_t kEnd = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool contains(std::size_t index) const {
    return index / kBits < words_.size() && (words_[index / kBits] >> index % kBits & 1U) != 0;
  }
  void set(std::size_t index, bool is_member) {
    if (contains(index) == is_member) return;
    if (index / kBits >= words_.size()) words_.resize(index / kBits + 1);
    words_[index / kBits] ^= std::uint64_t{1} << index % kBits;
    size_ = is_member ? size_ + 1 : size_ - 1;
  }
  /// The first member from `index` on, or `kEnd`.
  [[nodiscard]] std::size_t next(std::size_t index) const {
    std::size_t word = index / kBits;
    if (size_ == 0 || word >= words_.size()) return kEnd;
    std::uint64_t bits = words_[word] & ~std::uint64_t{0} << index % kBits;
    while (bits == 0) {
      if (++word == words_.size()) return kEnd;
      bits = words_[word];
    }
    return word * kBits + static_cast<std::size_t>(std::countr_zero(bits));
  }

 private:
  static constexpr std::size_t kBits = 64;
  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
};

}  // namespace fairway::volcano
