// Sum the items 0, step, 2 * step and so on of an input. Those are the *picks*.
#pragma once

#include <cstdint>

#include <strata/agent/even_share.cuh>
#include <strata/block/reduce.cuh>

namespace strata {

struct NthPlan {
  std::uint64_t picks;  // How many indices below n are multiples of the step.
  std::uint64_t tiles;  // How many tiles of picks those make.
  int offset_bits;  // 32 if the step, the number of picks and each pick's index all fit. Else 64.
};

// `step` and `tile_picks` are at least 1. `n` and `step` may be as large as their type allows.
inline NthPlan plan_every_nth(std::uint64_t n, std::uint64_t step, int tile_picks) {
  const auto divide_up = [](std::uint64_t a, std::uint64_t b) {
    return a == 0 ? 0 : (a - 1) / b + 1;
  };
  const std::uint64_t picks = divide_up(n, step);
  const std::uint64_t last_index = picks == 0 ? 0 : (picks - 1) * step;
  const bool fits = step <= UINT32_MAX && picks <= UINT32_MAX && last_index <= UINT32_MAX;
  return {picks, divide_up(picks, tile_picks), fits ? 32 : 64};
}

namespace agent {

// Sums the picks of the tile numbered `tile`, which is one of the plan's, and reads no other item.
// `in` need have nothing but `in[index]`. `Offset` is unsigned, and as wide as the plan says.
//
// The whole block calls it. Only thread 0 receives the result.
template <TilePolicy policy, class Input, class Offset>
__device__ std::uint64_t sum_every_nth(
    Input in, Offset picks, Offset step, Offset tile,
    block::ReduceStorage<std::uint64_t, policy.threads_per_block>& storage) {
  // Near the end of an Offset, `first + pick` can wrap. The picks that are left cannot.
  const Offset first = tile * policy.tile_items();
  const Offset left = picks - first;
  std::uint64_t sum = 0;
#pragma unroll
  for (int i = 0; i < policy.items_per_thread; ++i) {
    const Offset pick = i * policy.threads_per_block + threadIdx.x;
    if (pick < left) sum += in[(first + pick) * step];
  }
  return block::reduce(sum, Plus{}, storage);
}

}  // namespace agent
}  // namespace strata
