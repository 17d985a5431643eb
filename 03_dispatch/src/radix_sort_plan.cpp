#include <algorithm>
#include <cmath>

#include <strata/dispatch/radix_sort_plan.hpp>

namespace strata::dispatch {
namespace {

// Long tiles write long runs. But the last wave of them should be as full as the others, and those
// of a small input should reach every SM.
int choose_tile_items(const Gpu& gpu, const RadixSortPolicy& policy, const SortProblem& problem,
                      int offset_bytes) {
  constexpr int step = 128;
  const int least = policy.threads_per_block * quad;
  const int room = shared_bytes_limit(gpu.architecture) -
                   onesweep_shared_bytes(policy, problem.types, offset_bytes, 0);
  const int most = std::clamp(room / staged_bytes(problem.types) / step * step, least,
                              policy.threads_per_block * policy.items_per_thread);

  const std::uint64_t each = divide_up(problem.items, gpu.sm_count);
  std::uint64_t tiles_per_sm = divide_up(each, most);
  if (tiles_per_sm > 1)
    tiles_per_sm = divide_up(tiles_per_sm, policy.blocks_per_sm) * policy.blocks_per_sm;
  const int items = static_cast<int>(divide_up(each, tiles_per_sm * step)) * step;

  // A thread takes one quad or three, and a short tile may as well fill those.
  return items <= least ? least : std::max(items, std::min(3 * least, most));
}

Launch plan_count(const Gpu& gpu, const SortProblem& problem) {
  const agent::TilePolicy counting = counting_tile(problem.types.key_bytes);
  return {resident_grid(gpu, 2, divide_up(problem.items, counting.tile_items())),
          counting.threads_per_block, 0, can_start_early(gpu, problem.architecture)};
}

void plan_counted_keys(RadixSortPlan& plan, const Gpu& gpu, const SortProblem& problem) {
  constexpr int items = counted_tile.tile_items();
  plan.tiling = {problem.items, items, aligning_first_tile(problem.out_keys, 1, items)};
  plan.write_counted = {resident_grid(gpu, 8, plan.tiling.tiles()), counted_tile.threads_per_block,
                        0, can_start_early(gpu, problem.architecture)};
  plan.cleared_bytes = sort_control_bytes;
}

void plan_passes(RadixSortPlan& plan, const Gpu& gpu, const RadixSortPolicy& policy,
                 const SortProblem& problem) {
  const SortTypes types = problem.types;
  const bool early = can_start_early(gpu, problem.architecture);
  const int items = choose_tile_items(gpu, policy, problem, plan.offset_bits / 8);
  plan.tiling = {problem.items, items};
  const int tiles = checked_grid(problem.call, problem.items, plan.tiling.tiles());
  plan.sweeps = {resident_grid(gpu, policy.blocks_per_sm, tiles), policy.threads_per_block,
                 onesweep_shared_bytes(policy, types, plan.offset_bits / 8, items), early};
  check_shared_bytes(problem.call, gpu, plan.sweeps.shared_bytes);
  plan.tiles_ahead = policy.prefetch_kib * 1024 / (plan.tiling.tile_items * types.key_bytes);

  // A pass for each digit. In place their number must be even.
  plan.passes = problem.in_place ? std::max(types.key_bytes, 2) : types.key_bytes;
  plan.cleared_bytes = sort_control_bytes + sizeof(unsigned long long) * digit_values * tiles;
}

// The chance that two keys meet falls with their number, so more keys take more samples.
void plan_survey(RadixSortPlan& plan, const Gpu& gpu, const SortProblem& problem) {
  if (plan.finish.gaps > 0)
    plan.samples = static_cast<int>(std::clamp<std::uint64_t>(problem.items >> 20, 1, max_samples));
  const int clearing = resident_grid(gpu, 1, divide_up(plan.cleared_bytes, 16 * survey_threads));
  plan.survey = {plan.samples + clearing, survey_threads};
}

FinishPlan plan_finish(const Gpu& gpu, FinishPolicy policy, const SortProblem& problem,
                       size_t scratch_used) {
  // A block takes the keys between two posts, and the rest of a bucket: leave some room for that.
  FinishPlan plan{};
  plan.capacity = policy.threads_per_block * policy.items_per_thread;
  const int threads = policy.threads_per_block;
  const std::uint64_t even = divide_up(problem.items, gpu.sm_count * policy.blocks_per_sm);
  plan.distance = static_cast<int>(
      std::clamp<std::uint64_t>(even, threads, plan.capacity - plan.capacity / 16));
  plan.gaps = checked_grid(problem.call, problem.items, divide_up(problem.items, plan.distance));

  const bool early = can_start_early(gpu, problem.architecture);
  plan.bounds = {resident_grid(gpu, 8, divide_up(plan.gaps + 1, bounds_threads / 32)),
                 bounds_threads, 0, early};
  plan.finish = {resident_grid(gpu, policy.blocks_per_sm, plan.gaps), threads,
                 finish_shared_bytes(policy, problem.types), early};
  plan.mend = {resident_grid(gpu, 2, plan.gaps), agent::mend_policy.threads_per_block,
               mend_shared_bytes(problem.types), early};

  plan.posts = scratch_used;
  plan.overflowing = plan.posts + post_bytes * (plan.gaps + 1);
  return plan;
}

}  // namespace

std::uint64_t largest_small_sort(const Gpu& gpu, SortTypes types) {
  return static_cast<std::uint64_t>(std::sqrt(gpu.sm_count * max_comparisons_per_sm(types)));
}

RadixSortPlan plan_radix_sort(const Gpu& gpu, const RadixSortPolicy& policy,
                              const SortProblem& problem) {
  RadixSortPlan plan{};
  plan.offset_bits = choose_offset_bits(problem.offsets, problem.items, problem.call);
  if (problem.items <= largest_small_sort(gpu, problem.types)) {
    plan.small = {static_cast<int>(divide_up(problem.items, 32)), rank_sort_threads};
    if (problem.in_place && problem.items > 0)
      plan.scratch = sort_scratch(0, problem.types, problem.items);
    return plan;
  }

  plan.count = plan_count(gpu, problem);
  if (are_only_counted(problem.types)) {
    plan_counted_keys(plan, gpu, problem);
  } else {
    plan_passes(plan, gpu, policy, problem);
  }

  // Passes alone sort any keys, so a GPU that has no room for the finish goes without buckets.
  size_t own_bytes = plan.cleared_bytes;
  if (agent::has_buckets(problem.types.key_bytes) &&
      finish_shared_bytes(policy.finish, problem.types) <= shared_bytes_limit(gpu.architecture)) {
    plan.finish = plan_finish(gpu, policy.finish, problem, own_bytes);
    own_bytes = plan.finish.overflowing + sizeof(unsigned) * plan.finish.gaps;
  }
  plan_survey(plan, gpu, problem);
  plan.scratch = sort_scratch(own_bytes, problem.types, plan.passes > 1 ? problem.items : 0);
  return plan;
}

}  // namespace strata::dispatch
