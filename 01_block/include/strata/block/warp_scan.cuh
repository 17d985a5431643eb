/// \file
/// Scan within one warp: five shuffles, and no shared memory.
#pragma once

#include <strata/block/partial.cuh>
#include <strata/block/warp.cuh>

namespace strata {

/// What a scan tells each thread. In a thread that brought no value, only `total` has a meaning.
template <Item T>
struct Scanned {
  Partial<T> exclusive;  ///< The values before this thread's, combined. The first thread has none.
  T inclusive;           ///< Those and this thread's.
  Partial<T> total;      ///< All the values.
};

namespace warp {

/// Gives each of the first `count` lanes the values of the lanes up to itself, combined in order.
///
/// The first `lanes` lanes call it together, and `count` is at most `lanes`. Those from `count` on
/// get their own `value` back.
template <Item T, BinaryOperator<T> Op>
__device__ T inclusive_scan(T value, Op op, int count = size, int lanes = size) {
  // After the step at distance d, lane i holds lanes (i - 2d, i] combined.
#pragma unroll(is_bulky<T> ? 1 : 5)
  for (int distance = 1; distance < size && distance < lanes; distance *= 2) {
    const T left = warp::shuffle_up(value, distance, lanes);
    if (distance <= lane() && lane() < count) value = op(left, value);
  }
  return value;
}

/// As `inclusive_scan`, and also gives each lane its exclusive scan and the total.
template <Item T, BinaryOperator<T> Op>
__device__ Scanned<T> scan(T value, Op op, int count = size, int lanes = size) {
  // What comes before a lane is what the lane below it has reached.
  const T inclusive = warp::inclusive_scan(value, op, count, lanes);
  return {.exclusive = {warp::shuffle_up(inclusive, 1, lanes), 0 < lane() && lane() < count},
          .inclusive = inclusive,
          .total = {warp::broadcast(inclusive, ::max(count - 1, 0), lanes), count > 0}};
}

/// As `scan`, as if the values of `running` came first. The new total is left in `running`, which
/// is the same in every lane. An initial value is `Partial<T>{init, true}`.
template <Item T, BinaryOperator<T> Op>
__device__ Scanned<T> scan(T value, Op op, Partial<T>& running, int count = size,
                           int lanes = size) {
  // The prefix is lent to the first lane, and the scan carries it to the others.
  if (lane() == 0 && count > 0) value = running.then(value, op).value;
  Scanned<T> scanned = warp::scan(value, op, count, lanes);
  if (lane() == 0) scanned.exclusive = running;
  running = scanned.total = count > 0 ? scanned.total : running;
  return scanned;
}

}  // namespace warp
}  // namespace strata
