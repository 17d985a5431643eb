// How a segmented reduce shares its work. The numbers that weigh one way against another were
// measured on an H100 or an H200.
#include <algorithm>

#include <strata/dispatch/scan_plan.hpp>
#include <strata/dispatch/scratch.hpp>

namespace strata::dispatch {
namespace {

// A share for each block that the GPU holds at once, while each gets at least half a tile.
void plan_merge_path(SegmentsPlan& plan, const ScanProblem& problem, std::uint64_t resident_blocks,
                     int tile_items) {
  plan.steps = problem.items + problem.segments + 1;
  plan.steps_each = std::max<std::uint64_t>(divide_up(plan.steps, resident_blocks), tile_items / 2);
  plan.shares = static_cast<int>(divide_up(plan.steps, plan.steps_each));
}

// The merge path takes about 5 us to set up and finish, and a whole segment up to 1 ns more than
// its items do. So whole segments are quicker if they are few, or if that does not show beside
// their length. Computed items in order get neither warps nor a block that is quick to start.
bool is_whole_quicker(const ScanProblem& problem) {
  constexpr std::uint64_t few_segments = 16384;
  const ScanTypes types = problem.types;
  const std::uint64_t long_segment_items = !types.is_computed ? 512 / types.registers
                                           : types.is_striped ? 512
                                                              : 2048;
  return !types.is_bulky && (problem.segments <= few_segments ||
                             problem.items / problem.segments >= long_segment_items);
}

// A warp is given a segment that it gets through in about the time that the GPU needs for the whole
// input, and a block a longer one.
void plan_whole_segments(SegmentsPlan& plan, const Gpu& gpu, const ScanProblem& problem,
                         const ScanPolicy& policy) {
  const std::uint64_t warps_that_fill_the_gpu = problem.types.is_striped ? 1536 : 4096;
  // What a lane loads at once. The loads behind computed items may wait for each other, and a
  // staged run counts half, since the lane must then walk it.
  const int lane_items = std::min(policy.items_per_thread, problem.types.is_computed ? 2 : 32);
  const std::uint64_t one_trip =
      lane_items * (problem.types.is_striped || problem.types.is_computed ? 32 : 16);
  // Few blocks with stages fit an SM, so their warps keep longer segments.
  const std::uint64_t most = problem.types.is_computed  ? one_trip
                             : problem.types.is_striped ? std::max<std::uint64_t>(4 * one_trip, 512)
                                                        : 2048;
  const std::uint64_t suits_a_warp =
      std::min(one_trip + problem.items / warps_that_fill_the_gpu, most);

  // If a block has a segment for each warp, it should seldom find one that it must do by itself.
  const std::uint64_t average = problem.items / problem.segments;
  const std::uint64_t blocks_to_spare = gpu.sm_count * policy.blocks_per_sm * 3 / 4;
  const bool by_warps =
      problem.segments > blocks_to_spare && average <= suits_a_warp * 3 / 4 + one_trip / 4;
  plan.max_warp_items = by_warps ? std::max(suits_a_warp, 3 * average) : 0;
  plan.whole_blocks =
      checked_grid(problem.call, problem.items,
                   divide_up(problem.segments, by_warps ? policy.threads_per_block / 32 : 1));
}

// Starting a block takes time, so there are only enough stretches to keep memory busy. A segment is
// huge if a block would need longer for it than the GPU needs for the whole input, and to share it.
void plan_huge_segments(SegmentsPlan& plan, const Gpu& gpu, const ScanProblem& problem,
                        const ScanPolicy& policy) {
  const std::uint64_t few_tiles =
      (problem.types.is_striped ? 4 : 1) * policy.threads_per_block * policy.items_per_thread;
  const bool is_quick = problem.types.is_striped && !problem.types.is_computed;
  const int most = std::min((is_quick ? 2 : 4) * gpu.sm_count, Scratch::counters);
  plan.stretch_items = divide_up(divide_up(problem.items, most), few_tiles) * few_tiles;
  const std::uint64_t quicker_alone =
      problem.items / std::min(gpu.sm_count, most) + (problem.types.is_striped ? 2 : 4) * few_tiles;
  plan.max_block_items = std::min(std::max(quicker_alone, plan.max_warp_items), problem.items);
  if (problem.items > plan.max_block_items)
    plan.stretches = static_cast<int>(divide_up(problem.items, plan.stretch_items));
}

// A larger input keeps memory busy anyway, and then asking twice only costs time.
void plan_early_items(SegmentsPlan& plan, const ScanProblem& problem) {
  constexpr std::uint64_t most_bytes = 4 << 20;
  const std::uint64_t bytes = problem.items * problem.memory.item_bytes;
  if (bytes > most_bytes) return;
  plan.early_bytes = static_cast<unsigned>(bytes);
  plan.early_share =
      static_cast<unsigned>(divide_up(bytes, 16ULL * (plan.whole_blocks + plan.stretches)) * 16);
}

}  // namespace

SegmentsPlan plan_segments(const Gpu& gpu, const ScanPolicy& policy, const ScanProblem& problem) {
  SegmentsPlan plan{};
  if (problem.segments == 0) return plan;

  const int threads = policy.threads_per_block;
  const int tile_items = threads * policy.items_per_thread;
  plan.aligned_item = aligning_first_tile(problem.memory, tile_items) % tile_items;

  if (is_whole_quicker(problem)) {
    plan_whole_segments(plan, gpu, problem, whole_segments_policy(problem.types));
    plan_huge_segments(plan, gpu, problem, whole_segments_policy(problem.types));
    plan_early_items(plan, problem);
  } else {
    const int resident_blocks =
        gpu.sm_count * blocks_that_fit(gpu.threads_per_sm, threads, policy.blocks_per_sm);
    plan_merge_path(plan, problem, resident_blocks, tile_items);
  }
  return plan;
}

}  // namespace strata::dispatch
