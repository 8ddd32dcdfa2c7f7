#include "sim/engine/thrash_guard.h"

#include <utility>

namespace fairway {

bool ThrashGuard::is_thrashing() {
  constexpr std::int64_t kLeastWindow = 1000;
  constexpr std::int64_t kTurnovers = 20;
  bool has_hope = std::exchange(progress_, apps_.progress()) != apps_.progress();
  std::int64_t running = 0;
  for (const Node& node : ledger_.nodes()) {
    running += std::ssize(node.containers);
    for (const ContainerId id : node.containers) {
      has_hope = has_hope || (ledger_.container(id).start <= since_ && apps_.is_bound_to_end(id));
    }
  }
  if (!has_hope) return true;
  preemptions_ = 0;
  window_ = kLeastWindow + kTurnovers * running;
  since_ = ledger_.now();
  return false;
}

}  // namespace fairway
