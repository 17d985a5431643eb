option(STRATA_CHECKS "On the simulator, compile programs so that their kernels can be checked and counted" ON)

# strata_use_simulator(TARGET) has the C++ compiler take TARGET's sources as CUDA. It does nothing on
# the CUDA back end, and strata_add_executable calls it.
function(strata_use_simulator target)
  if(NOT STRATA_CHOSEN_BACKEND STREQUAL "simulator")
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)

  # Launches and dynamic shared memory are rewritten after the preprocessor. Clang then no longer knows
  # which code came from macros, and would warn of what it forgives them.
  set(launcher bash "$<TARGET_FILE_DIR:strata::rewrite>/compile.sh" "$<TARGET_FILE:strata::rewrite>"
    ${CMAKE_CXX_COMPILER_ID})
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER ${launcher} ${CMAKE_CXX_COMPILER_LAUNCHER})
  if(TARGET strata_rewrite_is_built)
    add_dependencies(${target} strata_rewrite_is_built)
  endif()
  set(gcc "")
  set(clang -Wno-unused-command-line-argument -Wno-parentheses-equality -Wno-tautological-compare
    -Wno-constant-logical-operand -Wno-gnu-line-marker -Wno-unused-lambda-capture)
  set(both "")

  # The sanitizers are asked only for their calls, which the simulator answers. So they are not linked.
  # The other flags keep each access whole, on its own line, and in one place in the code. Reports need
  # only the lines of -g1, which comes last because -gdwarf-4 asks for everything.
  if(STRATA_CHECKS)
    target_compile_definitions(${target} PRIVATE STRATA_CHECKED)
    set(both -O1 -gdwarf-4 "$<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1>"
      -fsanitize=thread,alignment,integer-divide-by-zero
      -U_FORTIFY_SOURCE -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -fno-stack-clash-protection)
    list(APPEND gcc -fsanitize=bounds -fsanitize-coverage=trace-pc --param=tsan-distinguish-volatile=1
      -Wno-tsan -fno-tree-sra -fno-tree-sink -fno-thread-jumps)
    list(APPEND clang -fsanitize=array-bounds -fsanitize-coverage=trace-pc,no-prune
      "SHELL:-mllvm -tsan-distinguish-volatile" "SHELL:-mllvm -tsan-instrument-read-before-write")
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${both}>"
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:${gcc}>" "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:${clang}>")
endfunction()
