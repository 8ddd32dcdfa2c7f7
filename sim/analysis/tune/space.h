#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sim/analysis/tune/knobs.h"
#include "sim/scenario/change/scenario_change.h"

namespace fairway {

/// A config, as each knob's position. Today's is all zeros.
using Point = std::vector<int>;

/// The configs that keep the locks, in which siblings keep their sum and no maximum falls below its capacity.
class Space {
 public:
  /// Throws `InputError` if there are none.
  explicit Space(std::vector<Knob> knobs);

  [[nodiscard]] const std::vector<Knob>& knobs() const { return knobs_; }
  [[nodiscard]] const std::vector<std::size_t>& free_knobs() const { return free_; }
  /// The free ones that are no choices, or all of them if there are none such.
  [[nodiscard]] std::vector<std::size_t> numeric_knobs() const;
  /// The capacities that keep a sum with this one, itself among them. Empty for other knobs.
  [[nodiscard]] const std::vector<std::size_t>& family_of(std::size_t knob) const { return families_[family_[knob]]; }
  /// Today's config or, where that breaks a bound, the nearest.
  [[nodiscard]] Point start() const { return settled(Point(knobs_.size())); }

  /// The nearest point of the space. A sum is mended by the siblings of `held`, as far as they can.
  [[nodiscard]] Point settled(Point point, std::optional<std::size_t> held = {}) const;
  /// From today's config: 1 for each changed setting, and more the further it moved, most for a guarantee.
  [[nodiscard]] double distance(const Point& point) const;
  /// The point nearest to `from` with these settings, as far as they are knobs.
  [[nodiscard]] Point with(Point from, const Assignments& settings) const;
  /// The properties that differ from today's.
  [[nodiscard]] Assignments changes(const Point& point) const;

 private:
  void mend_sum(const std::vector<std::size_t>& family, std::optional<std::size_t> held, Point& point) const;
  [[nodiscard]] std::string spell_resources(std::size_t index, const Point& point) const;

  std::vector<Knob> knobs_;
  std::vector<std::size_t> free_;
  std::vector<std::vector<std::size_t>> families_{1};
  std::vector<std::size_t> family_;
  std::vector<std::pair<std::size_t, std::size_t>> capped_;  ///< A capacity and its maximum.
};

}  // namespace fairway
