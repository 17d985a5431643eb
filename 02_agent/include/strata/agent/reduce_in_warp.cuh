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
  // Items with narrow fields would come byte by byte, unless they lie on the stage as in memory.
  constexpr bool shifts = block::PointerTo<Input, T> && alignof(T) < sizeof(unsigned);
  constexpr int room = shifts ? capacity - block::max_vector_bytes / sizeof(T) - 1 : capacity;
  constexpr int to_whole_words = sizeof(T) % 4 == 0 ? 1 : sizeof(T) % 2 == 0 ? 2 : 4;
  constexpr int chunk = shifts ? to_whole_words : block::vector_run<T*, capacity / warp::size>;

  Partial<T> total;
#pragma unroll 1
  for (Offset left = count; left > 0;) {
    const Input next = in + (count - left);
    const auto staged = static_cast<int>(::min(left, Offset{room}));
    left -= staged;
    T* items = stage.data();
    if constexpr (shifts) {
      items = block::place_for(items, next);
      block::copy_in<warp::size, T>(next, staged, items, warp::lane());
    } else {
      block::stage_in<warp::size>(next, staged, stage);
    }

    // The lanes take runs as short as will do, of an odd number of chunks.
    const int run = ((staged + warp::size * chunk - 1) / (warp::size * chunk) | 1) * chunk;
    const int first = ::min(warp::lane() * run, staged);
    const int held = ::min(staged - first, run);
    block::wait_for_copies();
    __syncwarp();  // A lane reads what others fetched.

    Partial<T> own;
    if constexpr (shifts) {
      if (held > 0) own.value = items[first];
#pragma unroll 4
      for (int i = 1; i < held; ++i) own.value = op(own.value, items[first + i]);
    } else {
      thread::walk<chunk, const T>(items + first, held,
                                   [&](const T& item) { own = own.then(item, op); });
    }
    const T value = warp::reduce(own.value, op, (staged + run - 1) / run);
    if (warp::lane() == 0) total = total.then(value, op);
    __syncwarp();  // The next items overwrite the stage.
  }
  return total;
}

}  // namespace strata::agent
