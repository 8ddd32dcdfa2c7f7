cmake_minimum_required(VERSION 3.25)
project(Fairway VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "An exact, fast simulator of Hadoop's CapacityScheduler")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds once where Java rounds twice, which changes decisions.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)
# Resource vectors are short loops of a fixed length, which GCC's -O2 leaves rolled up.
set(gcc_release $<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>)
add_compile_options($<${gcc_release}:-fpeel-loops>)

option(FAIRWAY_SANITIZE "Build with the address and undefined-behaviour sanitisers" OFF)
if(FAIRWAY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

option(FAIRWAY_SANITIZE_THREADS "Build with the thread sanitiser" OFF)
if(FAIRWAY_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_compile_definitions(FAIRWAY_SANITIZE_THREADS)
  add_link_options(-fsanitize=thread)
endif()

option(FAIRWAY_FUZZ "Build the libFuzzer program; needs Clang" OFF)
if(FAIRWAY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

option(FAIRWAY_DISTINCT_IDS "Make each kind of id a type of its own; see scheduler/base/ids.h" OFF)
if(FAIRWAY_DISTINCT_IDS)
  add_compile_definitions(FAIRWAY_DISTINCT_IDS)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

set(json nlohmann_json::nlohmann_json)
fairway_layer(scheduler FOLDERS scheduler LIBRARIES Eigen3::Eigen ${json})
include(cmake/AllTypes.cmake)
fairway_layer(io FOLDERS sim/io ABOVE scheduler
              LIBRARIES Boost::headers ${json} LibXml2::LibXml2 PkgConfig::YAML yaml-cpp ZLIB::ZLIB
                        PkgConfig::COMPRESSION ICU::uc)
fairway_layer(scenario FOLDERS sim/scenario ABOVE io LIBRARIES Boost::headers ${json} LibXml2::LibXml2)
fairway_layer(import FOLDERS sim/import ABOVE scenario LIBRARIES Boost::headers ${json} ${CMAKE_DL_LIBS})
# Only its header: see sim/import/curl_library.h.
find_package(CURL REQUIRED)
target_include_directories(fairway_import SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
fairway_layer(engine FOLDERS sim/engine sim/app ABOVE scenario)
fairway_layer(training FOLDERS sim/training ABOVE engine LIBRARIES ${json})
fairway_layer(analysis FOLDERS sim/analysis ABOVE engine LIBRARIES Boost::headers Eigen3::Eigen ${json} TBB::tbb)
fairway_layer(report FOLDERS sim/report ABOVE analysis training LIBRARIES Boost::headers ${json})
fairway_layer(cli FOLDERS sim/cli sim/library ABOVE report import LIBRARIES CLI11::CLI11 ${json})

include(cmake/HotUnits.cmake)
set_source_files_properties(sim/cli/version.cpp PROPERTIES COMPILE_DEFINITIONS FAIRWAY_VERSION="${PROJECT_VERSION}")

add_executable(fairway sim/cli/main.cpp)
target_link_libraries(fairway PRIVATE fairway_core)
# The sanitisers bring an allocator of their own.
if(NOT FAIRWAY_SANITIZE AND NOT FAIRWAY_SANITIZE_THREADS)
  find_package(mimalloc REQUIRED)
  target_sources(fairway PRIVATE sim/cli/allocator.cpp)
  target_link_libraries(fairway PRIVATE mimalloc)
endif()

include(cmake/PageAssets.cmake)
include(cmake/Mpi.cmake)
include(cmake/Package.cmake)
include(cmake/Install.cmake)

option(FAIRWAY_BENCH "Build the benchmarks" OFF)
if(FAIRWAY_BENCH)
  include(cmake/Benchmarks.cmake)
endif()

option(FAIRWAY_TESTS "Build the tests" OFF)
if(FAIRWAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
