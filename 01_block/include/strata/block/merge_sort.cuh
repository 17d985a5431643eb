/// \file
/// Sort a tile by comparisons: each thread sorts its own items, and then runs are merged in pairs.
#pragma once

#include <strata/block/layout.cuh>
#include <strata/block/merge.cuh>
#include <strata/block/thread_sort.cuh>

namespace strata::block {

/// The shared memory of `merge_sort`: one tile, of up to `capacity` items. An odd `n` puts the
/// threads on different banks, and is quickest.
template <Item T, int threads, int n, int capacity = threads * n>
struct MergeSortStorage : MergeStage<T, capacity, n> {};

/// Sorts the first `count` items of a tile by `less`, and keeps equal ones in order. The items are
/// `Blocked`, before and after. If `less` is not a strict weak order, items may be lost and others
/// repeated, but nothing outside the tile is touched.
///
/// The whole block calls it. `storage` may be used again after the next `__syncthreads()`.
template <Item T, int threads, int n, int capacity, class Less>
__device__ void merge_sort(Array<T, n>& items, Less less,
                           MergeSortStorage<T, threads, n, capacity>& storage,
                           int count = capacity) {
  using Layout = Blocked<threads, n>;
  // Most threads are full, and sort with no guards.
  const int held = Layout::items_held(count);
  if (held == n) {
    thread::sort(items, less);
  } else if (held > 1) {
    thread::sort(items, less, held);
  }

  storage.end_at(count);

  // Each `group` of threads holds a sorted run. Two groups join, and each thread takes its share of
  // the merge.
#pragma unroll 1
  for (int group = 1; group * n < count; group *= 2) {
    if (group > 1) __syncthreads();  // The round before must have read its runs.
#pragma unroll
    for (int i = 0; i < n; ++i) {
      if (i < held) storage.items[Layout::index(i)] = items[i];
    }
    __syncthreads();  // Each thread reads what others wrote.

    const int begin = (static_cast<int>(threadIdx.x) & -2 * group) * n;
    const thread::RunPair runs{begin, ::min(begin + group * n, count),
                               ::min(begin + 2 * group * n, count)};
    if (held > 0) thread::merge(storage.data(), runs, Layout::index(0) - begin, items, less);
  }
}

}  // namespace strata::block
