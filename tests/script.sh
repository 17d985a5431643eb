#!/usr/bin/env bash
# script.sh BACKEND tests ./strata as a user would, in a copy of the checkout with a space in its path.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d "${TMPDIR:-/tmp}/strata script.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p checkout/.build
cp -r "$root"/{.cmake,.tools,0[1-4]_*,CMakeLists.txt,strata,tests} checkout
if [[ -d $root/.build/python ]]; then ln -s "$root/.build/python" checkout/.build/python; fi
export STRATA_BACKEND=$1
strata=checkout/strata

# expect STATUS TEXT COMMAND... checks a command's exit status, and that it printed TEXT.
expect() {
  local expected=$1 text=$2 status=0
  shift 2
  "$@" >output 2>&1 || status=$?
  if [[ $status != "$expected" ]] || ! tr -s ' \n' ' ' <output | grep -qF -- "$text"; then
    cat output
    echo "FAILED: '$*' should exit with $expected and print '$text', but exited with $status"
    exit 1
  fi
}

printf '\xef\xbb\xbfone\r\ntwo\r\n\0\xff\nno newline' >"odd %s file.txt"
: >empty
expect 0 "odd %s file.txt has 3 lines in 26 bytes" $strata demo "odd %s file.txt"
expect 0 "empty has 0 lines" $strata demo empty
expect 0 "the back end is $1" $strata demo
expect 0 "4 lines start in 26 bytes" $strata run checkout/04_device_api/examples/line_starts.cu "odd %s file.txt"
expect 0 "0 lines start in 0 bytes" $strata run checkout/04_device_api/examples/line_starts.cu empty
expect 2 "Is a directory" $strata run checkout/04_device_api/examples/line_starts.cu checkout
expect 2 "cannot read 'absent': No such file" $strata demo absent
expect 2 "Is a directory" $strata demo checkout

folder="a folder; \$(of) \"mine\""
mkdir "$folder"
echo 'constexpr int base = 40;' >"$folder/beside.h"
printf '\xef\xbb\xbf#include <strata/reduce.cuh>\r\n#include <cstdio>\r\n#include "beside.h"\r\n%s\r\n' \
  'int main(int, char** argv) { puts(argv[1]); return base + strata::max(strata::Buffer<int>{1, 2}); }' \
  >"$folder/my sum.cu"
expect 42 "two words" $strata run "$folder/my sum.cu" "two words"
echo 'int main() { return undeclared; }' >broken.cu
expect 1 "broken.cu" $strata run broken.cu
for status in 5 6; do # The second is older than the first one's program.
  echo "int main() { return $status; }" >backup.cu
  touch --date=2001-01-01 backup.cu
  mv backup.cu restored.cu
  expect $status "the back end" $strata run restored.cu
done
printf '\xff\xfei\0' >wide.cu
expect 2 "Save it as UTF-8" $strata run wide.cu
expect 2 "'absent.cu' is not a file" $strata run absent.cu

# A course's file, with its launch in a macro in a header, on the simulator whatever the back end.
printf '%s\r\n' "#define RUN(kernel, ...) kernel<<<1, \\" '  32>>>(__VA_ARGS__)' \
  '__global__ void fill(int* out, int step) {' '  out[threadIdx.x * step] = threadIdx.x; // </script>' '}' \
  >"$folder/kernels.cuh"
printf '\xef\xbb\xbf#include "kernels.cuh"\r\n%s\r\n' \
  'int main(int, char** argv) { int* out; cudaMalloc(&out, 4096); RUN(fill, out, atoi(argv[1])); }' >"$folder/my fill.cu"
