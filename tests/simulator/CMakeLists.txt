# strata::simulator stands in for the CUDA runtime. See README.md.
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS context)
find_package(Threads REQUIRED)
include("${PROJECT_SOURCE_DIR}/.cmake/libcudacxx.cmake")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(strata_simulator STATIC ${sources})
set(headers "${CMAKE_INSTALL_INCLUDEDIR}/strata-simulator")
strata_export(simulator "${headers}")
strata_own_target(strata_simulator)
target_include_directories(strata_simulator PRIVATE src)
target_compile_features(strata_simulator PUBLIC cxx_std_20)
target_link_libraries(strata_simulator PUBLIC Threads::Threads strata::libcudacxx PRIVATE Boost::context)
target_compile_definitions(strata_simulator PUBLIC STRATA_SIMULATOR)

# Every access of every kernel passes through it, so it is optimised in any kind of build.
target_compile_options(strata_simulator PRIVATE -O2)
set_target_properties(strata_simulator PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 18)

# Otherwise libcu++ would include the real toolkit's headers for short floats, wherever it finds them.
target_compile_definitions(strata_simulator PUBLIC CCCL_DISABLE_FP16_SUPPORT)

# Thrust, for those who include it, runs on the CPU too.
target_compile_definitions(strata_simulator INTERFACE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)

# As under nvcc: the runtime's header is always there, `#pragma unroll` is known, memory may be read as
# vectors, a volatile may be added to, the host's -ffast-math does not reach a kernel, and
# `__fadd_rn` and its kind are never fused.
target_compile_options(strata_simulator INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include cuda_runtime.h;-Wno-unknown-pragmas;-fno-strict-aliasing;-fno-fast-math;-ffp-contract=off>"
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-volatile>"
  "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-pass-failed;-Wno-deprecated-volatile>")

# The program's calls of these go to src/hooks first.
foreach(function memcpy memmove memset malloc free _Znwm _Znam __assert_fail)
  target_link_options(strata_simulator INTERFACE LINKER:--wrap=${function})
endforeach()

include(other_headers.cmake)

add_executable(strata_rewrite rewrite/architecture.cpp rewrite/main.cpp
  rewrite/rewrite.cpp rewrite/tokens.cpp rewrite/vectors.cpp)
add_executable(strata::rewrite ALIAS strata_rewrite)
strata_own_target(strata_rewrite)
target_compile_features(strata_rewrite PRIVATE cxx_std_20)
target_compile_options(strata_rewrite PRIVATE -O2)
set_target_properties(strata_rewrite PROPERTIES EXPORT_NAME rewrite UNITY_BUILD ON)
file(GENERATE OUTPUT "$<TARGET_FILE_DIR:strata_rewrite>/compile.sh" INPUT rewrite/compile.sh)
# Only a custom target holds back the compiling of those that depend on it, and not just their linking.
add_custom_target(strata_rewrite_is_built DEPENDS strata_rewrite)
if(STRATA_INSTALL)
  install(TARGETS strata_rewrite EXPORT strata DESTINATION "${CMAKE_INSTALL_LIBDIR}/strata/simulator")
  install(PROGRAMS rewrite/compile.sh DESTINATION "${CMAKE_INSTALL_LIBDIR}/strata/simulator")
endif()
