# What puts plans into words. Most of each file's time goes on <sstream>, so they are compiled as one.
set(descriptions src/description.cpp src/plan_text.cpp src/for_each_description.cpp
  src/merge_sort_description.cpp src/radix_sort_description.cpp src/reduce_description.cpp
  src/scan_description.cpp src/search_description.cpp)
set_source_files_properties(${descriptions} PROPERTIES UNITY_GROUP descriptions)

strata_add_layer(dispatch strata::agent ${descriptions}
  src/call.cpp src/context.cpp src/device.cpp src/error.cpp src/gpu.cpp src/plan.cpp src/scratch.cpp
  src/for_each_plan.cpp src/merge_sort_plan.cpp src/radix_sort_plan.cpp src/reduce_plan.cpp
  src/scan_plan.cpp src/search_plan.cpp src/segments_plan.cpp src/sort_plan.cpp)
set_target_properties(strata_dispatch PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
  UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
target_link_libraries(strata_dispatch PRIVATE ${CMAKE_DL_LIBS}) # NVTX loads the profiler.
strata_apply_offset_type(strata_dispatch)
strata_add_examples(strata::dispatch plans two_finishes merge_ways)
