#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace fairway::capacity {

/// A set of places in the heartbeat order, one bit each.
class SlotSet {
 public:
  void reset(std::size_t slots) {
    words_.assign(slots / kBits + 1, 0);
    slots_ = slots;
    size_ = 0;
  }

  void set(std::size_t slot, bool member) {
    std::uint64_t& word = words_[slot / kBits];
    const std::uint64_t bit = std::uint64_t{1} << (slot % kBits);
    if (((word & bit) != 0) == member) return;
    word ^= bit;
    size_ += member ? 1 : -1;
  }

  /// Makes room for a new slot, which is no member. Those from it on move up by one.
  void insert_slot(std::size_t slot) {
    if (++slots_ % kBits == 0) words_.push_back(0);
    for (std::size_t word = words_.size() - 1; word > slot / kBits; --word) {
      words_[word] = words_[word] << 1U | words_[word - 1] >> (kBits - 1);
    }
    const std::uint64_t below = (std::uint64_t{1} << (slot % kBits)) - 1;
    std::uint64_t& word = words_[slot / kBits];
    word = (word & below) | (word & ~below) << 1U;
  }

  [[nodiscard]] std::int64_t size() const { return size_; }

  /// The first member of [from, to) that `accepts` takes, or `to`.
  template <class Predicate>
  std::size_t find(std::size_t from, std::size_t to, Predicate accepts) const {
    for (std::size_t base = from - from % kBits; base < to; base += kBits) {
      for (std::uint64_t bits = word_within(base, from, to); bits != 0; bits &= bits - 1) {
        const std::size_t slot = base + static_cast<std::size_t>(std::countr_zero(bits));
        if (accepts(slot)) return slot;
      }
    }
    return to;
  }

  /// The last member of [from, to), or `to`.
  [[nodiscard]] std::size_t find_last(std::size_t from, std::size_t to) const {
    for (std::size_t end = to - to % kBits + kBits; end > from; end -= kBits) {
      const std::uint64_t bits = word_within(end - kBits, from, to);
      if (bits != 0) return end - 1 - static_cast<std::size_t>(std::countl_zero(bits));
    }
    return to;
  }

  [[nodiscard]] std::int64_t count(std::size_t from, std::size_t to) const {
    std::int64_t members = 0;
    for (std::size_t base = from - from % kBits; base < to; base += kBits) {
      members += std::popcount(word_within(base, from, to));
    }
    return members;
  }

 private:
  static constexpr std::size_t kBits = 64;

  [[nodiscard]] std::uint64_t word_within(std::size_t base, std::size_t from, std::size_t to) const {
    std::uint64_t bits = words_[base / kBits];
    if (from > base) bits &= ~std::uint64_t{0} << (from - base);
    if (to < base + kBits) bits &= (std::uint64_t{1} << (to - base)) - 1;
    return bits;
  }

  std::vector<std::uint64_t> words_;
  std::size_t slots_ = 0;
  std::int64_t size_ = 0;
};

}  // namespace fairway::capacity
