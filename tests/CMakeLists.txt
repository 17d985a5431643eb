find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h REQUIRED)

add_library(strata_test_support OBJECT support/main.cpp)
strata_own_target(strata_test_support)
target_include_directories(strata_test_support PUBLIC support)
target_include_directories(strata_test_support SYSTEM PUBLIC "${DOCTEST_INCLUDE_DIR}")
target_link_libraries(strata_test_support PUBLIC strata::${STRATA_CHOSEN_BACKEND} strata_harness)
target_compile_definitions(strata_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Many sizes depend on the GPU, so an index that fits a vector on one back end may overrun it on the other.
target_compile_definitions(strata_test_support PUBLIC _GLIBCXX_ASSERTIONS)

# strata_add_suite(NAME LAYER SOURCE...) is a doctest program that sees LAYER and those below it.
function(strata_add_suite name layer)
  string(MAKE_C_IDENTIFIER "test_${name}" target)
  strata_add_executable(${target} ${ARGN} LAYER ${layer})
  strata_own_target(${target})
  target_link_libraries(${target} PRIVATE strata_test_support)
  if(STRATA_CHOSEN_BACKEND STREQUAL "simulator") # Its files share their headers, and many templates.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(NOT name MATCHES "^simulator/") # Those run a textbook's idioms.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT STRATA_STRICT=on)
  endif()
endfunction()

# A test that this back end cannot run is listed all the same, as skipped.
function(strata_skip name reason)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
endfunction()

# strata_must_not_compile(NAME LAYER SOURCE MESSAGE...) builds SOURCE with CASE_<the last part of NAME>
# defined, and passes if that gives one error for each MESSAGE, and no other.
function(strata_must_not_compile name layer source)
  string(MAKE_C_IDENTIFIER "refused_${name}" target)
  cmake_path(GET name FILENAME case)
  strata_add_executable(${target} ${source} LAYER ${layer})
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(${target} PRIVATE CASE_${case})
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-ferror-limit=0>")
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" "-DBUILD=${CMAKE_BINARY_DIR}" -DTARGET=${target}
    "-DMESSAGES=${ARGN}" -P "${PROJECT_SOURCE_DIR}/tests/support/must_not_compile.cmake")
  set_tests_properties(${name} PROPERTIES RESOURCE_LOCK build_folder LABELS compile)
endfunction()

include(simulator/tests.cmake)

foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()

if(TARGET strata::device_api)
  include(package/tests.cmake)
  add_test(NAME script COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/script.sh" ${STRATA_CHOSEN_BACKEND})
  set_tests_properties(script PROPERTIES TIMEOUT 600)
endif()

include(support/headers_alone.cmake)
