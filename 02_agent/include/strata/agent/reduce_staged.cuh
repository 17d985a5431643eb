/// \file
/// Reduce a stretch of memory in its order. A lane then needs consecutive items. Loading those
/// itself would scatter the warp's reads, so they pass through a stage of the warp's own.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/block/partial.cuh>
#include <strata/block/reduce.cuh>
#include <strata/block/row.cuh>
#include <strata/block/run.cuh>
#include <strata/block/stage.cuh>
#include <strata/block/thread_reduce.cuh>

namespace strata::agent {
namespace detail {

// Consecutive items on a warp's stage.
template <class Input, Item Staged, int capacity>
struct Batch {
  // Items can come as vectors from any address if they lie on the stage as in memory. A lane must
  // then read them field by field, which suits narrow fields, and a large odd number of words.
  static constexpr bool shifts =
      block::PointerTo<Input, Staged> &&
      (alignof(Staged) < 4 || (sizeof(Staged) > 16 && sizeof(Staged) % 8 != 0));

  // Starts to fetch as many of the `left` items at `in` as there is room for.
  template <class Offset>
  __device__ Batch(Input in, Offset left, block::Stage<Staged, capacity>& stage)
      : items(shifts ? block::place_for(stage.data(), in) : stage.data()) {
    // A shift takes up to a vector of the room.
    constexpr int spare = block::max_vector_bytes / sizeof(Staged) + 1;
    const Offset room = items == stage.data() ? capacity : capacity - spare;
    count = static_cast<int>(::min(left, room));
    if constexpr (shifts) {
      block::copy_in<warp::size, Staged>(in, count, items, warp::lane());
    } else {
      block::stage_in<warp::size>(in, count, stage);
    }
  }

  // Waits for them. Each lane then combines `value(item, i)` over a run as short as will do, of an
  // odd number of chunks, so that neighbouring lanes start in different banks.
  template <Item T, class Op, class Value>
  __device__ block::Row<T> reduce_runs(Op& op, Value value) const {
    constexpr int to_whole_words = sizeof(Staged) % 4 == 0 ? 1 : sizeof(Staged) % 2 == 0 ? 2 : 4;
    constexpr int chunk =
        shifts ? to_whole_words : block::vector_run<Staged*, capacity / warp::size>;
    const int run = ((count + warp::size * chunk - 1) / (warp::size * chunk) | 1) * chunk;
    int i = ::min(warp::lane() * run, count);
    const int end = ::min(i + run, count);
    block::wait_for_copies();
    __syncwarp();  // A lane reads what others fetched.

    Partial<T> own;
    if constexpr (shifts) {
      if (i < end) own.value = value(items[i], i);
#pragma unroll(sizeof(Staged) <= 16 ? 4 : 1)
      while (++i < end) own.value = op(own.value, value(items[i], i));
    } else {
      thread::walk<chunk, const Staged>(
          items + i, end - i, [&](const Staged& item) { own = own.then(value(item, i++), op); });
    }
    __syncwarp();  // The next batch overwrites the stage.
    return {own.value, (count + run - 1) / run};
  }

  Staged* items;
  int count;
};

}  // namespace detail

/// Combines `transform(in[i], i)` as `T`s, for `count` items from `begin` on.
///
/// A whole warp calls it, and only lane 0 receives the result.
template <Item T, class Input, class Offset, BinaryOperator<T> Op, Item Staged, int capacity,
          class Transform = thread::Unchanged>
__device__ Partial<T> reduce_staged_in_warp(Input in, Offset begin, Offset count, Op op,
                                            block::Stage<Staged, capacity>& stage,
                                            Transform transform = {}) {
  const Offset end = begin + count;
  detail::Batch<Input, Staged, capacity> batch(in + begin, count, stage);
  Partial<T> total;
#pragma unroll 1
  while (begin < end) {
    const block::Row<T> runs = batch.template reduce_runs<T>(
        op, [&](const Staged& item, int i) { return static_cast<T>(transform(item, begin + i)); });

    // The next batch is on its way while the lanes meet.
    begin += batch.count;
    if (begin < end) batch = {in + begin, end - begin, stage};
    const T value = warp::reduce(runs.value, op, runs.count);
    if (warp::lane() == 0) total = total.then(value, op);
  }
  return total;
}

/// The shared memory of `reduce_staged`, for totals of type `T`. Items are staged as `Staged`.
template <Item T, TilePolicy policy, Item Staged = T>
struct StagedStorage {
  /// One for each warp.
  block::Stage<Staged, warp::size * policy.items_per_thread>
      stages[policy.threads_per_block / warp::size];
  block::ReduceStorage<T, policy.threads_per_block> reduce;  ///< Where the warps meet.
};

/// The same for a block of whole warps, and at least one item.
///
/// The whole block calls it, and only thread 0 receives the result. `storage` may be used again
/// after the next `__syncthreads()`.
template <class Input, class Offset, Item T, TilePolicy policy, Item Staged, BinaryOperator<T> Op,
          class Transform = thread::Unchanged>
__device__ T reduce_staged(Input in, Offset begin, Offset count, Op op,
                           StagedStorage<T, policy, Staged>& storage, Transform transform = {}) {
  // Each warp takes a part by itself, so they meet only once.
  const Offset each = ((count - 1) / policy.threads_per_block + 1) * warp::size;
  const auto parts = static_cast<int>((count - 1) / each + 1);
  const int part = warp::index();
  if (part < parts) {
    const Offset first = part * each;
    const Partial<T> total = reduce_staged_in_warp<T>(in, begin + first, ::min(each, count - first),
                                                      op, storage.stages[part], transform);
    if (warp::lane() == 0) storage.reduce.own() = total.value;
  }
  __syncthreads();  // No thread may read a total before it is written.
  return threadIdx.x == 0 ? thread::reduce(storage.reduce.warp_totals, op, parts) : blank<T>();
}

}  // namespace strata::agent
