#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "sim/io/files/spill_file.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

/// Keeps 24 bytes of each app in memory, and the rest in a `SpillFile`.
class PackedWorkload final : public Workload {
 public:
  void add(const AppSpec& app);
  /// Makes `find` work. Gives the first app that repeats a name, after the app that had it.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> index_names();
  /// Sets the `after` of an app that was added without one. Call it in file order.
  void set_predecessors(std::uint32_t index, std::vector<std::uint32_t> predecessors);
  /// The apps were added with vcores and GPUs in thousandths, and are to be read in whole units.
  void drop_fractions() { drops_fractions_ = true; }
  /// Apps are to be read with their times counted from `origin`.
  void count_from(Millis origin) { origin_ = origin; }

  [[nodiscard]] std::uint32_t size() const override { return static_cast<std::uint32_t>(entries_.size()); }
  [[nodiscard]] AppSpec app(std::uint32_t index) const override;
  [[nodiscard]] Millis submit_time(std::uint32_t index) const override {
    return std::max<Millis>(0, entries_[index].submit - origin_);
  }
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const override;
  [[nodiscard]] const std::vector<std::uint32_t>& dependent_apps() const override { return dependent_apps_; }
  [[nodiscard]] bool has_recorded_times() const override { return has_recorded_times_; }

 private:
  struct Entry {
    std::uint64_t offset;
    Millis submit;
  };
  struct NameKey {
    std::uint32_t hash;
    std::uint32_t index;
    friend auto operator<=>(NameKey, NameKey) = default;
  };

  SpillFile bytes_;
  std::string scratch_;
  std::deque<Entry> entries_;
  std::deque<NameKey> names_;
  std::map<std::uint32_t, std::vector<std::uint32_t>> predecessors_;
  std::vector<std::uint32_t> dependent_apps_;
  Millis origin_ = 0;
  bool has_recorded_times_ = false;
  bool drops_fractions_ = false;
};

}  // namespace fairway
