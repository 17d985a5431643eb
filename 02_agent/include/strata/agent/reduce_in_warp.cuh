/// \file
/// One warp reduces a stretch of memory by itself: no shared memory, and no barrier.
#pragma once

#include <strata/agent/commutative.cuh>
#include <strata/block/async_copy.cuh>
#include <strata/block/partial.cuh>
#include <strata/block/thread_reduce.cuh>
#include <strata/block/vector.cuh>
#include <strata/block/warp_reduce.cuh>

namespace strata::agent {

/// Whether `Input` points to `T`s that are each as large as a vector.
template <class Input, class T>
inline constexpr bool fills_vectors =
    block::PointerTo<Input, T> && sizeof(T) == block::max_vector_bytes;

namespace detail {

// Loads the first `held` of `n` items that lie `stride` apart. The compiler would load a struct
// field by field, since it knows only their alignment.
template <int stride, class Input, class T, int n>
__device__ void load_spaced(Input in, Array<T, n>& items, int held) {
  if constexpr (fills_vectors<Input, T>) {
    if (reinterpret_cast<size_t>(in) % sizeof(T) == 0) {
#pragma unroll
      for (int i = 0; i < n; ++i) {
        items[i] = blank<T>();
        if (i < held) block::load_run<1>(in + i * stride, &items[i]);
      }
      return;
    }
  }
#pragma unroll
  for (int i = 0; i < n; ++i) items[i] = i < held ? static_cast<T>(in[i * stride]) : blank<T>();
}

// Each lane folds every 32nd item, and the lanes meet once, at the end.
template <Item T, int n, class Input, class Op>
__device__ Partial<T> reduce_striped(Input in, int count, Op op) {
  Partial<T> total;
#pragma unroll 1
  for (int done = 0; done < count; done += warp::size * n) {
    const int first = done + warp::lane();
    const int held = (count - first + warp::size - 1) / warp::size;
    Array<T, n> items;
    detail::load_spaced<warp::size, Input>(in + first, items, held);
    const T value = thread::reduce(items, op, held);
    if (held > 0) total = total.then(value, op);
  }
  total.value = warp::reduce(total.value, op, ::min(count, warp::size));
  return total;
}

// Each lane folds a run of items, and to keep their order the lanes meet after every run.
template <Item T, int n, class Input, class Op>
__device__ Partial<T> reduce_blocked(Input in, int count, Op op) {
  const int run = ::min((count + warp::size - 1) / warp::size, n);
  Partial<T> total;
#pragma unroll 1
  for (int done = 0; done < count; done += warp::size * n) {
    const int first = done + warp::lane() * run;
    const int held = ::min(count - first, run);
    Array<T, n> items;
    detail::load_spaced<1, Input>(in + first, items, held);
    // No load is in flight while the lanes meet, so the cache is asked for the next run.
    if constexpr (std::is_pointer_v<Input>) {
      if (first + warp::size * n < count) block::prefetch_line(in + first + warp::size * n);
    }
    T value = thread::reduce(items, op, held);
    value = warp::reduce(value, op, ::min((count - done + run - 1) / run, warp::size));
    if (held > 0 && warp::lane() == 0) total = total.then(value, op);
  }
  return total;
}

}  // namespace detail

/// Combines the `count` items at `in` as `T`s: in their order, unless `op` is known to commute.
/// Each lane loads `n` at a time. A whole warp calls it, and only lane 0 receives the result.
template <Item T, int n, class Input, BinaryOperator<T> Op>
__device__ Partial<T> reduce_in_warp(Input in, int count, Op op) {
  if constexpr (commutes<Op, T>) {
    return detail::reduce_striped<T, n>(in, count, op);
  } else {
    return detail::reduce_blocked<T, n>(in, count, op);
  }
}

}  // namespace strata::agent
