# All of the C API but its compiler. That is NVRTC, or in the simulator's tests a stand-in.
add_library(strata_c_core OBJECT EXCLUDE_FROM_ALL algorithm.cu boundary.cu cache.cpp for_each.cu function.cu
  merge_sort.cu radix_sort.cu reduce.cu scan.cu search.cu types.cu)
strata_own_target(strata_c_core)
strata_use_simulator(strata_c_core)
target_include_directories(strata_c_core PUBLIC .)
target_link_libraries(strata_c_core PUBLIC strata::device_api)
set_target_properties(strata_c_core PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT STRATA_CHOSEN_BACKEND STREQUAL "cuda")
  return()
elseif(NOT TARGET CUDA::nvrtc)
  message(FATAL_ERROR "The C API needs NVRTC, which this CUDA Toolkit lacks. Install it, or set STRATA_C_API to OFF.")
endif()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/0[123]_*/include/*.cuh")
add_custom_command(OUTPUT headers.cpp DEPENDS ${headers} embed.cmake VERBATIM
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=headers.cpp -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake" ${headers})

# It has its own copy of the CUDA runtime, and shows nothing but the names of c_api.h.
add_library(strata_c_api SHARED nvrtc.cpp $<TARGET_OBJECTS:strata_c_core> "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
add_library(strata::c_api ALIAS strata_c_api)
strata_own_target(strata_c_api)
target_link_libraries(strata_c_api PRIVATE $<BUILD_INTERFACE:strata_c_core> CUDA::nvrtc ${CMAKE_DL_LIBS})
# CUDA::nvrtc brings the driver along, which must not be needed just to load the library. And NVRTC opens a
# library of its own, for which an RPATH is searched but the newer RUNPATH is not.
target_link_options(strata_c_api PRIVATE LINKER:--as-needed LINKER:--disable-new-dtags
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_include_directories(strata_c_api INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_include)
target_compile_definitions(strata_c_api PRIVATE "STRATA_TOOLKIT_INCLUDE=\"${toolkit_include}\"")
set_target_properties(strata_c_api PROPERTIES EXPORT_NAME c_api OUTPUT_NAME strata VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH "${CUDAToolkit_LIBRARY_DIR}" BUILD_WITH_INSTALL_RPATH ON)
if(STRATA_INSTALL)
  install(TARGETS strata_c_api EXPORT c_api)
  install(EXPORT c_api NAMESPACE strata:: FILE c_api-targets.cmake DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/strata")
endif()

if(STRATA_EXAMPLES)
  enable_language(C)
  add_executable(example_readings examples/readings.c)
  target_link_libraries(example_readings PRIVATE strata::c_api CUDA::cudart_static)
  target_compile_options(example_readings PRIVATE -Wall -Wextra)
  set_target_properties(example_readings PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF OUTPUT_NAME readings)
  add_test(NAME 04_device_api/c_api/readings COMMAND example_readings)
endif()