run=(env STRATA_BACKEND=auto "$strata" run)
expect 0 "kernels.cuh:4 1 32 128" "${run[@]}" --counters "$folder/my fill.cu" 8
expect 3 "$folder/kernels.cuh:4: out[threadIdx.x * step]" "${run[@]}" --picture "$folder/my fill.cu" 0
expect 0 "the picture is in my fill.picture.html" env STRATA_CHECKS=off "${run[@]}" --picture "$folder/my fill.cu" 0
expect 0 '// \u003c/script>' cat "my fill.picture.html"
expect 2 "must be on or off" env STRATA_CHECKS=0 "${run[@]}" --counters "$folder/my fill.cu" 1
expect 2 "--block goes with --picture" "${run[@]}" --block=1 broken.cu
expect 2 "takes one whole number" "${run[@]}" --picture --block=1,1 "$folder/my fill.cu" 1
expect 2 "must end in .html" "${run[@]}" --picture=broken.cu broken.cu
expect 2 "cannot be written" "${run[@]}" --picture=absent/page.html broken.cu
expect 2 "no option '--pitcure'" "${run[@]}" --pitcure broken.cu
expect 2 "needs the simulator" env STRATA_BACKEND=cuda $strata run --counters broken.cu
echo '#include <cooperative_groups.h>' >groups.cu
expect 1 "<cooperative_groups.h> is not supported" "${run[@]}" --counters groups.cu
printf '#ifdef __CUDA_ARCH__\n#else\n#endif\n#if __CUDA_ARCH__ >= 300\n#endif\nint main() {}\n' >arch.cu
expect 1 "$work/arch.cu:4:" "${run[@]}" --counters arch.cu
echo '__global__ void k(int* p) { asm("mov.u32 %0, %%laneid;" : "=r"(*p)); } int main() {}' >ptx.cu
expect 1 "inline PTX is not supported" "${run[@]}" --counters ptx.cu

expect 0 "Wrongly promised" $strata examples 02_agent/
expect 2 "takes one layer" $strata examples 05_nothing
expect 2 "no command 'frobnicate'" $strata frobnicate
expect 2 "takes one algorithm" $strata tune nothing
expect 2 "tune needs a GPU" env STRATA_BACKEND=simulator $strata tune reduce
expect 2 "bench needs a GPU" env STRATA_BACKEND=simulator $strata bench
expect 1 "must be auto, cuda or simulator" env STRATA_BACKEND=gpu $strata demo

# A moved checkout is configured afresh. Ninja is left out, since it would build everything again.
mv checkout moved
mkdir idle
# shellcheck disable=SC2016 # The new script expands them.
printf '#!/bin/sh\nif [ "$1" != --build ]; then exec "%s" "$@"; fi\n' "$(command -v cmake)" >idle/cmake
chmod +x idle/cmake
expect 0 "empty has 0 lines" env "PATH=$work/idle:$PATH" moved/strata demo empty
mv moved checkout

# The choice of a back end, on made-up machines: choose NVIDIA_SMI_BODY PCI_VENDOR.
choose() {
  mkdir -p bin sys/bus/pci/devices/0
  printf '#!/bin/sh\n%s\n' "$1" >bin/nvidia-smi
  chmod +x bin/nvidia-smi
  echo "$2" >sys/bus/pci/devices/0/vendor
  echo 0x030200 >sys/bus/pci/devices/0/class
  PATH=$work/bin:$PATH cmake -DSTRATA_BACKEND=auto "-DSTRATA_SYSFS=$work/sys" "${@:3}" -P checkout/.cmake/backend.cmake
}
expect 0 "back end: simulator" choose "exit 9" 0x8086
expect 0 "back end: cuda" choose "echo 8.9" 0x10de -DCMAKE_CUDA_COMPILER=nvcc
expect 1 "repair its driver, or choose the CPU simulator with STRATA_BACKEND=simulator" choose "exit 9" 0x10de
expect 1 "compute capability 6.1" choose "echo 6.1" 0x10de
unset CUDACXX
expect 1 "needs nvcc" choose "echo 8.9" 0x10de -DCMAKE_FIND_ROOT_PATH=/nowhere -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=ONLY
