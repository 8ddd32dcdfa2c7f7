# The library is static, so its users link what it links.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/FairwayTargets.cmake)
