#include <algorithm>

#include <strata/dispatch/scan_plan.hpp>
#include <strata/dispatch/scratch.hpp>

namespace strata::dispatch {
namespace {

// Runs shorter than this many bytes make so many tiles that looking back costs more than they save.
constexpr int shortest_run_bytes = 48;

// A small input is done soonest in short runs: a tile for each SM, or if those would be long, a
// few. The last wave of a middling input should be as full as the others.
std::uint64_t spread_run(const Gpu& gpu, const ScanPolicy& policy, ScanTypes types,
                         std::uint64_t in_one_block) {
  const std::uint64_t one_each = divide_up(in_one_block, gpu.sm_count);
  if (one_each <= static_cast<std::uint64_t>(std::min(policy.items_per_thread, 32)))
    return one_each;
  const std::uint64_t few = types.pass == Pass::scan && types.bytes > 4 ? 2 : 4;
  return divide_up(one_each, few * divide_up(one_each, few * policy.items_per_thread));
}

// If one block can take it all in runs not much longer than the shortest, it does, and needs no
// look-back.
int choose_items_per_thread(const Gpu& gpu, const ScanPolicy& policy, const ScanProblem& problem) {
  const int bytes = problem.types.bytes;
  const std::uint64_t in_one_block = divide_up(problem.items, policy.threads_per_block);
  const std::uint64_t shortest = divide_up(shortest_run_bytes, std::max(bytes, 4));
  const std::uint64_t wanted =
      in_one_block <= 2 * shortest
          ? in_one_block
          : std::max(shortest, spread_run(gpu, policy, problem.types, in_one_block));

  // A staged run must be an odd number of the chunks that its kernel was compiled for.
  const int chunk =
      block::vector_bytes(policy.items_per_thread * bytes) / block::vector_bytes(bytes);
  const std::uint64_t items =
      problem.types.is_staged() ? (divide_up(wanted, chunk) | 1) * chunk : wanted;
  return static_cast<int>(std::clamp<std::uint64_t>(items, 1, policy.items_per_thread));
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

  // Prefetch ahead only if there are tiles that far ahead.
  const int tile_bytes = tile_items * std::max(problem.types.bytes, problem.memory.item_bytes);
  const int ahead = policy.prefetch_kib * 1024 / tile_bytes;
  plan.tiles_ahead = static_cast<std::uint64_t>(ahead) < aligned_tiles ? ahead : 0;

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
