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

// How quickly warps and blocks get through whole segments, in items.
struct Pace {
  std::uint64_t long_segment;   // Beside this many, what it costs to start a segment does not show.
  std::uint64_t warp_trip;      // What a warp takes in one trip to memory,
  std::uint64_t most_for_warp;  // and in all.
  std::uint64_t warps_to_fill;  // How many warps keep memory busy,
  double blocks_to_fill;        // and how many blocks on each SM.
  int stretches_per_sm;         // More would only take time to start.
  std::uint64_t least_stretch;  // What is worth a block of its own.
  std::uint64_t while_sharing;  // What a block does in the time that it takes to share a segment.
};

// A staged run counts half, since the lane must then walk it. Few blocks with stages fit an SM, so
// their warps keep longer segments. The loads behind computed items may wait for each other.
Pace pace_of(ScanTypes types, const ScanPolicy& policy) {
  const std::uint64_t tile = std::uint64_t{1} * policy.threads_per_block * policy.items_per_thread;
  const std::uint64_t trip = 32ULL * std::min(policy.items_per_thread, types.is_computed ? 2 : 32);
  const std::uint64_t by_width = 512 / types.registers;
  const std::uint64_t few_trips = std::max<std::uint64_t>(4 * trip, 512);
  // A block waits for its slowest warp, and with wide items each takes longer.
  const std::uint64_t long_run = types.registers < 4 ? 2048 : 1024;
  // A tile of narrow items has fewer bytes, so a block gets through more of them.
  const std::uint64_t few_tiles = (types.bytes < 4 ? 16 : 8) * tile;
  // clang-format off
  const Pace paces[2][2] = {
      // long     trip      most       warps blocks stretches least  sharing
      {{by_width, trip / 2, long_run,  4096,  1.5,     4,     tile,  4 * tile},    // Staged,
       {2048,     trip,     trip,      4096,  1,       4,     tile,  4 * tile}},   // and computed.
      {{by_width, trip,     few_trips, 1536,  1,       2, 4 * tile, few_tiles},    // Striped,
       {512,      trip,     trip,      1536,  1,       4, 4 * tile,  8 * tile}}};  // and computed.
  // clang-format on
  return paces[types.is_striped][types.is_computed];
}

// The merge path takes about 5 us to set up and finish, and a whole segment up to 1 ns more than
// its items do. So whole segments are quicker if they are few, or long.
bool is_whole_quicker(const ScanProblem& problem, const Pace& pace) {
  constexpr std::uint64_t few_segments = 16384;
  return problem.segments <= few_segments || problem.items / problem.segments >= pace.long_segment;
}

// A warp is given a segment that it gets through in about the time that the GPU needs for the whole
// input, and a block a longer one.
void plan_whole_segments(SegmentsPlan& plan, const ScanProblem& problem, const Pace& pace,
                         int resident_blocks, int warps_per_block) {
  const std::uint64_t suits_a_warp =
      std::min(pace.warp_trip + problem.items / pace.warps_to_fill, pace.most_for_warp);

  // If a block has a segment for each warp, it should seldom find one that it must do by itself.
  const std::uint64_t average = problem.items / problem.segments;
  const std::uint64_t blocks_to_spare = resident_blocks * 3 / 4;
  const bool are_short =
      problem.segments > blocks_to_spare && average <= suits_a_warp * 3 / 4 + pace.warp_trip / 4;

  // Warps are quicker too if they need no more trips than blocks would need waves.
  const std::uint64_t waves = divide_up(problem.segments, resident_blocks);
  const bool by_warps = are_short || (waves > 1 && average <= std::min(waves * pace.warp_trip,
                                                                       pace.most_for_warp * 3 / 4));
  plan.max_warp_items = by_warps ? std::max(suits_a_warp, 3 * average) : 0;
  plan.whole_blocks = checked_grid(problem.call, problem.items,
                                   divide_up(problem.segments, by_warps ? warps_per_block : 1));
}

// A segment is huge if a block would need longer for it than the GPU needs for the whole input, and
// to share it.
void plan_huge_segments(SegmentsPlan& plan, const Gpu& gpu, const ScanProblem& problem,
                        const Pace& pace, int resident_blocks) {
  const int most = std::min(pace.stretches_per_sm * gpu.sm_count, Scratch::counters);
  plan.stretch_items =
      divide_up(divide_up(problem.items, most), pace.least_stretch) * pace.least_stretch;
  const int blocks = std::min(static_cast<int>(pace.blocks_to_fill * gpu.sm_count), most);
  const std::uint64_t quicker_alone = problem.items / blocks + pace.while_sharing;
  plan.max_block_items = std::min(std::max(quicker_alone, plan.max_warp_items), problem.items);
  if (problem.items > plan.max_block_items)
    plan.stretches = static_cast<int>(divide_up(problem.items, plan.stretch_items));

  // The stretches come first, as they may take longest. But only a grid's first blocks are spread
  // evenly over the SMs, which is worth about 8% if the others are few.
  plan.first_stretch_block = plan.whole_blocks <= resident_blocks ? plan.whole_blocks : 0;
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

  const int tile_items = policy.threads_per_block * policy.items_per_thread;
  plan.aligned_item = aligning_first_tile(problem.memory, tile_items) % tile_items;

  const auto resident_blocks = [&](const ScanPolicy& blocks) {
    return gpu.sm_count *
           blocks_that_fit(gpu.threads_per_sm, blocks.threads_per_block, blocks.blocks_per_sm);
  };
  const ScanPolicy whole = whole_segments_policy(problem.types);
  const Pace pace = pace_of(problem.types, whole);
  if (!problem.types.is_bulky && is_whole_quicker(problem, pace)) {
    plan_whole_segments(plan, problem, pace, resident_blocks(whole), whole.threads_per_block / 32);
    plan_huge_segments(plan, gpu, problem, pace, resident_blocks(whole));
    plan_early_items(plan, problem);
  } else {
    plan_merge_path(plan, problem, resident_blocks(policy), tile_items);
  }
  return plan;
}

}  // namespace strata::dispatch
