/// \file
/// Sort a warp's items when none is far from its place, by swapping neighbours.
#pragma once

#include <strata/block/warp.cuh>

namespace strata::warp {

/// Sorts the `n` consecutive items of each lane of a whole warp by `<`, as one list. Its time grows
/// with how far the furthest has to move.
template <Item T, int n>
__device__ void settle(Array<T, n>& items) {
  static_assert(n >= 2, "strata: to settle, each lane must hold at least two items");
  const auto order_pair = [&](int i) {
    const T a = items[i];
    const T b = items[i + 1];
    items[i] = b < a ? b : a;
    items[i + 1] = b < a ? a : b;
  };

  while (true) {
#pragma unroll
    for (int i = 0; i + 1 < n; i += 2) order_pair(i);
#pragma unroll
    for (int i = 1; i + 1 < n; i += 2) order_pair(i);

    // Then the pairs that lie in two lanes.
    const T before = warp::shuffle_up(items[n - 1], 1);
    const T after = warp::shuffle_down(items[0], 1);
    if (lane() > 0 && items[0] < before) items[0] = before;
    if (lane() < size - 1 && after < items[n - 1]) items[n - 1] = after;

    // Those are in order now, and so is any odd pair that they have not touched.
    bool is_unsorted = items[n - 1] < items[n - 2];
#pragma unroll
    for (int i = 0; i + 1 < n; i += 2) is_unsorted |= items[i + 1] < items[i];
    if (__any_sync(mask(size), is_unsorted) == 0) return;
  }
}

}  // namespace strata::warp
