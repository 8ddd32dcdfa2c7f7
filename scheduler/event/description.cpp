#include "scheduler/event/description.h"

#include <array>
#include <utility>

#include "scheduler/advice/queue_remedies.h"
#include "scheduler/event/ignored_settings.h"

namespace fairway {
namespace {

constexpr auto kEventSettings = std::to_array<PropertyInfo>({
    {PropertyScope::kAnyQueue, "weight", "1", Modelling::kModelled,
     "The queue's share beside its siblings, in place of a capacity.", "0.25 0.5 1 1.5 2 3 4 5 6 8 10 15 20 30 50 100"},
});

}  // namespace

PolicyDescription describe_event_policy(std::string name, PolicyFactory make) {
  return {.name = std::move(name),
          .make = make,
          .own_settings = kEventSettings,
          .reads = shapes_weighted_queues,
          .remedies = queue_tree_remedies};
}

}  // namespace fairway
