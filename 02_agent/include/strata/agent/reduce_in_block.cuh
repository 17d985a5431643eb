/// \file
/// Three ways for one block to reduce a stretch of memory. The whole block calls each, and thread 0
/// receives the result.
#pragma once

#include <strata/agent/reduce.cuh>
#include <strata/agent/reduce_in_warp.cuh>

namespace strata::agent {

/// Reduces `count` items from `in[begin]` on, as `agent::reduce` does. `in[aligned_item]`
/// is aligned for vectors, if any item is.
template <TilePolicy policy, class Input, class Offset, class Op, class Storage>
__device__ auto reduce_in_block(Input in, Offset begin, Offset count, int aligned_item, Op op,
                                Storage& storage) {
  // A stretch of several tiles starts with a shorter one, which aligns the others.
  Tiling<Offset> tiling{count, policy.tile_items()};
  if (count > policy.tile_items())
    tiling.first_tile_items -= (begin - aligned_item) % block::max_vector_bytes;
  return reduce<policy>(in + begin, tiling, Share<Offset>{0, tiling.tiles()}, op, storage);
}

/// Reduces `count` items in order: each warp takes a part by itself, `n`
/// a lane at a time, and they meet only once.
template <int n, Item T, int threads, class Op>
__device__ T reduce_in_parts(const T* in, int count, Op op,
                             block::WarpTotals<T, threads>& storage) {
  const int rows = ::max((count + threads - 1) / threads, 1);
  const int each = rows * warp::size;
  const int first = ::min(warp::index() * each, count);
  const Partial<T> part = reduce_in_warp<T, n>(in + first, ::min(each, count - first), op);
  if (warp::lane() == 0) storage.warp_totals[warp::index()] = part.value;
  __syncthreads();  // No thread may read a total before it is written.
  return threadIdx.x == 0 ? thread::reduce(storage.warp_totals, op, (count + each - 1) / each)
                          : part.value;
}

/// Reduces `count` items that fit one short tile. It has no loop and few guards, which
/// takes a tenth off a small call.
template <TilePolicy policy, class Input, Item T, int threads, class Op>
__device__ T reduce_at_once(Input in, int count, Op op, block::WarpTotals<T, threads>& storage) {
  constexpr int n = policy.items_per_thread;
  using Layout = block::Layout<threads, n, commutes<Op, T> ? 1 : n>;
  const int held = Layout::items_held(count);
  Array<T, n> items;
  detail::load_spaced<commutes<Op, T> ? threads : 1, Input>(in + Layout::index(0), items, held);
  return block::reduce(thread::reduce(items, op, held), op, storage,
                       Layout::threads_holding(count));
}

}  // namespace strata::agent
