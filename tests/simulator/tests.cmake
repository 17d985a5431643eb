# The simulator's own tests. Those that a GPU can run, it runs too, and so vouches for what they expect.
strata_add_suite(simulator/conformance strata::block
  simulator/tests/conformance.cu simulator/tests/idioms.cu simulator/tests/intrinsics.cu simulator/tests/textbook.cu)

file(GLOB bugs CONFIGURE_DEPENDS simulator/bugs/*.cu)
strata_add_executable(planted_bugs ${bugs} LAYER strata::block)
strata_own_target(planted_bugs)
target_link_libraries(planted_bugs PRIVATE strata_harness)
# One of them recurses, so its stack has no known size.
target_compile_options(planted_bugs PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-lineinfo;-Xptxas=--suppress-stack-size-warning>")

strata_add_executable(counted_kernels simulator/nsight/kernels.cu LAYER strata::block)
strata_own_target(counted_kernels)
target_link_libraries(counted_kernels PRIVATE strata_harness)

if(STRATA_EXAMPLES)
  set(examples transpose missing_barrier)
  if(TARGET strata::device_api)
    list(APPEND examples uneven_load cost)
  endif()
  foreach(name IN LISTS examples)
    strata_add_executable(example_${name} simulator/examples/${name}.cu)
    strata_own_target(example_${name})
    if(NOT name STREQUAL "missing_barrier") # script.sh reads its report.
      add_test(NAME simulator/examples/${name} COMMAND example_${name})
    endif()
  endforeach()
endif()

if(STRATA_CHOSEN_BACKEND STREQUAL "simulator")
  strata_add_suite(simulator/suite strata::block simulator/tests/counters.cu simulator/tests/simulator.cu
    simulator/tests/rewrite.cpp simulator/rewrite/rewrite.cpp simulator/rewrite/tokens.cpp)
  add_test(NAME simulator/planted_bugs COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/bugs/check.sh" $<TARGET_FILE:planted_bugs>)
  set_tests_properties(simulator/planted_bugs PROPERTIES TIMEOUT 600)

  strata_add_executable(other_reports simulator/tests/other_reports.cu LAYER strata::block)
  strata_own_target(other_reports)
  function(expect_report name pattern)
    add_test(NAME simulator/reports/${name} COMMAND other_reports ${name})
    set_tests_properties(simulator/reports/${name} PROPERTIES
      PASS_REGULAR_EXPRESSION "strata simulator: ${pattern}.*other_reports.cu:[0-9]+:")
  endfunction()
  expect_report(write_constant "a kernel writes constant memory")
  expect_report(plain_call "host code calls a function that only a kernel can")
  expect_report(trap "a thread calls __trap")
  expect_report(assertion "an assertion fails.*Thread 3 of")
  expect_report(child_launch "a launch from a kernel .* is not supported")
  expect_report(allocate "malloc or new in a kernel is not supported")
  expect_report(far_access "an access far outside every array")
  expect_report(local_atomic "an atomic on a local variable")
  expect_report(much_shared "a launch is beyond the GPU's limits.*52000")
  expect_report(symbol_address "a symbol is not")
  expect_report(symbol_overrun "a copy or a fill goes outside an array.*constants")
  expect_report(host_overrun "host code goes outside an array")
  expect_report(divide "an integer is divided by zero")
  expect_report(symbol_as_argument "a kernel touches memory that is not the device's.*constants")
  expect_report(symbol_in_quotes "a symbol is not")
  expect_report(copy_to_variable "a copy or a fill takes host memory for the device's")
  expect_report(free_of_device "free is given memory that CUDA allocated")
  expect_report(free_of_host "a pointer is freed that CUDA did not allocate")

  strata_add_executable(strict_checks simulator/tests/strict.cu LAYER strata::block)
  strata_own_target(strict_checks)
  set(ways none block_fence fence_before fence fence_after_barrier acquire_load acquire_fence
    acquire_elsewhere release_fence) # As in strict.cu.
  foreach(way IN LISTS ways)
    list(FIND ways ${way} number)
    add_test(NAME simulator/strict/${way} COMMAND strict_checks ${number})
    set_tests_properties(simulator/strict/${way} PROPERTIES ENVIRONMENT STRATA_STRICT=on)
  endforeach()
  set_tests_properties(simulator/strict/none simulator/strict/block_fence simulator/strict/fence_before
    simulator/strict/acquire_elsewhere simulator/strict/release_fence
    PROPERTIES PASS_REGULAR_EXPRESSION "a race between blocks.*afterwards")
  add_test(NAME simulator/strict/is_off_at_first COMMAND strict_checks 0)

  add_custom_target(simulator_tests DEPENDS test_simulator_conformance test_simulator_suite planted_bugs other_reports
    strict_checks)
  if(STRATA_EXAMPLES)
    list(TRANSFORM examples PREPEND example_)
    add_dependencies(simulator_tests ${examples})
    add_test(NAME simulator/picture COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/tests/picture.sh" $<TARGET_FILE:example_transpose>)
    set_tests_properties(simulator/picture PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped" TIMEOUT 120)
  endif()
else()
  foreach(name suite planted_bugs reports picture)
    strata_skip(simulator/${name} "needs the simulator")
  endforeach()
endif()
