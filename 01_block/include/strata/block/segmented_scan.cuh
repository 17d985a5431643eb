/// \file
/// Scan a staged tile in segments: the scan starts afresh after each item that ends one.
#pragma once

#include <strata/block/run.cuh>
#include <strata/block/scan.cuh>

namespace strata {

/// What a stretch of items hands on to the next: the total since its last segment ended.
template <Item T>
struct Carry {
  T value = blank<T>();    ///< The total of the segment that is still open,
  bool exists = false;     ///< if that has any items so far.
  bool has_ended = false;  ///< Whether a segment ended in the stretch, so that nothing passes it.

  /// The open segment's total.
  __device__ Partial<T> open() const { return {value, exists}; }
};

/// Combines the carries of neighbouring stretches. It is associative if `Op` is, so an ordinary
/// scan with it is a segmented scan.
template <class Op>
struct Segmented {
  Op op;  ///< What combines items.

  /// The carry of the `left` stretch followed by the `right`.
  template <Item T>
  __device__ Carry<T> operator()(const Carry<T>& left, const Carry<T>& right) {
    if (right.has_ended) return right;
    const Partial<T> open = left.open().then(right.open(), op);
    return {open.value, open.exists, left.has_ended};
  }
};

namespace block {

/// Leaves the total of each segment that ends in a staged tile in the place of its last item.
///
/// Each thread takes `items_per_thread` (at most 32) of the `count` items at `tile`. Bit i of its
/// `ends` says that its i-th ends a segment. `carry` comes from the tile before, is the same in
/// every thread, and is left for the tile after. The whole block calls it. The totals may be read,
/// and `storage` used again, after the next `__syncthreads()`.
template <int items_per_thread, Item T, int threads, BinaryOperator<T> Op>
__device__ void total_segments(T* tile, int count, unsigned ends, Op op, Carry<T>& carry,
                               ScanStorage<Carry<T>, threads>& storage) {
  static_assert(items_per_thread <= 32, "a thread's ends are the bits of one word");

  // Scan the run. That settles every segment in it but the first.
  const thread::Run run(count, items_per_thread);
  Partial<T> open;
  unsigned ends_ahead = ends;
  thread::walk<vector_run<T*, items_per_thread>>(tile + run.first, run.count, [&](T& item) {
    item = open.then(item, op).value;
    open = {item, (ends_ahead & 1U) == 0};
    ends_ahead >>= 1;
  });

  // The first may have begun in earlier runs. A scan of the carries finds what they had of it.
  Partial<Carry<T>> running{carry, true};
  const Carry<T> mine{open.value, open.exists, ends != 0};
  const Carry<T> before =
      block::scan(mine, Segmented<Op>{op}, storage, running, run.holders).exclusive.value;
  if (ends != 0) {
    T& first_total = tile[run.first + __ffs(static_cast<int>(ends)) - 1];
    first_total = before.open().then(first_total, op).value;
  }
  carry = running.value;
}

}  // namespace block
}  // namespace strata
