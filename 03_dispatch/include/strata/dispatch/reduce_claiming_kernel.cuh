/// \file
/// A reduce whose blocks claim their shares as they become free.
///
/// Which block takes a share differs from run to run. But each share has a partial result of its
/// own, and those are combined in the order of the shares, so the bits do not.
#pragma once

#include <strata/agent/claim.cuh>
#include <strata/dispatch/reduce_kernel.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// As `reduce_kernel`, for a grid of fewer blocks than shares. `*claims` starts and ends at 0.
template <int threads, int items_per_thread, int blocks_per_sm, class Offset, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    reduce_claiming_kernel(ReduceGrid<Offset> grid, typename Job::Total* partials,
                           unsigned* counter, unsigned* claims, Job job) {
  __shared__ agent::ReduceStorage<typename Job::Total, threads, typename Job::Operator> storage;
  constexpr agent::TilePolicy policy{threads, items_per_thread};

  const int shares = grid.shares.blocks();
  for (int i = static_cast<int>(blockIdx.x); i < shares; i = agent::claim_next(claims, shares)) {
    const auto total = agent::reduce<policy>(job.in, grid.tiling, grid.shares.contiguous(i), job.op,
                                             storage, job.transform);
    if (threadIdx.x == 0) partials[i] = total;
  }

  if (counter == nullptr || !agent::is_last_block(counter)) return;
  job.finish(agent::call_reduce_partials(partials, shares, job.op, storage.reduce));
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
