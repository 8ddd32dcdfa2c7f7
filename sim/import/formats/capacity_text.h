#pragma once

// Capacities as Hadoop reports them, back into the form in which it is configured.

#include <string>
#include <string_view>

namespace fairway {

/// Without a float's drift: 60.000004 is "60".
std::string tidy_number(double number);
/// From "[memory-mb=50.0%,vcores=50.0%]" to "50", and likewise to "4w" or "[memory=4096,vcores=50%]".
std::string capacity_of_vector(std::string_view vector);

}  // namespace fairway
