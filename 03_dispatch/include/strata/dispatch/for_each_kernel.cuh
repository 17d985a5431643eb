/// \file
/// The kernel of `for_each` and `transform`.
#pragma once

#include <strata/agent/for_each.cuh>
#include <strata/agent/for_each_staged.cuh>
#include <strata/dispatch/build.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// Calls `f` on each item, a block for each tile. A tile goes through shared memory if
/// `staged_items`, the room that it then needs, is not 0.
template <int threads, int items_per_thread, int staged_items, class Input, class Output, class F>
__global__ void __launch_bounds__(threads)
    for_each_kernel(Input in, Output out, agent::Tiling<size_t> tiling, F f) {
  const auto [begin, count] = tiling.tile(blockIdx.x);
  if constexpr (staged_items > 0) {
    // A short tile of narrow items is done sooner without the stage's barriers.
    if constexpr (sizeof(*in) <= 16 && sizeof(*out) <= 16) {
      constexpr agent::TilePolicy direct{threads, 4};
      if (tiling.tile_items <= direct.tile_items())
        return agent::for_each<direct>(in + begin, out + begin, count, f);
    }
    __shared__ agent::ForEachStorage<ValueOf<Input>, ValueOf<Output>, staged_items> storage;
    agent::for_each_staged<threads>(in + begin, out + begin, count, f, storage);
  } else {
    agent::for_each<agent::TilePolicy{threads, items_per_thread}>(in + begin, out + begin, count,
                                                                  f);
  }
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
