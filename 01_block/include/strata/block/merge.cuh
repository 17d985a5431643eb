/// \file
/// Merge two sorted runs with many threads, each of which makes a stretch of the result by itself.
#pragma once

#include <strata/block/array.cuh>
#include <strata/block/thread_search.cuh>

namespace strata::thread {

/// Two sorted runs side by side: `[begin, middle)` on the left and `[middle, end)` on the right.
struct RunPair {
  int begin;   ///< Where the left one starts,
  int middle;  ///< where the right one does,
  int end;     ///< and where that ends.
};

/// Of the first `taken` items that merging the `runs` of `items` gives, returns how many are from
/// the left run. A tie goes to the left.
///
/// A merge is a *path* of steps, each of which takes from the left or from the right. This finds
/// where it is after `taken` steps, without walking them. Whatever `less` says, only items of the
/// runs are read.
template <Item T, class Less>
__device__ int merge_path(const T* items, RunPair runs, int taken, Less less) {
  // The left run's item i is among them, unless the right item that it would push out is less than
  // it.
  const int fewest = ::max(taken - (runs.end - runs.middle), 0);
  const int most = ::min(taken, runs.middle - runs.begin);
  const T* const left = items + runs.begin;
  const T* const right = items + runs.middle + taken - 1;
  return partition_point(fewest, most, [&](int i) { return !less(right[-i], left[i]); });
}

/// Fills `out` with the merged `runs` from item number `taken` on, as far as they go, which is
/// at least one item.
///
/// It reads up to `n` items past their end, since guards cost 7% of a tile sort. It never
/// compares those.
template <Item T, int n, class Less>
__device__ void merge(const T* items, RunPair runs, int taken, Array<T, n>& out, Less less) {
  const int from_left = thread::merge_path(items, runs, taken, less);
  // Counting in bytes saves a multiplication a step.
  constexpr int size = sizeof(T);
  const auto at = [=](int offset) {
    return *reinterpret_cast<const T*>(reinterpret_cast<const char*>(items) + offset);
  };
  int left = (runs.begin + from_left) * size;
  int right = (runs.middle + taken - from_left) * size;

  // The first item of each run waits in a register, so a step reads only one.
  T left_item = at(left);
  T right_item = at(right);
#pragma unroll
  for (int i = 0; i < n; ++i) {
    const bool takes_right =
        right < runs.end * size && (left >= runs.middle * size || less(right_item, left_item));
    out[i] = takes_right ? right_item : left_item;
    if (takes_right) right += size;
    if (!takes_right) left += size;
    if (takes_right) right_item = at(right);
    if (!takes_right) left_item = at(left);
  }
}

}  // namespace strata::thread

namespace strata::block {

/// Shared memory for `capacity` items, which threads merge `n` at a time.
template <Item T, int capacity, int n>
struct MergeStage {
  /// The first item.
  __device__ T* data() { return &items[0]; }

  /// Gives `thread::merge` something to read past the first `count` items. The whole block calls
  /// it, before a `__syncthreads()`.
  __device__ void end_at(int count) {
    for (unsigned i = threadIdx.x; i < n; i += blockDim.x) items[count + i] = blank<T>();
  }

  Array<T, capacity + n> items;  ///< With room for that.
};

}  // namespace strata::block
