# The capacity policy's second copy, for scenarios with resource types of their own: see
# scheduler/capacity/state/amounts.h. It is one unit, so file-local names must differ within the policy.

file(GLOB_RECURSE policy_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} scheduler/capacity/*.cpp)
list(FILTER policy_sources EXCLUDE REGEX "/advice/|/description.cpp$")
list(TRANSFORM policy_sources REPLACE ".+" "#include \"\\0\"\n")
string(CONCAT includes "#include \"scheduler/capacity/state/amounts.h\"\n" ${policy_sources})

set(unit ${PROJECT_BINARY_DIR}/capacity_of_all_types.cpp)
file(CONFIGURE OUTPUT ${unit} CONTENT "#define FAIRWAY_ALL_TYPES\n${includes}")
target_sources(fairway_scheduler PRIVATE ${unit})
