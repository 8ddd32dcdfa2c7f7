#pragma once

// The three ways in which queue properties spell resources. Hadoop has a parser for each, and they differ.

#include <optional>
#include <string>
#include <string_view>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/queues/queue_capacity.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// Whether it has the form of `[memory=4096,vcores=4]`.
bool is_absolute_resources(std::string_view text);
/// Whether it has that form, where an amount may also be a percentage.
bool is_capacity_vector(std::string_view text);

/// The first name in a capacity vector that is not a resource type.
std::optional<std::string> unknown_type_in(std::string_view vector, const ResourceTypes& types);
/// Whether it is one of Hadoop's units, such as "Gi", or empty.
bool is_unit(std::string_view text);

/// Of an amount with one of those units, such as "4Gi".
std::optional<std::int64_t> memory_mib_in(std::string_view text);

/// Zero unless the property has the absolute form and gives some memory.
Resources read_absolute_resources(const PropertyReader& reader, std::string_view name, const ResourceTypes& types);
/// From a bracketed list, a percentage or a weight.
std::optional<CapacityVector> read_capacity_vector(const PropertyReader& reader, std::string_view name,
                                                   const ResourceTypes& types);
/// From `memory=8G,vcores=4`. A type that it leaves out is 0.
Resources read_allocation(const PropertyReader& reader, std::string_view name, const ResourceTypes& types);

/// A configured amount as a count in `Resources`. It saturates.
std::int64_t scaled_amount(const ResourceTypes& types, std::size_t type, std::int64_t amount);

}  // namespace fairway
