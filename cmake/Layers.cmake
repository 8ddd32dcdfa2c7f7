# Each layer is a target whose include path holds its own folders and those of the layers beneath it, and no others.
# So an include that points the wrong way finds no file. The layers' objects make up the one library, fairway_core.

include(cmake/Unity.cmake)

add_library(fairway_core STATIC)
target_include_directories(fairway_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

# fairway_layer(NAME FOLDERS … [ABOVE layers…] [LIBRARIES …])
function(fairway_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;ABOVE;LIBRARIES")
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  foreach(folder IN LISTS layer_FOLDERS)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(APPEND sources ${found})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${view}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  endforeach()
  list(FILTER sources EXCLUDE REGEX "(sim/cli/main|sim/cli/allocator|mpi_module).cpp$")
  list(TRANSFORM layer_ABOVE PREPEND fairway_)

  add_library(fairway_${name} OBJECT ${sources})
  fairway_compile_by_folder(fairway_${name})
  target_include_directories(fairway_${name} PUBLIC ${view})
  target_link_libraries(fairway_${name} PUBLIC ${layer_ABOVE} PRIVATE fmt::fmt ${layer_LIBRARIES})
  target_sources(fairway_core PRIVATE $<TARGET_OBJECTS:fairway_${name}>)
  target_link_libraries(fairway_core PRIVATE fmt::fmt ${layer_LIBRARIES})
endfunction()
