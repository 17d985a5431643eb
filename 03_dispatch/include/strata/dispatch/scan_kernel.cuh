/// \file
/// The kernel of scan.
#pragma once

#include <strata/agent/scan_bulky.cuh>
#include <strata/dispatch/build.cuh>
#include <strata/dispatch/occupancy.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// Does a `ScanJob`, a block for each tile.
template <int threads, int items_per_thread, int blocks_per_sm, class Offset, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    scan_kernel(agent::SinglePass<Offset> pass, Job job) {
  using T = typename Job::Staged;
  if constexpr (is_bulky<T>) {
    __shared__ agent::GridScanStorage<T, threads> storage;
    agent::scan_bulky(job.in, job.out, pass, job.op, job.init, storage);
  } else {
    constexpr agent::TilePolicy policy{threads, items_per_thread};
    __shared__ block::RowAligned<agent::ScanStorage<T, policy>> storage;
    agent::scan<policy>(job.in, job.out, pass, job.op, job.init, storage);
  }
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
