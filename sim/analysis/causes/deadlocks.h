#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/engine/observer.h"

namespace fairway {

/// The cycles of the wait-for graph of half-started `rendezvous` jobs at present, each in file order. A job is in the
/// graph only if it could not complete even once all other work that can end has ended.
std::vector<std::vector<AppId>> find_deadlocks(const RunView& run);

/// What the app's tasks hold while they have no end in sight.
Resources held_idle(const RunView& run, AppId app);
/// The deadlock as one of its apps sees it.
std::string describe_deadlock(const RunView& run, AppId app, std::span<const AppId> cycle);

}  // namespace fairway
