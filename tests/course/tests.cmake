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
foreach(kind cu cpp)
  file(GLOB sources CONFIGURE_DEPENDS stack/*.${kind} template/assignment/checks/*.${kind}
    "${PROJECT_SOURCE_DIR}/docs/course/*/checks/*.${kind}")
  add_library(course_${kind} OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(course_${kind} PROPERTIES UNITY_BUILD OFF)
  strata_own_target(course_${kind})
  strata_use_simulator(course_${kind})
  target_include_directories(course_${kind} PRIVATE ${folders} template/solution)
  target_link_libraries(course_${kind} PRIVATE course_harness strata::device_api)
  target_compile_options(course_${kind} PRIVATE -UNDEBUG)
endforeach()
if(STRATA_CHOSEN_BACKEND STREQUAL "cuda")
  # Nothing links them, and stopping at PTX takes nvcc a third of the time.
  set_target_properties(course_cu PROPERTIES CUDA_PTX_COMPILATION ON)
  target_precompile_headers(course_cpp PRIVATE harness/course/checks.hpp) # Each of them includes it.
endif()
