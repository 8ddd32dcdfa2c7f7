find_package(benchmark REQUIRED)

# Each folder of bench/ that holds C++ is one program, FOLDER_bench. One without a main gets Google Benchmark's.
file(GLOB bench_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/bench bench/*/*.cpp)
list(TRANSFORM bench_files REPLACE "/.*" "" OUTPUT_VARIABLE benches)
list(REMOVE_DUPLICATES benches)
foreach(bench IN LISTS benches)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/${bench}/*.cpp)
  add_executable(${bench}_bench ${bench_sources})
  target_link_libraries(${bench}_bench PRIVATE fairway_core fmt::fmt benchmark::benchmark)
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/bench/${bench}/main.cpp)
    target_link_libraries(${bench}_bench PRIVATE benchmark::benchmark_main)
  endif()
endforeach()
