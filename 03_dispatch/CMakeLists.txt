# Most of each file's time goes on the standard headers, so each of these groups is compiled as one.
set(running src/call.cpp src/context.cpp src/device.cpp src/error.cpp src/gpu.cpp src/scratch.cpp)
set(plans src/for_each_plan.cpp src/merge_sort_plan.cpp src/radix_sort_plan.cpp src/scan_plan.cpp
  src/search_plan.cpp src/segments_plan.cpp src/sort_plan.cpp)
set(descriptions src/description.cpp src/plan_text.cpp src/for_each_description.cpp
  src/merge_sort_description.cpp src/radix_sort_description.cpp src/reduce_description.cpp
  src/scan_description.cpp src/search_description.cpp)
foreach(group running plans descriptions)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()

# The last two stay apart, since the course links a student's own in their place.
strata_add_layer(dispatch strata::agent ${running} ${plans} ${descriptions} src/plan.cpp src/reduce_plan.cpp)
set_target_properties(strata_dispatch PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(strata_dispatch PRIVATE ${CMAKE_DL_LIBS}) # NVTX loads the profiler.
strata_apply_offset_type(strata_dispatch)
strata_add_examples(strata::dispatch plans two_finishes merge_ways)
