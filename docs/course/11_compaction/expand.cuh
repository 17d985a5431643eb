// Repeat each thread's value.
#pragma once

#include <strata/block/scan.cuh>
#include <strata/block/thread_search.cuh>

namespace strata::block {

// The shared memory of `expand`.
template <int threads>
struct ExpandStorage {
  // TODO
};

// Writes thread 0's `value` to `out` as many times as its `copies`, then thread 1's, and so on.
// Returns the number of outputs, in every thread.
//
// All `threads` threads call it, and they are any number of whole warps. `copies` is 0 or more, and
// their sum fits an int.
template <int threads>
__device__ int expand(int value, int copies, int* out, ExpandStorage<threads>& storage) {
  // TODO
  return -1;
}

}  // namespace strata::block
