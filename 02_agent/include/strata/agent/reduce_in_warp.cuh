/// \file
/// One warp reduces a stretch of memory by itself, with no barrier.
#pragma once

#include <strata/block/load.cuh>
#include <strata/block/partial.cuh>
#include <strata/block/thread_reduce.cuh>
#include <strata/block/warp_reduce.cuh>

namespace strata::agent {

/// Combines the `count` items at `in` as `T`s, by an `op` that commutes. Each lane folds every 32nd
/// item, `n` at a time, and the lanes meet once, at the end.
///
/// A whole warp calls it, and only lane 0 receives the result.
template <Item T, int n, class Input, BinaryOperator<T> Op>
__device__ Partial<T> reduce_in_warp(Input in, int count, Op op) {
  Partial<T> total;
#pragma unroll 1
  for (int first = warp::lane(); first < count; first += warp::size * n) {
    Array<T, n> items{};
    block::load_spaced<warp::size>(in + first, items, count - first);
    const int held = (count - first + warp::size - 1) / warp::size;
    total = total.then(thread::reduce(items, op, held), op);
  }
  total.value = warp::reduce(total.value, op, ::min(count, warp::size));
  return total;
}

}  // namespace strata::agent
