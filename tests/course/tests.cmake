# The grader asks Ninja for its commands, and a hand-out has no solutions.
set(solutions "${CMAKE_CURRENT_SOURCE_DIR}/solutions")
if(NOT CMAKE_GENERATOR STREQUAL "Ninja" OR NOT EXISTS "${solutions}")
  strata_skip(course "needs Ninja, and the solutions")
  return()
endif()

set(course bash "${PROJECT_SOURCE_DIR}/strata" course)
add_test(NAME course/verify COMMAND ${course} verify --build "${PROJECT_BINARY_DIR}" --solutions "${solutions}")
set_tests_properties(course/verify PROPERTIES TIMEOUT 1200 PROCESSORS 2)
if(STRATA_CHOSEN_BACKEND STREQUAL "simulator")
  add_test(NAME course/commands COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/tests/run.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(course/commands PROPERTIES TIMEOUT 600 COST 100) # Long, so it starts first.
else()
  strata_skip(course/commands "needs the simulator")
endif()

# The grader compiles each part's drivers and cases by themselves. These targets are for clang-tidy, and
# for nvcc where there is no GPU.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${solutions}" "${solutions}/*")
list(TRANSFORM folders PREPEND "${solutions}/")
file(GLOB sources CONFIGURE_DEPENDS stack/* template/assignment/checks/* "${PROJECT_SOURCE_DIR}/docs/course/*/checks/*")
list(FILTER sources INCLUDE REGEX "\\.(cu|cpp)$")
add_library(course_sources OBJECT EXCLUDE_FROM_ALL ${sources})
strata_own_target(course_sources)
strata_use_simulator(course_sources)
target_include_directories(course_sources PRIVATE ${folders} template/solution)
target_link_libraries(course_sources PRIVATE course_harness strata::device_api)
target_compile_options(course_sources PRIVATE -UNDEBUG)
# Nothing links them, and stopping at PTX takes nvcc a third of the time.
set_target_properties(course_sources PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 75-virtual)
