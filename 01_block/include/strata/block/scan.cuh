/// \file
/// Scan within one block: a warp scan in every warp, with the earlier warps' totals put in front.
#pragma once

#include <strata/block/warp_scan.cuh>
#include <strata/block/warp_totals.cuh>

namespace strata::block {

/// The shared memory of `block::scan`: one total for each warp.
template <Item T, int threads>
using ScanStorage = WarpTotals<T, threads>;

/// Scans one value from each of the first `count` threads in thread order, as if the values of
/// `running` came first. The new total is left in `running`, which is the same in every thread; so
/// a loop over tiles scans them as one. An initial value is `Partial<T>{init, true}`.
///
/// All `threads` threads of the block call it, and all receive the total. `storage` may be used
/// again after the next `__syncthreads()`.
template <Item T, int threads, BinaryOperator<T> Op>
__device__ Scanned<T> scan(T value, Op op, ScanStorage<T, threads>& storage, Partial<T>& running,
                           int count = threads) {
  // Each warp scans its values, and the last lane that has one publishes the total. In a full
  // block the compiler can tell that every lane has one, and drops the guards.
  const int values = count == threads ? warp::lanes<threads>()
                                      : ::min(count - warp::index() * warp::size, warp::size);
  const T inclusive = warp::inclusive_scan(value, op, values, warp::lanes<threads>());
  const Partial<T> exclusive{warp::shuffle_up(inclusive, 1, warp::lanes<threads>()),
                             warp::lane() > 0};
  if (warp::lane() == values - 1) storage.warp_totals[warp::index()] = inclusive;
  __syncthreads();  // No thread may read a total before it is written.

  // There are few totals, so every thread runs through them, and notes where its own warp begins.
  Partial<T> before_warp{running.value, running.exists || warp::index() > 0};
#pragma unroll(is_bulky<T> ? 1 : 32)
  for (int i = 0; i < ScanStorage<T, threads>::warps; ++i) {
    if (i == warp::index()) before_warp.value = running.value;
    if (i * warp::size >= count) continue;
    if (i > 0) running.exists = true;  // It is so already, but now the compiler knows.
    running = running.then(storage.warp_totals[i], op);
  }

  if (warp::lane() >= values) return {{}, value, running};
  return {before_warp.then(exclusive, op), before_warp.then(inclusive, op).value, running};
}

/// As above, with nothing coming first.
template <Item T, int threads, BinaryOperator<T> Op>
__device__ Scanned<T> scan(T value, Op op, ScanStorage<T, threads>& storage, int count = threads) {
  Partial<T> nothing;
  return block::scan(value, op, storage, nothing, count);
}

}  // namespace strata::block
