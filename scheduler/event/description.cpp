#include "scheduler/event/description.h"

#include <array>
#include <utility>

namespace fairway {
namespace {

constexpr auto kEventSettings = std::to_array<PropertyInfo>({
    {PropertyScope::kAnyQueue, "weight", "1", Modelling::kModelled,
     "The queue's share beside its siblings, in place of a capacity."},
});

}  // namespace

PolicyDescription describe_event_policy(std::string name, PolicyFactory make) {
  return {.name = std::move(name), .make = make, .own_settings = kEventSettings};
}

}  // namespace fairway
