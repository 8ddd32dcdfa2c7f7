#pragma once

// Gangs and the network: nodes sit in racks, and racks in blocks. One rack or one block is a domain.

#include <cstdint>
#include <optional>
#include <string_view>

#include "scheduler/cluster/ledger.h"

namespace fairway {

struct Gang;

/// "rack", "block" or "cluster".
std::string_view name_of(NetworkLevel level);

/// The lowest level at which the two nodes are in one domain.
NetworkLevel distance(const Node& left, const Node& right);
/// The lowest level at which one domain holds all of the app's tasks.
NetworkLevel span_of(const Ledger& ledger, const App& app);

/// The reason, if the free room would hold the gang but for the domain that it requires.
std::optional<Reason> why_network_blocks(const Ledger& ledger, const App& app, const Gang& gang);

/// For a further task of a gang that has started, when only nodes outside its domain have room.
Reason no_room_in_domain(const App& app);

}  // namespace fairway
