# What the layers' CMakeLists share.
include("${CMAKE_CURRENT_LIST_DIR}/strata_add_executable.cmake")
include(GNUInstallDirs)

# Settings for Strata's own targets. None of them reaches a consumer.
function(strata_own_target target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>"
      "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
  endif()
endfunction()

# strata_export(NAME HEADERS) makes strata_NAME known as strata::NAME, with this folder's headers, here
# and when installed. The headers are installed in HEADERS, and each back end's libraries apart.
function(strata_export name headers)
  add_library(strata::${name} ALIAS strata_${name})
  set_target_properties(strata_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  set_property(TARGET strata_${name} APPEND PROPERTY INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
  target_include_directories(strata_${name} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${headers}>")
  if(STRATA_INSTALL)
    install(TARGETS strata_${name} EXPORT strata
      DESTINATION "${CMAKE_INSTALL_LIBDIR}/strata/${STRATA_CHOSEN_BACKEND}")
    install(DIRECTORY include/ DESTINATION "${headers}")
  endif()
endfunction()

# strata_add_layer(NAME BELOW [SOURCE...]) makes strata::NAME from this folder. It sees its own
# headers and those of BELOW, so an upward include does not compile.
function(strata_add_layer name below)
  if(ARGN)
    add_library(strata_${name} STATIC ${ARGN})
    strata_own_target(strata_${name})
    # A shared library that links it must call its own copy, which calls its own CUDA runtime.
    set_target_properties(strata_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    set(scope PUBLIC)
  else()
    add_library(strata_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  strata_export(${name} "${CMAKE_INSTALL_INCLUDEDIR}")
  target_link_libraries(strata_${name} ${scope} ${below})
endfunction()

# strata_add_examples(LAYER NAME...) builds examples/NAME.cu on LAYER alone. Each is a test too.
function(strata_add_examples layer)
  if(NOT STRATA_EXAMPLES)
    return()
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_custom_target(examples_${folder})
  foreach(name IN LISTS ARGN)
    set(target example_${name})
    strata_add_executable(${target} examples/${name}.cu LAYER ${layer})
    strata_own_target(${target})
    target_link_libraries(${target} PRIVATE strata_harness)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY examples)
    add_dependencies(examples_${folder} ${target})
    add_test(NAME ${folder}/examples/${name} COMMAND ${target})
  endforeach()
endfunction()
