/// \file
/// The kernels of segmented reduce. A call launches one of the two.
#pragma once

#include <strata/agent/huge_segments.cuh>
#include <strata/agent/segmented_reduce.cuh>
#include <strata/dispatch/build.cuh>
#include <strata/dispatch/occupancy.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// Does a `SegmentedReduceJob` along the merge path.
template <int threads, int items_per_thread, int blocks_per_sm, class Segments, class Offset,
          class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    segmented_reduce_kernel(Segments segments, agent::PathGrid<Offset> grid, Job job) {
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  __shared__ block::RowAligned<agent::SegmentedReduceStorage<typename Job::Staged, policy>> storage;
  agent::segmented_reduce<policy>(job.in, segments, job.out, grid, job.op, job.init, storage);
}

/// Does one in whole segments. Some of the blocks are for the `stretches`.
template <int threads, int items_per_thread, int blocks_per_sm, class Segments, class Offset,
          class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    whole_segments_kernel(Segments segments, agent::SegmentLimits<Offset> limits,
                          agent::Stretches<typename Job::Staged, Offset> stretches,
                          agent::EarlyItems early, Job job) {
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  __shared__
  block::RowAligned<agent::StretchStorage<typename Job::Staged, policy, decltype(job.op)>>
      storage;
  if (threadIdx.x == threads - 1) early.prefetch();
  const Offset stretch = blockIdx.x - stretches.first_block;  // It wraps for the blocks before.
  if (stretch >= stretches.count) {
    const Offset block = blockIdx.x - (blockIdx.x < stretches.first_block ? 0 : stretches.count);
    agent::reduce_whole_segments<policy>(job.in, segments, job.out, block, limits, job.op, job.init,
                                         storage);
  } else {
    agent::reduce_huge_segments<policy>(job.in, segments, job.out, stretch, stretches, limits,
                                        job.op, job.init, storage);
  }
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
