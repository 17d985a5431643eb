/// \file
/// Add one unsigned integer from each thread of a block. These are `block::reduce` and
/// `block::scan` for that one case, in which `warp::sum` can take the place of shuffles and loops.
#pragma once

#include <strata/block/warp_scan.cuh>
#include <strata/block/warp_totals.cuh>
#include <strata/block/warp_words.cuh>

namespace strata::block {

/// The shared memory of the sums, for a block of `threads` in whole warps.
template <int threads>
using SumStorage = WarpTotals<unsigned, threads>;

namespace detail {

// Each warp's last lane gives its `total`, and all lanes get the sum of the first `warps` of those.
template <int threads>
__device__ unsigned sum_of_warps(unsigned total, int warps, SumStorage<threads>& storage) {
  static_assert(threads % warp::size == 0, "strata: a block's sum needs whole warps");
  if (warp::lane() == warp::size - 1) storage.warp_totals[warp::index()] = total;
  __syncthreads();  // No thread may read a total before it is written.
  return warp::sum(warp::lane() < warps ? storage.warp_totals[warp::lane()] : 0);
}

}  // namespace detail

/// Returns the sum of all threads' values, in every thread. The whole block calls it. `storage` may
/// be used again after the next `__syncthreads()`.
template <int threads>
__device__ unsigned sum(unsigned value, SumStorage<threads>& storage) {
  return detail::sum_of_warps(warp::sum(value), threads / warp::size, storage);
}

/// As `sum`, of the values of the threads before this one.
template <int threads>
__device__ unsigned sum_before(unsigned value, SumStorage<threads>& storage) {
  const unsigned in_warp = warp::inclusive_scan(value, Plus{});
  return detail::sum_of_warps(in_warp, warp::index(), storage) + in_warp - value;
}

}  // namespace strata::block
