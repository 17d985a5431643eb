/// \file
/// Reduce so few items that one block loads them all at once.
///
/// `agent::reduce` could do it, but such a call is over in 4 microseconds, and every instruction
/// shows. With no loop over tiles, and no thread longer than it must be, this saves about 10%.
#pragma once

#include <strata/agent/commutative.cuh>
#include <strata/agent/even_share.cuh>
#include <strata/agent/iterator.cuh>
#include <strata/block/load.cuh>
#include <strata/block/reduce.cuh>

namespace strata::agent {

/// As `agent::reduce`, for `count` items that fit one tile.
template <TilePolicy policy, class Input, Item T, int threads, BinaryOperator<T> Op,
          class Transform = thread::Unchanged>
__device__ T reduce_at_once(Input in, unsigned count, Op op,
                            block::ReduceStorage<T, threads>& storage, Transform transform = {}) {
  // The threads take equal shares: striped, or in runs to keep the order.
  constexpr bool is_striped = commutes<Op, T>;
  constexpr int stride = is_striped ? threads : 1;
  const auto each = static_cast<int>((count + threads - 1) / threads);
  const unsigned first = is_striped ? threadIdx.x : threadIdx.x * each;
  const auto left = static_cast<int>(count - first);
  const int reach = is_striped ? left : ::min(left, each);
  Array<ValueOf<Input>, policy.items_per_thread> items;
  block::load_spaced<stride>(in + first, items, reach, each);

  const auto value = [&](int i) { return static_cast<T>(transform(items[i], first + i * stride)); };
  T total = reach > 0 ? value(0) : blank<T>();
#pragma unroll
  for (int i = 1; i < policy.items_per_thread; ++i) {
    if ((i == 1 || i % 4 == 0) && i >= each) break;  // No thread has more.
    if (i * stride < reach) total = op(total, value(i));
  }
  const unsigned holders = is_striped || each <= 1 ? count : (count + each - 1) / each;
  return block::reduce(total, op, storage, static_cast<int>(::min(holders, unsigned{threads})));
}

}  // namespace strata::agent
