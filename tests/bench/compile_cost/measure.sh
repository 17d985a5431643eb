#!/usr/bin/env bash
# Prints how long a file with one call takes to compile (the best of three), and its object's size.
set -euo pipefail
cd "$(dirname "$0")"
object=$(mktemp)
trap 'rm "$object"' EXIT
includes=()
for folder in ../../../0*/include; do includes+=(-I "$folder"); done

measure() {
  local seconds TIMEFORMAT=%1R
  local compile=(nvcc -std=c++20 -O3 -arch=sm_90 "${includes[@]}" -c "$@" -o "$object")
  seconds=$(for _ in 1 2 3; do time "${compile[@]}"; done 2>&1 | sort -n | sed -n 1p)
  printf ' %s s | %s KiB |' "$seconds" $(($(wc -c <"$object") / 1024))
}

echo "| Call | Strata | | 32-bit offsets only | | CUB | |"
echo "|---|--:|--:|--:|--:|--:|--:|"
for call in reduce scan select segments "radix sort" "merge sort" transform search; do
  macro=${call// /_}
  printf '| %s |' "${call^}"
  measure strata.cu "-D${macro^^}"
  measure strata.cu "-D${macro^^}" -DSTRATA_FORCE_32_BIT_OFFSET
  measure cub.cu "-D${macro^^}"
  echo
done
