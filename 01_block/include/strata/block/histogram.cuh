/// \file
/// Count how many of a tile's items fall into each bin.
#pragma once

#include <strata/block/array.cuh>

namespace strata::block {

/// Zeroes an array of `counts` in shared memory, which is aligned for vectors and made of whole
/// ones. The whole block calls it, and it is a `__syncthreads()` too.
template <class Counts>
__device__ void clear_counts(Counts& counts) {
  constexpr size_t bytes = sizeof(Counts);
  static_assert(bytes % sizeof(uint4) == 0);
  for (unsigned i = threadIdx.x; i < bytes / sizeof(uint4); i += blockDim.x)
    reinterpret_cast<uint4*>(&counts)[i] = {};
  __syncthreads();  // Nothing may be counted in a place that is then cleared.
}

/// A count for each of `bins` bins, in shared memory.
template <int bins>
struct Histogram {
  /// Sets every count to 0. The whole block calls it, and it is a `__syncthreads()` too.
  __device__ void clear() {
    for (int bin = static_cast<int>(threadIdx.x); bin < bins; bin += static_cast<int>(blockDim.x))
      counts[bin] = 0;
    __syncthreads();  // No item may be counted in a bin that is then cleared.
  }

  /// Counts each of the first `count` items of a tile in bin `bin_of(item)`, which is from 0 to
  /// `bins - 1`. Threads do not wait for each other, so the counts may be read after the next
  /// `__syncthreads()`.
  template <class Layout, Item T, class BinOf>
  __device__ void add(const Array<T, Layout::items_per_thread>& items, BinOf bin_of,
                      int count = Layout::tile_items) {
#pragma unroll
    for (int i = 0; i < Layout::items_per_thread; ++i) {
      if (Layout::holds(i, count)) atomicAdd(&counts[bin_of(items[i])], 1U);
    }
  }

  unsigned counts[bins];  ///< By bin.
};

}  // namespace strata::block
