#include <algorithm>

#include <strata/dispatch/reduce_plan.hpp>
#include <strata/dispatch/scratch.hpp>

namespace strata::dispatch {

ReducePlan plan_reduce(const Gpu& gpu, const ReducePolicy& policy, const ReduceProblem& problem) {
  ReducePlan plan{};
  plan.offset_bits = choose_offset_bits(problem.offsets, problem.items, problem.call);

  // A small input takes one block of a kernel that can do nothing else.
  const int small_items = policy.small_tile.tile_items();
  if (small_items > 0 && problem.items <= static_cast<std::uint64_t>(small_items)) {
    plan.is_small = true;
    plan.tiling = {problem.items, small_items};
    plan.launch = {.grid = 1, .block = policy.small_tile.threads_per_block};
    return plan;
  }

  // Cut the input into tiles. If there are several, align all but the first for vector loads.
  const int tile_items = policy.threads_per_block * policy.items_per_thread;
  plan.tiling = {problem.items, tile_items};
  if (plan.tiling.tiles() > 1) {
    plan.tiling.first_tile_items =
        aligning_first_tile(problem.address, problem.types.item_bytes, tile_items);
  }

  // A wave is as many blocks as the GPU holds at once.
  plan.resident_blocks =
      gpu.sm_count *
      blocks_that_fit(gpu.threads_per_sm, policy.threads_per_block, policy.blocks_per_sm);

  // With tiles to spare, make several waves: if an operator is slow on some tiles, an SM that drew
  // others then takes a waiting block. Each share costs a block reduce, which only a long one
  // repays. The count leaves out the tile that aligning may add.
  const std::uint64_t fewest_tiles =
      agent::Tiling<std::uint64_t>{problem.items, tile_items}.tiles();
  const std::uint64_t long_shares = fewest_tiles / policy.min_tiles_per_share;
  plan.waves = static_cast<int>(
      std::clamp<std::uint64_t>(long_shares / plan.resident_blocks, 1, policy.subscription_factor));

  // A share for each tile, up to so many waves of them.
  const std::uint64_t max_shares = static_cast<std::uint64_t>(plan.resident_blocks) * plan.waves;
  plan.shares = agent::EvenShare<std::uint64_t>(plan.tiling.tiles(), max_shares).blocks();

  // A block for each share, unless blocks claim them. Striding would lose the order of the items,
  // and a staged block takes its tiles as one stretch.
  const Sharing wanted = policy.is_staged ? Sharing::contiguous : policy.sharing;
  const bool claimed = wanted == Sharing::claimed && plan.shares > plan.resident_blocks;
  const bool strided = wanted == Sharing::strided && problem.types.commutes;
  plan.sharing = claimed ? Sharing::claimed : strided ? Sharing::strided : Sharing::contiguous;
  plan.launch = {.grid = claimed ? plan.resident_blocks : plan.shares,
                 .block = policy.threads_per_block};

  // One share needs nothing more. Several leave a partial result each. There is room for the extra
  // tile that aligning may add, so that the scratch does not depend on the address.
  if (plan.shares > 1) {
    plan.second_launch = policy.finish == Finish::second_launch;
    plan.scratch_bytes =
        Scratch::bytes_for(std::min(fewest_tiles + 1, max_shares) * problem.types.total_bytes);
  }
  return plan;
}

}  // namespace strata::dispatch
