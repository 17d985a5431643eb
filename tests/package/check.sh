#!/usr/bin/env bash
# check.sh HOW BACKEND STRATA_BUILD [CMAKE_ARGS]
# Builds and runs the project in this folder, outside the checkout, and tries each offset setting.
set -euo pipefail
how=$1 backend=$2 strata_build=$3
shift 3
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d "${TMPDIR:-/tmp}/strata package.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*"
  exit 1
}

mkdir project strata
cp "$root"/tests/package/{CMakeLists.txt,*.cu} project
if [[ $how == find_package ]]; then
  # From the archive, unpacked somewhere else than where it was made.
  cpack --config "$strata_build/CPackConfig.cmake" -B archive
  tar -xzf archive/*.tar.gz -C strata --strip-components=1
  from=-DCMAKE_PREFIX_PATH=$work/strata
  # The checkout's path alone would not do: it may be /strata, which the package's own paths have too.
  if grep -rIlF -e "$root/0" -e "$root/tests" -e "$root/." strata; then
    fail "the package points into the checkout"
  fi
else
  cp -r "$root"/{.cmake,0[1-4]_*,CMakeLists.txt,tests} strata
  from=-DFROM=$work/strata
fi
if [[ $how == FetchContent ]]; then
  git -C strata init --quiet --initial-branch=main
  git -C strata add .
  git -C strata -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet --message=test
  from=-DFROM=file://$work/strata
fi

configure=(cmake -S project -B build "-DHOW=$how" "$from" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@")

# Unless it asks, a consumer gets CUDA or an error, and never the simulator.
"${configure[@]}" >log 2>&1 || true
grep -q '^STRATA_BACKEND:STRING=cuda' build/CMakeCache.txt || fail "the default back end is not cuda"
if [[ $backend == simulator ]]; then rm -r build; fi
configure+=("-DSTRATA_BACKEND=$backend")

# FetchContent ends in add_subdirectory, so its test builds for both.
if [[ $how == add_subdirectory ]]; then
  "${configure[@]}"
  exit
fi

expect() {
  local expected=$1 printed
  shift
  "${configure[@]}" "$@"
  cmake --build build --parallel 2
  printed=$(build/my_program)
  [[ $printed == "$expected" ]] || fail "with $*, it printed '$printed' and not '$expected'"
}

expect "400000 32 64"
build/my_kernel
if grep -E -e '-Wall|-Werror|-O[23] .*/project/|doctest|examples/|/tests/0' build/compile_commands.json; then
  fail "Strata's own flags or targets reached the consumer"
fi
if grep -iE '^(doctest|cxxopts|nlohmann|CMAKE_BUILD_TYPE:STRING=.)' build/CMakeCache.txt; then
  fail "Strata's development settings reached the consumer"
fi

expect "400000 32 refused" -DSTRATA_OFFSET_TYPE=32

# The rest does not depend on how Strata came, and is quickest where its libraries are built already.
if [[ $how != find_package ]]; then exit; fi
expect "400000 64 64" -DSTRATA_OFFSET_TYPE=64

# A file's own macro wins over the project's setting.
sed -i '1i #define STRATA_FORCE_64_BIT_OFFSET' project/main.cu
expect "400000 64 64" -DSTRATA_OFFSET_TYPE=32

if "${configure[@]}" -DSTRATA_OFFSET_TYPE=16 >log 2>&1; then fail "an unknown offset type was accepted"; fi
grep -q "must be dynamic, 32 or 64" log || fail "an unknown offset type was not named"
