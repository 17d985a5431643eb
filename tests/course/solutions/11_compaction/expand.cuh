// Repeat each thread's value.
#pragma once

#include <strata/block/scan.cuh>
#include <strata/block/thread_search.cuh>

namespace strata::block {

// The shared memory of `expand`.
template <int threads>
struct ExpandStorage {
  ScanStorage<int, threads> scan;
  int ends[threads];  // Where each thread's copies end.
  int values[threads];
};

// Writes thread 0's `value` to `out` as many times as its `copies`, then thread 1's, and so on.
// Returns the number of outputs, in every thread.
//
// All `threads` threads call it, and they are any number of whole warps. `copies` is 0 or more, and
// their sum fits an int.
template <int threads>
__device__ int expand(int value, int copies, int* out, ExpandStorage<threads>& storage) {
  const Scanned<int> scanned = scan(copies, Plus{}, storage.scan);
  storage.ends[threadIdx.x] = scanned.inclusive;
  storage.values[threadIdx.x] = value;
  __syncthreads();  // Each thread searches what others wrote.

  const int total = scanned.total.value;
  for (int i = static_cast<int>(threadIdx.x); i < total; i += threads) {
    const int owner =
        thread::partition_point(0, threads, [&](int t) { return storage.ends[t] <= i; });
    out[i] = storage.values[owner];
  }
  return total;
}

}  // namespace strata::block
