#include <algorithm>

#include <strata/dispatch/for_each_plan.hpp>

namespace strata::dispatch {
namespace {

// The function may be costly, so a small input is spread thinly, and reaches every SM. But blocks
// take time to start, so it gets only a quarter of the GPU's threads.
int choose_tile_items(const Gpu& gpu, ForEachPolicy policy, const ForEachProblem& problem) {
  const ForEachTypes types = problem.types;
  const int whole = tile_items(policy, types);
  const auto with_each = [&](std::uint64_t items) {
    return static_cast<int>(std::min<std::uint64_t>(items * policy.threads_per_block, whole));
  };

  const std::uint64_t resident = std::uint64_t{1} * gpu.sm_count * gpu.threads_per_sm;
  const std::uint64_t each = divide_up(problem.items + 1, resident / 4);
  if (each <= 2) return with_each(each);

  // A thread whose items may wait for each other gets two or four, until whole tiles fill half the
  // GPU.
  if (types.is_serial && problem.items < resident / 2 * items_per_thread(policy, types))
    return with_each(problem.items < resident / 2 * 4 ? 2 : 4);

  // Without a stage, only whole tiles go in vectors.
  return types.is_staged ? with_each(each) : whole;
}

}  // namespace

ForEachPlan plan_for_each(const Gpu& gpu, ForEachPolicy policy, const ForEachProblem& problem) {
  // One kernel serves every size. But a build for 32-bit offsets refuses more, as in any call.
  choose_offset_bits(problem.offsets, problem.items, problem.call);

  const int tile = choose_tile_items(gpu, policy, problem);
  const agent::Tiling<std::uint64_t> tiling{problem.items, tile,
                                            aligning_first_tile(problem.memory, tile)};
  return {tiling,
          {checked_grid(problem.call, problem.items, tiling.tiles()), policy.threads_per_block}};
}

}  // namespace strata::dispatch
