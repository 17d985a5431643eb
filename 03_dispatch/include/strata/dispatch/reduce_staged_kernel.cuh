/// \file
/// A reduce whose items pass through shared memory.
///
/// To keep the order, a thread needs consecutive items. If they are wide and it loads them itself,
/// every lane of a warp asks for a different cache line, and the SM cannot keep up with memory.
#pragma once

#include <strata/agent/reduce_staged.cuh>
#include <strata/dispatch/reduce_kernel.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// As `reduce_kernel`, for contiguous shares and a block of whole warps.
template <int threads, int items_per_thread, int blocks_per_sm, class Offset, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    reduce_staged_kernel(ReduceGrid<Offset> grid, typename Job::Total* partials, unsigned* counter,
                         Job job) {
  using T = typename Job::Total;
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  __shared__ block::RowAligned<agent::StagedStorage<T, policy, ValueOf<decltype(job.in)>>> storage;
  if (grid.tiling.items == 0) return job.finish(blank<T>(), false);

  const agent::Share<Offset> share = grid.shares.contiguous(blockIdx.x);
  const Offset begin = grid.tiling.tile(share.first).begin;
  const agent::Tile<Offset> last = grid.tiling.tile(share.first + share.tiles - 1);
  const Offset count = last.begin + last.count - begin;
  T total = agent::reduce_staged(job.in, begin, count, job.op, storage, job.transform);

  if (gridDim.x > 1) {
    if (threadIdx.x == 0) partials[blockIdx.x] = total;
    if (counter == nullptr || !agent::is_last_block(counter)) return;
    total = agent::reduce_partials(partials, gridDim.x, job.op, storage.reduce);
  }
  job.finish(total);
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
