#pragma once

// Scenarios in which one cause of an app's waiting is taken away. They are experiments, and no advice.

#include <cstdint>
#include <optional>

#include "scheduler/config/settings/keys.h"
#include "sim/analysis/causes/subject_waits.h"
#include "sim/scenario/scenario.h"

namespace fairway {

class Liftings {
 public:
  /// `waits` are the app's in the scenario as it is. Both must outlive this.
  Liftings(const Scenario& scenario, std::uint32_t app, const SubjectWaits& waits)
      : scenario_{scenario}, app_{app}, waits_{waits} {}

  /// Nothing if the cause has no lifting here, or if that would change nothing. Throws `InputError`.
  [[nodiscard]] std::optional<Scenario> without(Cause cause) const;
  /// What `without` sets to lift a limit; empty for any other cause.
  [[nodiscard]] Setting lifting_limit(Cause cause) const { return heeded(raised_limit(cause)); }
  /// Two limits may bind together, so that lifting either one shows nothing.
  [[nodiscard]] std::optional<Scenario> without_any_limit() const;

 private:
  [[nodiscard]] std::optional<Scenario> with_setting(const Setting& setting) const;
  [[nodiscard]] Setting heeded(const Setting& setting) const;
  [[nodiscard]] Setting raised_limit(Cause cause) const;
  [[nodiscard]] Setting others_held_to_guarantee() const;
  [[nodiscard]] Scenario with_app_first() const;
  [[nodiscard]] std::optional<Scenario> with_pooled_nodes() const;
  [[nodiscard]] Scenario with_twice_the_nodes() const;

  const Scenario& scenario_;
  std::uint32_t app_;
  const SubjectWaits& waits_;
};

/// What the lifting does, as in "with no maximum on its queue".
std::string_view describe_lifting(Cause cause);

}  // namespace fairway
