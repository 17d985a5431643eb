/// \file
/// The plain way to reduce segments: a block takes each, or a warp if they are short. It needs no
/// search and no look-back, so it is done about 5 microseconds sooner than the merge path.
#pragma once

#include <strata/agent/merge_path.cuh>
#include <strata/agent/reduce_at_once.cuh>
#include <strata/agent/reduce_in_block.cuh>
#include <strata/agent/reduce_in_warp.cuh>
#include <strata/block/async_copy.cuh>

namespace strata::agent {

/// Who takes a segment of what length.
template <class Offset>
struct SegmentLimits {
  /// A warp takes one of up to this many items. If it is 0, none does, and a block has only one
  /// segment.
  Offset max_warp_items;
  Offset max_block_items;  ///< A longer one is *huge*, and is left to `reduce_huge_segments`.
  int aligned_item;        ///< An item that is aligned for vectors, if any is.
};

/// The items of a small input. A block cannot load its own until it has their offsets, which is a
/// trip to memory. Meanwhile the blocks have L2 fetch all of them, which saves up to 15%.
struct EarlyItems {
  const char* memory;  ///< Where they lie,
  unsigned bytes;      ///< and how far; or 0, to fetch nothing.
  unsigned share;      ///< The bytes that each block asks for; a multiple of 16.

  /// Asks for this block's share. One thread calls it.
  __device__ void prefetch() const {
    const size_t first = size_t{blockIdx.x} * share;
    if (first < bytes) block::prefetch(memory + first, ::min(size_t{share}, bytes - first));
  }
};

/// Writes `init op` the items of segment s to `out[s]`, for the segments of the `block`-th block
/// that are not huge. The whole block calls it.
template <TilePolicy policy, class Input, class Offsets, class Output, class Offset, Item T,
          BinaryOperator<T> Op>
__device__ void reduce_whole_segments(Input in, const Segments<Offsets, Offset>& segments,
                                      Output out, Offset block, const SegmentLimits<Offset>& limits,
                                      Op op, const T& init,
                                      StretchStorage<T, policy, Op>& storage) {
  const auto finish = [&](Offset s, const Partial<T>& total) {
    out[s] = Partial<T>{init, true}.then(total, op).value;
  };
  const auto take_together = [&](Offset s, SegmentItems<Offset> items) {
    if (items.count > limits.max_block_items) return;
    const T total = reduce_in_block(in, items.begin, items.count, limits.aligned_item, op, storage);
    if (threadIdx.x == 0) finish(s, {total, true});
  };

  // The block has one segment.
  if (limits.max_warp_items == 0) {
    constexpr int few = guarded_items<ValueOf<Input>> < 8 ? guarded_items<ValueOf<Input>> : 8;
    constexpr TilePolicy at_once{policy.threads_per_block, few};
    const auto [begin, count] = segments.items_of(block);
    if (count > ::min(Offset{at_once.tile_items()}, limits.max_block_items))
      return take_together(block, {begin, count});
    const T total =
        reduce_at_once<at_once>(in + begin, static_cast<unsigned>(count), op, storage.reduce);
    if (threadIdx.x == 0) finish(block, {total, count > 0});
    return;
  }

  // Each warp has a segment.
  constexpr int warps = policy.threads_per_block / warp::size;
  const Offset first = block * warps;
  const Offset own = first + warp::index();
  __shared__ bool is_long[warps];
  bool is_own_long = false;
  if (own < segments.boundaries - 1) {
    const auto [begin, count] = segments.items_of(own);
    is_own_long = count > limits.max_warp_items;
    if (!is_own_long) {
      Partial<T> total;
      if constexpr (goes_striped<Op, T>) {
        total = reduce_in_warp<T, policy.items_per_thread>(in + begin, static_cast<int>(count), op);
      } else {
        total = reduce_staged_in_warp<T>(in, begin, count, op, storage.stages[warp::index()]);
      }
      if (warp::lane() == 0) finish(own, total);
    }
  }

  // The block does together any that was too long for that.
  if (warp::lane() == 0) is_long[warp::index()] = is_own_long;
  if (__syncthreads_or(is_own_long) == 0) return;
#pragma unroll 1
  for (int i = 0; i < warps; ++i) {
    if (is_long[i]) take_together(first + i, segments.items_of(first + i));
    __syncthreads();  // The next segment uses the storage again.
  }
}

}  // namespace strata::agent
