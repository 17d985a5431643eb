/// \file
/// Reduce within one warp: five shuffles, and no shared memory.
#pragma once

#include <strata/block/operators.cuh>
#include <strata/block/warp.cuh>

namespace strata::warp {

/// Combines one value from each of the first `count` lanes, in lane order.
///
/// The first `lanes` lanes call it together, and `count` is at most `lanes`. Only lane 0 receives
/// the result; with a `count` of 0 or less it gets its own `value` back.
template <Item T, BinaryOperator<T> Op>
__device__ T reduce(T value, Op op, int count = size, int lanes = size) {
  // After the step at distance d, lane i holds lanes [i, i + 2d) combined.
#pragma unroll(is_bulky<T> ? 1 : 5)  // Unless `T` is so large that it would compile slowly.
  for (int distance = 1; distance < size && distance < lanes; distance *= 2) {
    const T right = warp::shuffle_down(value, distance, lanes);
    if (lane() + distance < count) value = op(value, right);
  }
  return value;
}

}  // namespace strata::warp
