# Compiles each folder as one unit. Most of a file's cost is its headers, so this builds several times sooner, and the
# scheduler's small rules are inlined into each other. The price: file-local names must differ within a folder.

if(CMAKE_BUILD_TYPE MATCHES "^(Debug|Dev)$")
  set(unity_by_default OFF)
else()
  set(unity_by_default ON)
endif()
option(FAIRWAY_UNITY "Compile each folder as one unit" ${unity_by_default})

function(fairway_compile_by_folder target)
  if(NOT FAIRWAY_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    # A heartbeat runs through all of these.
    string(REGEX REPLACE "^scheduler/(resource|cluster|capacity/skipping)$" "scheduler/capacity" folder ${folder})
    string(REGEX REPLACE "^sim/app$" "sim/engine" folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
