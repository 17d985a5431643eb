# shellcheck shell=bash
# Installs what is missing, and nothing else: system packages by apt, Python's into .build/python.
# Whoever sources this sets $root to the top of the checkout.

python_folder=${root:?}/.build/python
PATH=$python_folder/bin:$PATH

say() { printf 'strata: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

# quietly COMMAND... shows what the command printed only if it fails.
quietly() {
  local output
  output=$("$@") || { printf '%s\n' "$output"; return 1; }
}

has() { command -v "$1" >/dev/null; }

has_header() {
  local flags
  read -ra flags <<<"${CXXFLAGS:-}"
  "${CXX:-c++}" "${flags[@]}" -x c++ -E - >/dev/null 2>&1 <<END
#if !__has_include(<$1>)
#error
#endif
END
}

# need TEST THING=PACKAGE... installs each Debian PACKAGE whose THING fails TEST.
need() {
  local test=$1 pair things=() packages=() as_root=()
  shift
  for pair in "$@"; do
    if ! "$test" "${pair%%=*}"; then
      things+=("${pair%%=*}")
      packages+=("${pair#*=}")
    fi
  done
  if [[ ${#packages[@]} == 0 ]]; then return; fi

  if [[ $EUID != 0 ]]; then as_root=(sudo); fi
  local missing="missing: ${things[*]} (Debian's packages: ${packages[*]})"
  local routes="Install them, or use the conda-forge environment or the dev container: see docs/install.md"
  if ! has apt-get || { [[ $EUID != 0 ]] && ! has sudo; }; then fail "$missing. $routes"; fi

  say "installing with apt: ${packages[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "apt could not refresh its lists, and will use the old ones"
  # A machine that has just started is often updating itself, so wait for apt's lock.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${packages[@]}" >/dev/null || fail "$missing, and apt failed. $routes"
}

need_programs() { need has "$@"; }
need_headers() { need has_header "$@"; }

has_python_module() { python3 -c "import $1" 2>/dev/null; }

# need_python_packages NAME installs .tools/requirements/NAME.txt, unless Python has all of it.
need_python_packages() {
  local list=$root/.tools/requirements/$1.txt
  local pip=(python3 -m pip install --quiet --disable-pip-version-check --requirement "$list")
  if PIP_BREAK_SYSTEM_PACKAGES=1 PIP_FIND_LINKS='' "${pip[@]}" --dry-run --no-index >/dev/null 2>&1; then return; fi

  need has_python_module ensurepip=python3-venv
  if [[ ! -d $python_folder ]]; then python3 -m venv "$python_folder"; fi
  hash -r
  say "installing with pip, into .build/python: $(grep -v '^#' "$list" | xargs)"
  "${pip[@]}" >&2
  hash -r
}

# Ubuntu 22.04, on which Gradescope and Colab stand, has GCC 11 as its own and 12 beside it.
need_newer_compiler() {
  need_programs c++=g++
  if (($(c++ -dumpversion | cut -d. -f1) >= 12)); then return; fi
  need_programs g++-12=g++-12
  export CXX=g++-12 CUDAHOSTCXX=g++-12
}

# Puts NVIDIA's wheels on the PATH. They are a toolkit but for two links.
need_nvcc_wheels() {
  need_python_packages nvcc
  local toolkit
  toolkit=$(echo "$python_folder"/lib/*/site-packages/nvidia/cu13)
  ln -sfn lib "$toolkit/lib64"
  ln -sfn libcudart.so.13 "$toolkit/lib/libcudart.so"
  ln -sfn libnvrtc.so.13 "$toolkit/lib/libnvrtc.so"
  PATH=$toolkit/bin:$PATH
}

need_build_tools() {
  need_programs "${CXX:-c++}=g++" cmake=cmake ninja=ninja-build flock=util-linux
  local version
  version=$(cmake --version | grep -m1 -o '[0-9][0-9.]*')
  if ! printf '3.25\n%s\n' "$version" | sort -V -C; then need_python_packages cmake; fi
}

need_simulator() {
  need_programs addr2line=binutils
  need_headers boost/context/fiber.hpp=libboost-context-dev
  if ! cmake -P "$root/.cmake/libcudacxx.cmake" >/dev/null 2>&1; then need_python_packages libcudacxx; fi
}

need_course() {
  need_programs python3=python3 nm=binutils
  has_python_module "msgspec, psutil, tomli_w" || need_python_packages course
}

need_test_tools() {
  need_headers doctest/doctest.h=doctest-dev
  need_programs git=git
}

need_bench_libraries() { need_headers cxxopts.hpp=libcxxopts-dev nlohmann/json.hpp=nlohmann-json3-dev; }
