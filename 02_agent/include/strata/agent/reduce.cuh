/// \file
/// The reduce agent: what one block does with its share of the tiles.
#pragma once

#include <strata/agent/commutative.cuh>
#include <strata/agent/even_share.cuh>
#include <strata/agent/iterator.cuh>
#include <strata/block/load.cuh>
#include <strata/block/partial.cuh>
#include <strata/block/reduce.cuh>
#include <strata/block/row.cuh>
#include <strata/block/thread_reduce.cuh>

namespace strata::agent {

/// The shared memory of `agent::reduce`, for totals of type `T`.
template <Item T, int threads, class Op, bool in_order = !commutes<Op, T>>
struct ReduceStorage {
  block::FoldStorage<T, threads> fold;      ///< For keeping the order.
  block::ReduceStorage<T, threads> reduce;  ///< For the one block reduce.
};

/// \cond
template <Item T, int threads, class Op>
struct ReduceStorage<T, threads, Op, false> {
  block::ReduceStorage<T, threads> reduce;
};
/// \endcond

/// The most items that a thread loads one by one at a time. A vector keeps small items packed, but
/// these take registers of their own. Past 16 registers they would spill; or past 32 for the wide
/// items, whose policies leave a thread more.
template <Item T, int registers = registers_for<T>>
inline constexpr int guarded_items = registers <= 32 ? (registers <= 3 ? 16 : 32) / registers : 1;

namespace detail {

// Each thread reduces the `held` items that it has loaded from the tile at `begin`. The results of
// the first `holders` threads make a row, which joins the row of all earlier tiles.
template <class Layout, Item T, class Items, class Offset, class Op, class Transform, class Storage>
__device__ void consume(block::Row<T>& so_far, const Items& items, Offset begin, int held,
                        int holders, Op op, Transform transform, Storage& storage) {
  // If the order is free, a thread simply goes on from its total of the earlier tiles.
  Partial<T> total{so_far.value, commutes<Op, T> && so_far.has_value()};
#pragma unroll
  for (int i = 0; i < Layout::items_per_thread; ++i) {
    if (i < held)
      total = total.then(static_cast<T>(transform(items[i], begin + Layout::index(i))), op);
  }

  if constexpr (commutes<Op, T>) {
    so_far = {total.value, ::max(so_far.count, holders)};
  } else {
    so_far = block::fold_in_order(so_far, {total.value, holders}, op, storage.fold);
  }
}

// The same for a tile that is short or unaligned. It goes item by item, a piece at a time.
template <TilePolicy policy, class Input, class Offset, Item T, class Op, class Transform,
          class Storage>
__device__ void consume_guarded(block::Row<T>& so_far, const Input& in, Offset begin, int count,
                                Op op, Transform transform, Storage& storage) {
  constexpr int n = policy.items_per_thread;
  constexpr int few = n < guarded_items<ValueOf<Input>> ? n : guarded_items<ValueOf<Input>>;
  using Piece = block::Layout<policy.threads_per_block, few, commutes<Op, T> ? 1 : few>;

  // The first bound tells the compiler when there is only one piece.
#pragma unroll 1
  for (int done = 0; done < policy.tile_items() && done < count; done += Piece::tile_items) {
    const int piece = ::min(count - done, Piece::tile_items);
    Array<ValueOf<Input>, few> items;
    block::load_guarded<Piece>(in + (begin + done), items, piece);
    consume<Piece>(so_far, items, begin + done, Piece::items_held(piece),
                   Piece::threads_holding(piece), op, transform, storage);
  }
}

}  // namespace detail

/// Combines `transform(in[i], i)` over the items of the tiles in `share`: in their order, unless
/// `op` is known to commute. `tiling` must have the policy's tile size.
///
/// The whole block calls it. Only thread 0 receives the result, which is `blank` for an empty
/// share. `storage` may be used again after the next `__syncthreads()`.
template <TilePolicy policy, class Input, class Offset, Item T, BinaryOperator<T> Op,
          class Transform = thread::Unchanged>
__device__ T reduce(Input in, Tiling<Offset> tiling, Share<Offset> share, Op op,
                    ReduceStorage<T, policy.threads_per_block, Op>& storage,
                    Transform transform = {}) {
  // To keep the order, a thread must hold consecutive items. Otherwise it takes only what one
  // instruction loads, so that each load of a warp covers an unbroken stretch of memory.
  constexpr int threads = policy.threads_per_block;
  constexpr int n = policy.items_per_thread;
  using Regular = block::Layout<threads, n, commutes<Op, T> ? block::vector_run<Input, n> : n>;

  block::Row<T> so_far;  // Each thread's total of the tiles so far.
  for (Offset i = 0; i < share.tiles; ++i) {
    const auto [begin, count] = tiling.tile(share.first + i * share.stride);

    if (block::is_regular<Regular>(in + begin, count)) {
      // The usual case: vector loads, and a count that the compiler knows.
      Array<ValueOf<Input>, n> items;
      block::load_regular<Regular>(in + begin, items);
      detail::consume<Regular>(so_far, items, begin, n, threads, op, transform, storage);
    } else {
      detail::consume_guarded<policy>(so_far, in, begin, count, op, transform, storage);
    }
  }

  // However many tiles there were, one row is left.
  return block::reduce(so_far.value, op, storage.reduce, so_far.count);
}

}  // namespace strata::agent
