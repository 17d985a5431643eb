#include <algorithm>

#include <strata/dispatch/scan_plan.hpp>
#include <strata/dispatch/scratch.hpp>

namespace strata::dispatch {
namespace {

// Runs shorter than this many bytes make so many tiles that looking back costs more than they save.
constexpr int shortest_run_bytes = 48;

// Every SM should get the same number of tiles. A small input is done soonest in short runs, so
// there are up to four to an SM before a run exceeds 32 items.
std::uint64_t spread_run(const Gpu& gpu, const ScanPolicy& policy, std::uint64_t in_one_block) {
  const std::uint64_t one_each = divide_up(in_one_block, gpu.sm_count);
  const std::uint64_t to_be_short = std::min<std::uint64_t>(divide_up(one_each, 32), 4);
  return divide_up(one_each, std::max(to_be_short, divide_up(one_each, policy.items_per_thread)));
}

// If one block can take it all in runs not much longer than the shortest, it does, and needs no
// look-back.
int choose_items_per_thread(const Gpu& gpu, const ScanPolicy& policy, const ScanProblem& problem) {
  const int bytes = problem.types.bytes;
  const std::uint64_t in_one_block = divide_up(problem.items, policy.threads_per_block);
  const std::uint64_t shortest = divide_up(shortest_run_bytes, std::max(bytes, 4));
  const std::uint64_t wanted = in_one_block <= 2 * shortest
                                   ? in_one_block
                                   : std::max(shortest, spread_run(gpu, policy, in_one_block));

  // A staged run must be an odd number of the chunks that its kernel was compiled for.
  const int chunk =
      block::vector_bytes(policy.items_per_thread * bytes) / block::vector_bytes(bytes);
  const std::uint64_t items =
      problem.types.is_staged() ? (divide_up(wanted, chunk) | 1) * chunk : wanted;
  return static_cast<int>(std::clamp<std::uint64_t>(items, 1, policy.items_per_thread));
}

// Who fetches each of the `tiles` from memory, and when.
void plan_fetching(ScanPlan& plan, const Gpu& gpu, const ScanPolicy& policy,
                   const ScanProblem& problem, std::uint64_t tiles) {
  // An H100's memory has about 3 MiB on its way, and delivers a little under 2 KiB a cycle.
  constexpr unsigned bytes_in_flight = 3 << 20;
  constexpr unsigned bytes_per_cycle = 2048;
  const unsigned tile_bytes = plan.tiling.tile_items * problem.memory.item_bytes;
  if (policy.prefetch_kib == 0 || tile_bytes == 0 || !problem.types.is_staged()) return;

  // A block that starts late must not wait as well, so this counts only those that surely fit.
  const int by_memory =
      shared_bytes_limit(gpu.architecture) / scan_shared_bytes(policy, problem.types, 8);
  const unsigned wave = gpu.sm_count * blocks_that_fit(gpu.threads_per_sm, policy.threads_per_block,
                                                       std::min(policy.blocks_per_sm, by_memory));
  const unsigned at_once = bytes_in_flight / tile_bytes;
  const bool any_waits = at_once < std::min<std::uint64_t>(wave, tiles);
  plan.stagger = {at_once, wave, any_waits ? tile_bytes / bytes_per_cycle : 0};

  const int staged_bytes = std::max<int>(plan.tiling.tile_items * problem.types.bytes, tile_bytes);
  if (tiles > wave) plan.tiles_ahead = policy.prefetch_kib * 1024 / staged_bytes;
}

// Returns how many tiles there would be at an aligned address.
std::uint64_t plan_tiles(ScanPlan& plan, const Gpu& gpu, const ScanPolicy& policy,
                         const ScanProblem& problem) {
  plan.items_per_thread = choose_items_per_thread(gpu, policy, problem);
  const int tile_items = policy.threads_per_block * plan.items_per_thread;
  plan.tiling = {problem.items, tile_items};
  const std::uint64_t aligned_tiles =
      checked_grid(problem.call, problem.items, plan.tiling.tiles());

  // If there are several tiles, align all but the first for vectors.
  if (aligned_tiles > 1) {
    plan.tiling.first_tile_items = aligning_first_tile(problem.memory, tile_items);
  }

  plan_fetching(plan, gpu, policy, problem, aligned_tiles);

  // A block for each tile. A select of nothing still has a count to write.
  const int fewest = problem.types.pass == Pass::select ? 1 : 0;
  plan.launch.grid = std::max(static_cast<int>(plan.tiling.tiles()), fewest);
  return aligned_tiles;
}

// States in the turnstile need no clearing, which saves a launch. An
// input with more tiles than fit there takes so long that clearing does not show.
StatesPlan plan_states(std::uint64_t blocks, int published_bytes) {
  const size_t words = agent::look_back_slots(blocks) * agent::tagged_words(published_bytes);
  const size_t bytes = words * sizeof(agent::TaggedWord);
  const bool fits = words <= agent::Turnstile::words;
  return {bytes, fits, Scratch::bytes_for(fits ? 0 : bytes)};
}

}  // namespace

ScanPlan plan_scan(const Gpu& gpu, const ScanPolicy& policy, const ScanProblem& problem) {
  const bool has_segments = problem.types.pass == Pass::segments;
  ScanPlan plan{};
  plan.offset_bits = choose_offset_bits(
      problem.offsets, problem.items + (has_segments ? problem.segments + 1 : 0), problem.call);
  plan.launch.block = policy.threads_per_block;

  const int published = published_bytes(problem.types, plan.offset_bits / 8);
  if (has_segments) {
    plan.segments = plan_segments(gpu, policy, problem);
    const SegmentsPlan& segments = plan.segments;
    plan.launch.grid = segments.shares;
    if (segments.shares > 1) plan.states = plan_states(segments.shares, published);
    if (segments.whole_blocks > 0) {
      const std::uint64_t blocks = std::uint64_t{1} * segments.stretches + segments.whole_blocks;
      plan.launch = {checked_grid(problem.call, problem.items, blocks),
                     whole_segments_policy(problem.types).threads_per_block};
    }
    if (segments.stretches > 0)
      plan.states.scratch_bytes = Scratch::bytes_for(2 * segments.stretches * problem.types.bytes);
  } else {
    // There is room for the extra tile that aligning may add, so that the scratch does not depend
    // on the address.
    const std::uint64_t aligned_tiles = plan_tiles(plan, gpu, policy, problem);
    if (aligned_tiles > 1) plan.states = plan_states(aligned_tiles + 1, published);
  }
  return plan;
}

}  // namespace strata::dispatch
