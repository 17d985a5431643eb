/// \file
/// The two kernels of a merge sort. Each `Job` is an `agent::SortJob`.
#pragma once

#include <strata/agent/early_start.cuh>
#include <strata/agent/make_run.cuh>
#include <strata/agent/merge.cuh>
#include <strata/dispatch/build.cuh>
#include <strata/dispatch/dynamic_storage.cuh>
#include <strata/dispatch/merge_pass.cuh>
#include <strata/dispatch/occupancy.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// Sorts each tile, a block for each. A block finds its tile once, so narrow offsets would save
/// nothing.
template <int threads, int items_per_thread, int blocks_per_sm, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    make_runs_kernel(Job job, agent::Tiling<size_t> tiling, bool to_output) {
  constexpr agent::MergePolicy policy{threads, items_per_thread};
  agent::let_next_kernel_start();
  agent::make_run<policy>(job, tiling.tile(blockIdx.x), to_output,
                          dynamic_storage<agent::RunStorage<Job, policy>>());
}

/// Makes one `pass`. Each block takes a few consecutive tiles of the result.
template <int threads, int items_per_thread, int blocks_per_sm, int ways, class Offset, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    merge_kernel(Job job, agent::Tiling<Offset> tiling, agent::EvenShare<unsigned> share,
                 MergePass pass) {
  constexpr agent::MergePolicy policy{threads, items_per_thread, ways};
  const auto start_of = [=](size_t tile) {
    return static_cast<Offset>(::min(tile * tiling.tile_items, size_t{tiling.items}));
  };
  // A run's tiles are a power of two.
  const auto runs_at = [=](Offset place) {
    const size_t first = place / tiling.tile_items & ~(pass.run_tiles * ways - 1);
    agent::Runs<Offset, ways> runs;
#pragma unroll
    for (int way = 0; way <= ways; ++way) runs.bounds[way] = start_of(first + way * pass.run_tiles);
    return runs;
  };

  const agent::Share<unsigned> own = share.contiguous(blockIdx.x);
  const agent::Stretch<Offset> stretch{start_of(own.first), start_of(own.first + own.tiles),
                                       tiling.tile_items};
  agent::wait_for_earlier_kernel();
  agent::let_next_kernel_start();
  agent::merge<policy>(job, job.order, pass.to_output, runs_at, stretch,
                       dynamic_storage<agent::MergeStorage<Job, policy, Offset>>());
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
