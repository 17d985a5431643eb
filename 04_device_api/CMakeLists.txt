strata_add_layer(device_api strata::dispatch src/arguments.cpp src/buffer.cpp src/workspace.cpp)
set_target_properties(strata_device_api PROPERTIES UNITY_BUILD ON)
add_library(strata::strata ALIAS strata_device_api)
if(STRATA_C_API)
  add_subdirectory(c_api)
endif()

strata_add_examples(strata::device_api demo sum statistics custom_operator graph explain own_policy
  load_balance scan line_starts recurrence sparse_matrix three_kernel_scan sort sort_words line_of sampling
  marks ladder walks)
