/// \file
/// One warp reduces a stretch of memory by itself, with no barrier. A whole warp calls each of
/// these, and only lane 0 receives the result.
#pragma once

#include <strata/block/partial.cuh>
#include <strata/block/run.cuh>
#include <strata/block/stage.cuh>
#include <strata/block/thread_reduce.cuh>
#include <strata/block/warp_reduce.cuh>

namespace strata::agent {

/// Combines the `count` items at `in` as `T`s, by an `op` that commutes. Each lane folds every 32nd
/// item, `n` at a time, and the lanes meet once, at the end.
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

/// Combines them in their order, so a lane needs consecutive items. Loading those itself would
/// scatter the warp's reads, so they pass through the warp's own `stage`.
template <class Input, class Offset, Item T, int capacity, BinaryOperator<T> Op>
__device__ Partial<T> reduce_in_warp(Input in, Offset count, Op op,
                                     block::Stage<T, capacity>& stage) {
  constexpr int chunk = block::vector_run<T*, capacity / warp::size>;
  Partial<T> total;
#pragma unroll 1
  for (Offset left = count; left > 0;) {
    const auto staged = static_cast<int>(::min(left, Offset{capacity}));
    block::stage_in<warp::size>(in + (count - left), staged, stage);
    left -= staged;

    // The lanes take runs as short as will do, of an odd number of chunks.
    const int run = ((staged + warp::size * chunk - 1) / (warp::size * chunk) | 1) * chunk;
    const int first = ::min(warp::lane() * run, staged);
    const int holders = (staged + run - 1) / run;
    block::wait_for_copies();
    __syncwarp();  // A lane reads what others fetched.

    Partial<T> own;
    thread::walk<chunk, const T>(stage.data() + first, ::min(staged - first, run),
                                 [&](const T& item) { own = own.then(item, op); });
    const T value = warp::reduce(own.value, op, holders);
    if (warp::lane() == 0) total = total.then(value, op);
    __syncwarp();  // The next items overwrite the stage.
  }
  return total;
}

}  // namespace strata::agent
