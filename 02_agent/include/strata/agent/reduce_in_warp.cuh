/// \file
/// One warp reduces a stretch of memory by itself: no shared memory, and no barrier.
#pragma once

#include <strata/agent/commutative.cuh>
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

}  // namespace detail

/// Combines the `count` items at `in` as `T`s: in their order, unless `op` is known to commute.
/// Each lane loads `n` at a time. A whole warp calls it, and only lane 0 receives the result.
template <Item T, int n, class Input, BinaryOperator<T> Op>
__device__ Partial<T> reduce_in_warp(Input in, int count, Op op) {
  // If the order is free the items are striped, and otherwise blocked.
  constexpr int stride = commutes<Op, T> ? warp::size : 1;
  const int each = commutes<Op, T> ? 1 : ::min((count + warp::size - 1) / warp::size, n);

  Partial<T> total;
#pragma unroll 1
  for (int done = 0; done < count; done += warp::size * n) {
    const int first = done + warp::lane() * each;
    const int held =
        commutes<Op, T> ? (count - first + stride - 1) / stride : ::min(count - first, each);
    Array<T, n> items;
    detail::load_spaced<stride, Input>(in + first, items, held);

    T value = thread::reduce(items, op, held);
    if constexpr (!commutes<Op, T>) {
      value = warp::reduce(value, op, ::min((count - done + each - 1) / each, warp::size));
    }
    if (held > 0 && (commutes<Op, T> || warp::lane() == 0)) total = total.then(value, op);
  }

  if constexpr (commutes<Op, T>) {
    total.value = warp::reduce(total.value, op, ::min(count, warp::size));
  }
  return total;
}

}  // namespace strata::agent
