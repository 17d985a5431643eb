if(NOT STRATA_CHOSEN_BACKEND STREQUAL "cuda")
  message(FATAL_ERROR "The benchmarks need the CUDA back end: the simulator's times mean nothing.")
endif()
find_package(cxxopts REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(strata_bench_timer STATIC timer.cu)
target_link_libraries(strata_bench_timer PUBLIC strata::strata strata_harness nlohmann_json::nlohmann_json)

strata_add_executable(strata_bench main.cpp blocking.cu blocks.cu c_api.cu extrema.cu ladder.cu offsets.cu
  operators.cu policies.cu scans.cu searches.cu segments.cu selects.cu sorts.cu sums.cu transforms.cu)
target_link_libraries(strata_bench PRIVATE strata_bench_timer strata::c_api cxxopts::cxxopts)

strata_add_executable(strata_tune tune/main.cpp tune/reduce.cu tune/scan.cu tune/segments.cu
  tune/select.cu tune/sort.cu)
target_link_libraries(strata_tune PRIVATE strata_bench_timer)

# Every count here is an int, so 64-bit kernels would only take time to compile. offsets.cu asks for its own.
target_compile_definitions(strata_bench_timer INTERFACE STRATA_FORCE_32_BIT_OFFSET)

foreach(target strata_bench_timer strata_bench strata_tune)
  strata_own_target(${target})
endforeach()
