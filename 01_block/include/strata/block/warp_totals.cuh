/// \file
/// Where the warps of a block meet.
#pragma once

#include <strata/block/warp.cuh>

namespace strata::block {

/// Shared memory for one total from each warp.
template <Item T, int threads>
struct WarpTotals {
  static_assert(1 <= threads && threads <= 1024, "a block has from 1 to 1024 threads");

  static constexpr int warps = (threads + warp::size - 1) / warp::size;  ///< A short one counts.

  /// This warp's total. With `warp::index()`, whose division is unsigned, nvcc works the address
  /// out afresh at every use, and a loop of block sums takes 10% longer.
  __device__ T& own() { return warp_totals[static_cast<int>(threadIdx.x) / warp::size]; }

  Array<T, warps> warp_totals;  ///< In warp order.
};

}  // namespace strata::block
