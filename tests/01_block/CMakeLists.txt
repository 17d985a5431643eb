strata_add_suite(01_block/suite strata::block bin_sort.cu load_store.cu reduce.cu scan.cu search.cu
  sort.cu stage.cu)
strata_must_not_compile(01_block/includes_agent strata::block ../support/upward.cu "strata/agent/reduce.cuh")
# A consumer gets -std=gnu++20 by default, under which the standard traits count the 128-bit integers.
set_target_properties(test_01_block_suite PROPERTIES CXX_EXTENSIONS ON)
