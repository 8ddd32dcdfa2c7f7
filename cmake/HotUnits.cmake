# Every container passes through these units. Their rules are many small functions, and GCC stops inlining once a
# unit has grown by its usual allowance.

set(inlining --param=inline-unit-growth=400 --param=large-function-growth=600 --param=max-inline-insns-auto=80
             --param=max-inline-insns-single=300)
foreach(unit scheduler/scheduler_capacity scheduler/scheduler_capacity_preemption engine/sim_engine)
  string(REGEX REPLACE "(.*)/(.*)" "CMakeFiles/fairway_\\1.dir/Unity/unity_\\2_cxx.cxx" file ${unit})
  set_property(SOURCE ${PROJECT_BINARY_DIR}/${file} APPEND PROPERTY COMPILE_OPTIONS "$<${gcc_release}:${inlining}>")
endforeach()
