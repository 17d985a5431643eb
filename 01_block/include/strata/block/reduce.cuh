/// \file
/// Reduce within one block: a warp reduce in every warp, then a reduce of the warps' totals.
#pragma once

#include <strata/block/thread_reduce.cuh>
#include <strata/block/warp_reduce.cuh>
#include <strata/block/warp_totals.cuh>

namespace strata::block {

/// The shared memory of `block::reduce`: one total for each warp.
template <Item T, int threads>
using ReduceStorage = WarpTotals<T, threads>;

/// Combines one value from each of the first `count` threads, in thread order.
///
/// All `threads` threads of the block call it. Only thread 0 receives the result; with a `count` of
/// 0 it gets its own `value` back. `storage` may be used again after the next `__syncthreads()`.
template <Item T, int threads, BinaryOperator<T> Op>
__device__ T reduce(T value, Op op, ReduceStorage<T, threads>& storage, int count = threads) {
  // Each warp combines its values, and its lane 0 publishes the total.
  const int lanes = warp::lanes<threads>();
  const int holding = count == threads ? lanes : ::min(count - warp::index() * warp::size, lanes);
  value = warp::reduce(value, op, holding, lanes);
  if (warp::lane() == 0) storage.own() = value;
  __syncthreads();  // No thread may read a total before it is written.

  // Combine the warps' totals. For a few words, one thread's loop is quicker than shuffles.
  // Otherwise the lanes of warp 0 take one each: there are never more than 32.
  constexpr int warps = ReduceStorage<T, threads>::warps;
  const int warps_holding = (count + warp::size - 1) / warp::size;
  if constexpr (warps <= 8 && sizeof(T) <= 4) {
    if (threadIdx.x == 0) value = thread::reduce(storage.warp_totals, op, warps_holding);
  } else if (threadIdx.x < warps && warps_holding > 1) {
    value = warp::reduce(storage.warp_totals[warp::lane()], op, warps_holding, warps);
  }
  return value;
}

}  // namespace strata::block
