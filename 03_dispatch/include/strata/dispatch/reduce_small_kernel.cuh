/// \file
/// A reduce of at most one small tile.
#pragma once

#include <strata/agent/reduce_at_once.cuh>
#include <strata/dispatch/reduce_kernel.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// Does a `job` of `count` items, at most `threads * items_per_thread`. It is one block.
template <int threads, int items_per_thread, class Job>
__global__ void __launch_bounds__(threads) reduce_small_kernel(unsigned count, Job job) {
  using T = typename Job::Total;
  using Op = typename Job::Operator;
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  __shared__ agent::ReduceStorage<T, threads, Op> storage;

  // A whole tile goes in vectors. The compiler knows that there is one, and drops the agent's loop.
  using Regular = block::Blocked<threads, items_per_thread>;
  if (block::is_regular<Regular>(job.in, static_cast<int>(count))) {
    // Not `constexpr`: NVRTC would keep those in global memory.
    const agent::Tiling<unsigned> tiling{Regular::tile_items, Regular::tile_items};
    const agent::Share<unsigned> one_tile{.first = 0, .tiles = 1};
    job.finish(agent::reduce<policy>(job.in, tiling, one_tile, job.op, storage, job.transform));
  } else {
    job.finish(agent::reduce_at_once<policy>(job.in, count, job.op, storage.reduce, job.transform),
               count > 0);
  }
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
