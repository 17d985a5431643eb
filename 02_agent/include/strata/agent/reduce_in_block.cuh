/// \file
/// One block reduces a stretch of memory that may start anywhere.
#pragma once

#include <strata/agent/reduce.cuh>
#include <strata/agent/reduce_in_warp.cuh>

namespace strata::agent {

/// Whether a stretch is loaded striped, straight into registers. If the order counts it passes
/// through stages instead, as do structs of narrow fields, which would be loaded field by field.
template <class Op, class T>
inline constexpr bool goes_striped =
    commutes<Op, T> && (alignof(T) >= 4 || sizeof(T) == alignof(T));

/// The shared memory of `reduce_in_block`.
template <Item T, TilePolicy policy, class Op, bool is_striped = goes_striped<Op, T>>
struct StretchStorage {
  /// One for each warp.
  block::Stage<T, warp::size * policy.items_per_thread>
      stages[policy.threads_per_block / warp::size];
  block::ReduceStorage<T, policy.threads_per_block> reduce;  ///< Where the warps meet.
};

/// \cond
template <Item T, TilePolicy policy, class Op>
struct StretchStorage<T, policy, Op, true> : ReduceStorage<T, policy.threads_per_block, Op> {};
/// \endcond

/// Combines `count` items from `in[begin]` on, of which there is at least one: in their order,
/// unless `op` is known to commute. `in[aligned_item]` is aligned for vectors, if any item is.
///
/// The whole block calls it, and only thread 0 receives the result. `storage` may be used again
/// after the next `__syncthreads()`.
template <class Input, class Offset, Item T, TilePolicy policy, BinaryOperator<T> Op>
__device__ T reduce_in_block(Input in, Offset begin, Offset count, int aligned_item, Op op,
                             StretchStorage<T, policy, Op>& storage) {
  if constexpr (goes_striped<Op, T>) {
    // A stretch of several tiles starts with a shorter one, which aligns the others.
    Tiling<Offset> tiling{count, policy.tile_items()};
    if (count > policy.tile_items())
      tiling.first_tile_items -= (begin - aligned_item) % block::max_vector_bytes;
    return reduce<policy>(in + begin, tiling, Share<Offset>{0, tiling.tiles()}, op, storage);
  } else {
    // Each warp takes a part by itself, so they meet only once.
    const Offset each = ((count - 1) / policy.threads_per_block + 1) * warp::size;
    const auto parts = static_cast<int>((count - 1) / each + 1);
    const int part = warp::index();
    if (part < parts) {
      const Offset first = part * each;
      const Partial<T> total = reduce_in_warp(in + (begin + first), ::min(each, count - first), op,
                                              storage.stages[part]);
      if (warp::lane() == 0) storage.reduce.own() = total.value;
    }
    __syncthreads();  // No thread may read a total before it is written.
    return threadIdx.x == 0 ? thread::reduce(storage.reduce.warp_totals, op, parts) : blank<T>();
  }
}

}  // namespace strata::agent
