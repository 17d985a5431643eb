/// \file
/// One block reduces a stretch of memory that may start anywhere.
#pragma once

#include <strata/agent/reduce.cuh>
#include <strata/agent/reduce_staged.cuh>

namespace strata::agent {

/// Whether a stretch is loaded striped, straight into registers. If the order counts it passes
/// through stages instead, as do structs of narrow fields, which would be loaded field by field.
template <class Op, class T>
inline constexpr bool goes_striped =
    commutes<Op, T> && (alignof(T) >= 4 || sizeof(T) == alignof(T));

/// The shared memory of `reduce_in_block`.
template <Item T, TilePolicy policy, class Op, bool is_striped = goes_striped<Op, T>>
struct StretchStorage : StagedStorage<T, policy> {};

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
    return reduce_staged(in, begin, count, op, storage);
  }
}

}  // namespace strata::agent
