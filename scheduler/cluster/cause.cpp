#include "scheduler/cluster/cause.h"

#include <array>
#include <utility>

namespace fairway {

namespace {

constexpr auto kCauseTexts = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"am-limit", "The queue's masters already hold all that masters may."},
     {"user-am-limit", "This user's masters already hold all that one user's may."},
     {"max-parallel-apps", "As many apps run as may run at once."},
     {"user-limit", "The user already holds all that one user may hold of the queue."},
     {"queue-maximum", "The queue, or one above it, is at its maximum."},
     {"cluster-full", "Only more nodes would help."},
     {"borrowed", "Its queue is under its guarantee, and another queue holds the room."},
     {"fragmentation", "There is enough free room in all, but not on one node."},
     {"reservation", "The free room is kept for another ask."},
     {"label", "The free room is on nodes of another label."},
     {"locality", "It holds out for the nodes or racks that it asked for."},
     {"heartbeat", "There is room, and the scheduler has not come to it yet."},
     {"gang", "Its tasks must start together, and there is room for only some."},
     {"deadlock", "Half-started apps each hold what another needs."},
     {"max-applications", "It was refused, since the queue has as many apps as it may."},
     {"invalid-request", "It was refused, since it asks for what can never be granted."},
     {"queue-stopped", "It was refused, since its queue is stopped."},
     {"acl", "It was refused, since its user may not submit there."},
     {"mapping", "It was refused, since no queue takes it."},
     {"order", "Room is freed while it waits, and goes to asks that are served before it."},
     {"predecessor", "It is not submitted until other apps have ended."},
     {"topology", "There is room, but not within one rack or block."}});
static_assert(kCauseTexts.size() == kCauseCount);

}  // namespace

std::string_view name_of(Cause cause) { return kCauseTexts.at(static_cast<std::size_t>(cause)).first; }

std::string_view meaning_of(Cause cause) { return kCauseTexts.at(static_cast<std::size_t>(cause)).second; }

}  // namespace fairway
