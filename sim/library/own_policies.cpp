#include "scheduler/event/description.h"
#include "scheduler/policies.h"
#include "sim/library/fairway.h"

namespace fairway {

void add_policy(const std::string& name, PolicyFactory factory) { add_policy(describe_event_policy(name, factory)); }

}  // namespace fairway
