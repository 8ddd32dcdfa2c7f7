find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC
  fairway_core doctest::doctest rapidcheck fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC FAIRWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each folder that holds *_test.cpp files is one test program.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  file(GLOB area_sources CONFIGURE_DEPENDS ${area}/*.cpp)
  add_executable(${area}_tests ${area_sources})
  fairway_compile_by_folder(${area}_tests)
  target_link_libraries(${area}_tests PRIVATE test_support)
  add_test(NAME ${area} COMMAND ${area}_tests)
endforeach()

target_link_libraries(io_tests PRIVATE ZLIB::ZLIB PkgConfig::COMPRESSION)

if(FAIRWAY_FUZZ)
  add_executable(fuzzer fuzz/libfuzzer/entry.cpp fuzz/targets.cpp)
  target_link_libraries(fuzzer PRIVATE test_support)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_test(NAME true_causes COMMAND ${PROJECT_SOURCE_DIR}/bench/advice/true_causes.py --fairway $<TARGET_FILE:fairway>
                                  --scenarios 2 --first-seed 5 --at-least 90)
add_test(NAME examples COMMAND fairway run scenarios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${PROJECT_BINARY_DIR})
add_test(NAME package
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
add_test(NAME import_fetch COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/import/fetch_test.py $<TARGET_FILE:fairway>)
add_test(NAME sweep_processes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sweep/processes_test.py $<TARGET_FILE:fairway>)

# One test for each page, so that they run side by side.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME docs_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/console_blocks.py $<TARGET_FILE:fairway> ${page})
endforeach()
