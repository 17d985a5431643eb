#include <algorithm>

#include <strata/agent/merge_policy.cuh>
#include <strata/dispatch/merge_sort_plan.hpp>

namespace strata::dispatch {
namespace {

int count_passes(std::uint64_t tiles, int ways, const MergeSortProblem& problem) {
  int passes = 0;
  for (std::uint64_t runs = tiles; runs > 1; runs = divide_up(runs, ways)) ++passes;

  // A tile whose values are still to be fetched cannot be written over them. So it goes to the
  // spare arrays, and an odd number of passes brings it back.
  return problem.in_place && problem.leaves_values ? passes | 1 : passes;
}

// Tiles are made shorter until they fill their last wave, as long as that adds no pass.
int choose_tile_items(const Gpu& gpu, const MergeSortPolicy& policy, std::uint64_t items) {
  const std::uint64_t fewest = divide_up(items, shape_of(policy).tile_items());
  std::uint64_t in_as_many_passes = 1;
  while (in_as_many_passes < fewest) in_as_many_passes *= policy.ways;
  const std::uint64_t wave =
      std::uint64_t{1} * gpu.sm_count * (fewest <= gpu.sm_count + 0U ? 1 : policy.blocks_per_sm);
  const std::uint64_t tiles = std::min(in_as_many_passes, divide_up(fewest, wave) * wave);
  const int step = 8 * policy.items_per_thread;
  return static_cast<int>(divide_up(items, tiles * step)) * step;
}

}  // namespace

std::uint64_t largest_small_merge_sort(const Gpu& gpu, const MergeSortPolicy& small) {
  return std::uint64_t{1} * gpu.sm_count * small.blocks_per_sm * shape_of(small).tile_items();
}

MergeSortPlan plan_merge_sort(const Gpu& gpu, const MergeSortPolicy& policy,
                              const MergeSortProblem& problem) {
  MergeSortPlan plan{};
  plan.offset_bits = choose_offset_bits(problem.offsets, problem.items, problem.call);
  const int shared_bytes = merge_shared_bytes(policy, problem.record_bytes);
  check_shared_bytes(problem.call, gpu, shared_bytes);
  plan.tiling = {problem.items, shape_of(policy).tile_items()};
  if (problem.items == 0) return plan;
  plan.tiling = {problem.items, choose_tile_items(gpu, policy, problem.items)};
  const int tiles = checked_grid(problem.call, problem.items, plan.tiling.tiles());
  plan.runs = {tiles, policy.threads_per_block, shared_bytes};

  // A block searches for all its tiles at once, so it takes as many as whole waves of blocks allow.
  const std::uint64_t wave = std::uint64_t{1} * gpu.sm_count * policy.blocks_per_sm;
  const std::uint64_t blocks = divide_up(tiles, wave * shape_of(policy).max_tiles()) * wave;
  plan.merge = {static_cast<int>(std::min<std::uint64_t>(blocks, tiles)), policy.threads_per_block,
                shared_bytes, can_start_early(gpu, problem.architecture)};

  const int passes = count_passes(tiles, policy.ways, problem);
  size_t run_tiles = 1;
  for (int left = passes; left > 0; --left, run_tiles *= policy.ways)
    plan.passes.push_back({run_tiles, left % 2 == 1});
  if (passes > 0) plan.scratch = sort_scratch(0, problem.types, problem.items);
  return plan;
}

}  // namespace strata::dispatch
