# Each family has a suite that includes <strata/strata.cuh>, so that no name of another family can hide one of its own.
strata_add_suite(04_device_api/suite strata::device_api arguments.cu explain.cu misuse.cu)
strata_add_suite(04_device_api/reduce strata::device_api blocking.cu extrema.cu item_types.cu reduce.cu)
# Apart, since on the simulator a program with Thrust is not held to keep host and device memory apart.
strata_add_suite(04_device_api/thrust strata::device_api thrust.cu)
strata_add_suite(04_device_api/scan strata::device_api scan.cu scan_types.cu)
strata_add_suite(04_device_api/single_pass strata::device_api single_pass.cu)
strata_add_suite(04_device_api/select strata::device_api select.cu)
strata_add_suite(04_device_api/segments strata::device_api segmented_reduce.cu)
strata_add_suite(04_device_api/sort strata::device_api radix_sort.cu)
strata_add_suite(04_device_api/merge_sort strata::device_api merge_sort.cu faulty_comparator.cu)
strata_add_suite(04_device_api/search strata::device_api for_each.cu search.cu)
strata_add_suite(04_device_api/search_far strata::device_api search_far.cu)

add_subdirectory(contract)

strata_add_suite(04_device_api/surroundings strata::device_api surroundings.cu)
target_compile_options(test_04_device_api_surroundings PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>-ffast-math)
target_link_options(test_04_device_api_surroundings PRIVATE
  LINKER:--wrap=$<IF:$<STREQUAL:${STRATA_CHOSEN_BACKEND},cuda>,cudaGetDevice,_Z13cudaGetDevicePi>)
set_property(TEST 04_device_api/surroundings APPEND PROPERTY ENVIRONMENT # Freed memory is spoiled at once.
  GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=165)

# These never count past 2^32, so their 64-bit kernels would only take time to compile.
foreach(suite reduce thrust scan select segments sort merge_sort search)
  target_compile_definitions(test_04_device_api_${suite} PRIVATE STRATA_FORCE_32_BIT_OFFSET)
endforeach()

strata_add_executable(debug_comparator debug_comparator.cu)
strata_own_target(debug_comparator)
add_test(NAME 04_device_api/comparator/right COMMAND debug_comparator right)
foreach(fault less_or_equal nan)
  add_test(NAME 04_device_api/comparator/${fault} COMMAND sh -c
    [[ ! out=$("$0" $1 2>&1) && echo "$out" | grep -m1 "not a strict weak order" ]] $<TARGET_FILE:debug_comparator> ${fault})
endforeach()

function(misuse case)
  list(TRANSFORM ARGN PREPEND "strata: .*")
  strata_must_not_compile(04_device_api/misuse/${case} strata::device_api misuse.cu ${ARGN})
endfunction()

# The calls are compiled together, since the headers take longer than all of them.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS misuse.cu)
file(STRINGS misuse.cu messages REGEX "// Refused: ")
list(TRANSFORM messages REPLACE ".*// Refused: " "")
misuse(calls ${messages})
misuse(both_offsets "not both")

# One file, compiled under each offset setting and linked into one program. With nvcc, a fourth copy
# is only PTX for sm_75.
strata_add_suite(04_device_api/mixed_builds strata::device_api mixed_builds.cu)
function(add_build name)
  add_library(mixed_${name} OBJECT one_build.cu)
  target_link_libraries(mixed_${name} PRIVATE strata::device_api)
  strata_use_simulator(mixed_${name})
  target_compile_definitions(mixed_${name} PRIVATE SUM=sum_${name} ${ARGN})
  target_link_libraries(test_04_device_api_mixed_builds PRIVATE mixed_${name})
endfunction()
add_build(dynamic)
add_build(32 STRATA_FORCE_32_BIT_OFFSET)
add_build(64 STRATA_FORCE_64_BIT_OFFSET)
if(STRATA_CHOSEN_BACKEND STREQUAL "cuda")
  add_build(sm_75)
  set_target_properties(mixed_sm_75 PROPERTIES CUDA_ARCHITECTURES 75-virtual)
endif()

if(STRATA_EXAMPLES)
  add_test(NAME 04_device_api/trace COMMAND example_custom_operator)
  set_tests_properties(04_device_api/trace PROPERTIES ENVIRONMENT STRATA_TRACE=1 PASS_REGULAR_EXPRESSION
    "transform_reduce on .*200000 items.*reduce_kernel: grid.*transform_reduce on .*host: right")
endif()

if(STRATA_CHOSEN_BACKEND STREQUAL "cuda")
  strata_add_suite(04_device_api/gpu_only strata::device_api gpu_only.cu gpu_only_scan.cu gpu_only_search.cu
    gpu_only_sort.cu)
  misuse(hidden_result "cannot see what this __device__ lambda returns")
  misuse(no_half_conversions "without __CUDA_NO_HALF_CONVERSIONS__")
else()
  strata_skip(04_device_api/gpu_only "needs a GPU")
  strata_skip(04_device_api/misuse/hidden_result "needs nvcc")
  strata_skip(04_device_api/misuse/no_half_conversions "needs nvcc")
endif()

if(STRATA_CHOSEN_BACKEND STREQUAL "cuda")
  # Only the device linker can fail it, and sm_90's kernels are allowed the fewest registers. As a shared
  # library, it must also keep to itself whatever hands a kernel to its CUDA runtime.
  add_library(separate_compilation SHARED EXCLUDE_FROM_ALL separate_calls.cu separate_operator.cu)
  strata_own_target(separate_compilation)
  target_link_libraries(separate_compilation PRIVATE strata::device_api)
  set_target_properties(separate_compilation PROPERTIES UNITY_BUILD OFF CUDA_SEPARABLE_COMPILATION ON
    CUDA_ARCHITECTURES 90-real)
  target_compile_options(separate_compilation PRIVATE -G -Xcompiler=-Werror)
  add_test(NAME 04_device_api/separate_compilation COMMAND sh -c
    [[ "$0" --build "$1" --target separate_compilation && ! nm -D "$2" | grep -E '4Call(6launch|9handle_of)' ]]
    "${CMAKE_COMMAND}" "${CMAKE_BINARY_DIR}" $<TARGET_FILE:separate_compilation>)
  set_tests_properties(04_device_api/separate_compilation PROPERTIES RESOURCE_LOCK build_folder LABELS compile)
else()
  strata_skip(04_device_api/separate_compilation "needs nvcc")
endif()

if(STRATA_C_API)
  add_subdirectory(c_api)
endif()
