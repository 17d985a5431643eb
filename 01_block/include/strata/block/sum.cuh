/// \file
/// Add one unsigned integer from each thread of a block. These are `block::reduce` and
/// `block::scan` for that one case, in which `warp::sum` can take the place of shuffles and loops.
#pragma once

#include <strata/block/thread_reduce.cuh>
#include <strata/block/warp_scan.cuh>
#include <strata/block/warp_totals.cuh>
#include <strata/block/warp_words.cuh>

namespace strata::block {

/// The shared memory of the sums, for a block of `threads` in whole warps.
template <int threads>
  requires(threads % warp::size == 0)
using SumStorage = WarpTotals<unsigned, threads>;

/// Adds all threads' values. The whole block calls it, and only thread 0 receives the result.
/// `storage` may be used again after the next `__syncthreads()`.
template <int threads>
__device__ unsigned sum(unsigned value, SumStorage<threads>& storage) {
  value = warp::sum(value);
  if (warp::lane() == 0) storage.own() = value;
  __syncthreads();  // No thread may read a total before it is written.
  return threadIdx.x == 0 ? thread::reduce(storage.warp_totals, Plus{}) : value;
}

/// Gives each thread the sum of the values before its own. It is called as `sum` is.
template <int threads>
__device__ unsigned sum_before(unsigned value, SumStorage<threads>& storage) {
  const unsigned in_warp = warp::inclusive_scan(value, Plus{});
  if (warp::lane() == warp::size - 1) storage.warp_totals[warp::index()] = in_warp;
  __syncthreads();  // No thread may read a total before it is written.
  const bool is_earlier = warp::lane() < warp::index();
  return warp::sum(is_earlier ? storage.warp_totals[warp::lane()] : 0) + in_warp - value;
}

}  // namespace strata::block
