#pragma once

#include <string>

#include "scheduler/config/properties/properties.h"

namespace fairway {

/// `changes`, and with them the capacities that keep each sum of siblings what it is in `base`.
/// `donors` is "siblings", which give in proportion to what they have, or queues by full path or by its end, with
/// commas between. They also get what a lowered capacity frees. A queue whose capacity is in `changes` gives nothing.
/// Percentages, weights and resource vectors are served, for any label. Throws `InputError` if a changed capacity has
/// no donor among its siblings, or the donors have too little.
Properties take_from(const Properties& base, const Properties& changes, const std::string& donors);

/// Whether the key is a queue's capacity, for a label or for none.
bool is_capacity_key(std::string_view key);

}  // namespace fairway
