# Compiles each folder as one unit. Most of a file's cost is its headers, so this builds several times sooner, and the
# scheduler's small rules are inlined into each other. The price: file-local names must differ within a folder.

option(FAIRWAY_UNITY "Compile each folder as one unit" ON)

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
    if(NOT folder MATCHES "^scheduler/capacity/(explanation|advice|gangs|preemption)")
      string(REGEX REPLACE "^scheduler/(resource|cluster|capacity/.*)$" "scheduler/capacity" folder ${folder})
    endif()
    string(REGEX REPLACE "^sim/app$" "sim/engine" folder ${folder})
    # Too small to be worth their headers one by one.
    string(REGEX REPLACE "^(scheduler/capacity/preemption)/.*$" "\\1" folder ${folder})
    string(REGEX REPLACE "^(scheduler/volcano)/(actions|plugins|state)$" "\\1" folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
