# shellcheck shell=bash
# Chooses a back end, and builds in its folder. Whoever sources this sets $root, and sources setup.sh.
: "${root:?}"

# Sets $backend and $build, and installs what that back end needs.
choose_backend() {
  need_build_tools
  local choice
  choice=$(cmake "-DSTRATA_BACKEND=${STRATA_BACKEND:-auto}" -P "$root/.cmake/backend.cmake")
  backend=${choice##* }
  build=$root/.build/$backend
  say "the back end is $backend"
}

# build_target TARGET [CMAKE_ARGS] configures and builds. Other runs of this script then wait for the
# build folder until `unlock`. What the build prints goes through $build_filter.
build_target() {
  local target=$1 log=$build/configure.log
  shift
  if [[ $backend == simulator ]]; then need_simulator; fi
  mkdir -p "$build"
  exec 9>"$build/lock"
  flock 9
  # CMake refuses a folder that it made before the checkout was moved.
  grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt" || set -- --fresh "$@"
  cmake -S "$root" -B "$build" -G Ninja "-DSTRATA_BACKEND=$backend" -DSTRATA_TESTS=OFF \
    -DSTRATA_BENCH=OFF -DSTRATA_RUN_SOURCE= "$@" >"$log" 2>&1 || { cat "$log" >&2; exit 1; }
  cmake --build "$build" --target "$target" | "${build_filter:-cat}" >&2 || exit 1
}

unlock() { exec 9>&-; }
