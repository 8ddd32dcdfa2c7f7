#include "scheduler/event/description.h"
#include "scheduler/hdrf/advice/remedies.h"
#include "scheduler/hdrf/hdrf_policy.h"
#include "scheduler/hdrf/settings.h"

namespace fairway {

PolicyDescription describe_hdrf_policy() {
  PolicyDescription description = describe_event_policy("hdrf", make_hdrf_policy);
  description.reads = hdrf_reads;
  description.remedies = hdrf_remedies;
  return description;
}

}  // namespace fairway
