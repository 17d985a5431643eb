/// \file
/// One thread walks a run of consecutive items on the stage.
///
/// A run passes through registers a *chunk* at a time: the fewest items that make whole vectors. If
/// every thread's run is an odd number of chunks, neighbouring threads start in different banks,
/// and a warp's accesses do not conflict.
#pragma once

#include <strata/block/vector.cuh>

namespace strata::thread {

/// This thread's part of a tile of which each thread takes the same number of consecutive items.
struct Run {
  /// For a tile of `tile_count` items, `items_per_thread` to a thread.
  __device__ Run(int tile_count, int items_per_thread)
      : first(static_cast<int>(threadIdx.x) * items_per_thread),
        count(::max(0, ::min(tile_count - first, items_per_thread))),
        holders((tile_count + items_per_thread - 1) / items_per_thread) {}

  int first;    ///< Where in the tile it starts.
  int count;    ///< How many items it has.
  int holders;  ///< How many threads have any. They are the first ones.
};

/// Calls `visit(item)` for each of the `count` items at `run`, in order. If `run` is not const,
/// what `visit` leaves in `item` is written back. `run` is aligned for the vectors of `chunk`
/// items.
template <int chunk, class Staged, class Visit>
__device__ void walk(Staged* run, int count, Visit visit) {
  using T = std::remove_const_t<Staged>;
  int done = 0;
#pragma unroll(sizeof(T) * chunk <= 16 && chunk <= 4 ? 2 : 1)
  for (; done + chunk <= count; done += chunk) {
    Array<T, chunk> items;
    block::load_run<chunk>(run + done, &items[0]);
#pragma unroll
    for (int i = 0; i < chunk; ++i) visit(items[i]);
    if constexpr (!std::is_const_v<Staged>) block::store_run<chunk>(&items[0], run + done);
  }

  // Only the last run of a tile can end within a chunk.
  if constexpr (chunk > 1) {
#pragma unroll 1
    for (; done < count; ++done) visit(run[done]);
  }
}

/// Copies the `count` items at `run` into the first `items`, and leaves the others unset. `run` is
/// aligned for the vectors of `chunk` items, and `n` is a multiple of `chunk`.
template <int chunk, Item T, int n>
__device__ void take(const T* run, int count, Array<T, n>& items) {
  if (count % chunk == 0) {
#pragma unroll
    for (int i = 0; i < n; i += chunk) {
      if (i < count) block::load_run<chunk>(run + i, &items[i]);
    }
  } else {
#pragma unroll
    for (int i = 0; i < n; ++i) {
      if (i < count) items[i] = run[i];
    }
  }
}

/// Calls `f(i)` for each `i` below `count`, unrolled `n` times so that `f` may index registers. No
/// thread of the block has a `count` over `most`, so they all skip the rest together, four at a
/// time.
template <int n, class F>
__device__ void for_first(int count, int most, F f) {
#pragma unroll
  for (int i = 0; i < n; ++i) {
    if (i % 4 == 0 && i >= most) return;
    if (i < count) f(i);
  }
}

}  // namespace strata::thread
