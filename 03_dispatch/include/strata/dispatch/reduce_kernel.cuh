/// \file
/// The kernels of reduce.
///
/// They take a policy as plain numbers, since nvcc cannot launch a kernel whose template argument
/// is a struct from a namespace.
#pragma once

#include <strata/agent/last_block.cuh>
#include <strata/agent/reduce.cuh>
#include <strata/agent/reduce_partials.cuh>
#include <strata/block/partial.cuh>
#include <strata/dispatch/build.cuh>
#include <strata/dispatch/occupancy.cuh>
#include <strata/dispatch/reduce_policy.cuh>

namespace strata::dispatch {

/// What to compute: `*out = init op transform(in[0], 0) op transform(in[1], 1) op ...`, in `T`.
template <Item T, class Input, class Output, class Op, class Init, class Transform>
struct ReduceJob {
  using Total = T;      ///< The accumulator.
  using Operator = Op;  ///< The type of `op`.

  Input in;             ///< The items.
  Output out;           ///< Where the result goes.
  Op op;                ///< What combines two values.
  Init init;            ///< A `T`, or `NoInit`.
  Transform transform;  ///< What is done to each item first.

  /// Writes the result, from thread 0's `total` of the items.
  __device__ void finish(T total, bool has_items = true) {
    if (threadIdx.x != 0) return;
    if constexpr (!std::is_same_v<Init, NoInit>) {
      total = has_items ? static_cast<T>(op(init, total)) : init;
    }
    *out = total;
  }
};

/// How a grid divides its input.
template <class Offset>
struct ReduceGrid {
  agent::Tiling<Offset> tiling;     ///< How the input is cut.
  agent::EvenShare<Offset> shares;  ///< How many tiles each block takes,
  Sharing sharing;                  ///< and which.
};

inline namespace STRATA_BUILD {

/// Does `job`. With several blocks and a null `counter`, it stops at their `partials`.
template <int threads, int items_per_thread, int blocks_per_sm, class Offset, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    reduce_kernel(ReduceGrid<Offset> grid, typename Job::Total* partials, unsigned* counter,
                  Job job) {
  __shared__ agent::ReduceStorage<typename Job::Total, threads, typename Job::Operator> storage;

  // Each block reduces its share of the tiles.
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  const agent::Share<Offset> share = grid.sharing == Sharing::strided
                                         ? grid.shares.strided(blockIdx.x)
                                         : grid.shares.contiguous(blockIdx.x);
  auto total = agent::reduce<policy>(job.in, grid.tiling, share, job.op, storage, job.transform);

  if (gridDim.x > 1) {
    // Each leaves its partial result, and all but the last to do so are done.
    if (threadIdx.x == 0) partials[blockIdx.x] = total;
    if (counter == nullptr || !agent::is_last_block(counter)) return;

    // Whichever block is last, it reads the partials in the same order, so the bits never vary.
    total = agent::call_reduce_partials(partials, gridDim.x, job.op, storage.reduce);
  }
  job.finish(total, grid.tiling.items > 0);
}

/// Finishes `job` from the `count` partial results of an earlier launch. It is one block.
template <int threads, class Job>
__global__ void __launch_bounds__(threads)
    reduce_partials_kernel(const typename Job::Total* partials, int count, Job job) {
  __shared__ block::ReduceStorage<typename Job::Total, threads> storage;
  job.finish(agent::reduce_partials(partials, count, job.op, storage));
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
