#include "scheduler/event/description.h"
#include "scheduler/hdrf/hdrf_policy.h"

namespace fairway {

PolicyDescription describe_hdrf_policy() { return describe_event_policy("hdrf", make_hdrf_policy); }

}  // namespace fairway
