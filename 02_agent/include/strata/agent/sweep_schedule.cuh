/// \file
/// Which digit each pass of a radix sort takes, and between which arrays it moves the items. Only
/// the device knows which digits differ, so it decides.
#pragma once

#include <strata/agent/sort_arrays.cuh>
#include <strata/block/radix_order.cuh>

namespace strata::agent {

/// Whether values of `bytes` pass through shared memory. A larger one fills a sector or so by
/// itself.
__host__ __device__ constexpr bool is_staged_size(int bytes) { return 0 < bytes && bytes <= 16; }

/// Whether `Values`, a `SortArrays` or `NoValues`, pass through shared memory.
template <class Values>
inline constexpr bool is_staged = is_staged_size(value_bytes<Values>);

/// Keys of one or two digits take too few passes to gain from buckets.
__host__ __device__ constexpr bool has_buckets(int key_bytes) { return key_bytes >= 4; }

/// What one pass does.
struct Sweep {
  int shift;     ///< The lowest bit of its digit.
  Move move;     ///< What it reads and writes.
  bool is_last;  ///< Whether it ends the passes.
};

/// The pass number `pass` of a sort whose keys have `digits` digits, and are put in order by the
/// bits of `differing`.
///
/// Digits that have none of those are skipped. But some pass must fill the output; and
/// `in_place`, the first must not, so there is an even number. A pass that is added for those
/// reasons repeats the digit before it, which changes nothing.
template <int digits>
__host__ __device__ Sweep sweep_of(int pass, unsigned long long differing, bool in_place) {
  int passes = 0;
  int shift = 0;
  for (int digit = 0; digit < digits; ++digit) {
    if (digit_of(differing, digit * digit_bits) == 0) continue;
    if (passes++ <= pass) shift = digit * digit_bits;
  }
  if (passes == 0) passes = 1;
  if (in_place) passes += passes % 2;
  return {
      shift, {.from_input = pass == 0, .to_output = (passes - pass) % 2 == 1}, pass + 1 == passes};
}

}  // namespace strata::agent
