/// \file
/// A reduce of at most one small tile.
///
/// `reduce_kernel` could do it, but a call this small is over in 4 microseconds, and every
/// instruction shows. Here the compiler knows that there is one tile, and drops the agent's loops,
/// which saves about 10%.
#pragma once

#include <strata/dispatch/reduce_kernel.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// Does a `job` of `count` items, at most `threads * items_per_thread`. It is one block.
template <int threads, int items_per_thread, class Job>
__global__ void __launch_bounds__(threads) reduce_small_kernel(unsigned count, Job job) {
  __shared__ agent::ReduceStorage<typename Job::Total, threads, typename Job::Operator> storage;

  // Computed items and items of many fields take long to load. For plain numbers, what is done
  // about that below would cost more than it saves.
  using Input = decltype(job.in);
  constexpr bool loads_slowly = !std::is_pointer_v<Input> || registers_for<ValueOf<Input>> > 2;

  const auto reduce_with = [&]<int items> {
    const agent::Tiling<unsigned> tiling{count, threads * items};
    const agent::Share<unsigned> one_tile{.first = 0, .tiles = 1};
    constexpr agent::TilePolicy policy{threads, items};
    job.finish(agent::reduce<policy, loads_slowly>(job.in, tiling, one_tile, job.op, storage,
                                                   job.transform),
               count > 0);
  };

  // Every warp goes through the code of a whole tile, so a short input is given a short one.
  if (count <= threads) return reduce_with.template operator()<1>();
  if constexpr (loads_slowly && items_per_thread > 4) {
    if (count <= 4 * threads) return reduce_with.template operator()<4>();
  }
  reduce_with.template operator()<items_per_thread>();
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
