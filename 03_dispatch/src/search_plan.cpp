#include <algorithm>
#include <bit>
#include <tuple>

#include <strata/agent/index_levels.cuh>
#include <strata/dispatch/scratch.hpp>
#include <strata/dispatch/search_plan.hpp>

namespace strata::dispatch {
namespace {

// What the plan goes by. The numbers that it is compared with were measured on an H100, and those
// for wide keys on an H200.
struct Sizes {
  Sizes(const Gpu& gpu, const SearchProblem& problem)
      : load(static_cast<double>(problem.needles) / gpu.sm_count / gpu.threads_per_sm),
        key_words(std::max(problem.key_bytes / 4, 1)),
        bytes(problem.keys * problem.key_bytes),
        bytes_a_needle(bytes / std::max<std::uint64_t>(problem.needles, 1)),
        is_tiny(problem.keys <= 64) {}

  double load;                   // The needles for each thread that the GPU holds.
  int key_words;                 // The 4-byte words of a key.
  std::uint64_t bytes;           // Those of the haystack,
  std::uint64_t bytes_a_needle;  // and how many of them there are for each needle.
  bool is_tiny;                  // Whether a search is only a few probes.
};

// Up to this load, the GPU has threads to spare when each needle gets a warp.
constexpr double few_enough_for_warps = 1. / 48;

// From this load on, a block can find a window for several needles a thread.
constexpr double enough_for_windows = 3;

// A haystack with this much for each needle is sparse.
constexpr int sparse_bytes_a_needle = 160;

// An index must save more than its launches take, and it saves less on wider keys.
bool is_enough_for_index(const Sizes& sizes) {
  return sizes.load >= std::max(1.5, 0.9 * sizes.key_words);
}

// Plain searches in L1 are as quick if the haystack is tiny, or of wide keys that only just miss
// the index's top level. But not of a power of two: its first probes would all meet in one bank.
bool is_l1_as_quick(const Sizes& sizes) {
  constexpr std::uint64_t top_bytes = 128 << 10;
  if (sizes.key_words == 1) return sizes.is_tiny && sizes.load < 9;
  const bool just_misses =
      top_bytes <= sizes.bytes && sizes.bytes <= top_bytes + sizes.key_words * top_bytes / 2;
  return sizes.is_tiny || (just_misses && !std::has_single_bit(sizes.bytes));
}

// Building an index reads the whole haystack. With no survey, that must cost little even if the
// needles turn out to be sorted.
bool is_index_cheap(const Sizes& sizes) {
  const bool has_survey = sizes.load >= enough_for_windows;
  // A window of wide keys has few needles, and so costs each more.
  const unsigned with_survey =
      sizes.key_words > 2 ? sparse_bytes_a_needle : agent::max_window_bytes_a_needle;
  return sizes.bytes_a_needle <= (has_survey ? with_survey : 8);
}

bool index_pays(const Sizes& sizes) {
  return is_enough_for_index(sizes) && is_index_cheap(sizes) && !is_l1_as_quick(sizes);
}

std::pair<SearchForm, const char*> choose_form(const Gpu& gpu, SearchForm wanted,
                                               const SearchProblem& problem) {
  const bool can_be_indexed =
      problem.keys > 0 && std::max(problem.key_bytes, problem.needle_bytes) <= max_indexed_bytes;
  if ((wanted == SearchForm::indexed || wanted == SearchForm::nearby) && !can_be_indexed)
    return {SearchForm::by_thread, "these keys can take no other form"};
  if (wanted != SearchForm::automatic) return {wanted, "the policy asks for it"};

  const Sizes sizes(gpu, problem);
  if (sizes.load <= few_enough_for_warps && problem.keys > 1)
    return {SearchForm::by_warp,
            "so few needles leave the GPU idle, and a warp makes a fifth of the trips to memory"};
  if (can_be_indexed && index_pays(sizes))
    return {SearchForm::indexed, "there are enough needles to pay for an index"};
  return {SearchForm::by_thread, "an index would take longer than it saves"};
}

// A search's last probes find each other's sectors in the cache only if not too many other searches
// come between. So the plain form often runs fewer at once than the GPU could.
agent::TilePolicy plain_tile(const Sizes& sizes, int key_bytes) {
  constexpr agent::TilePolicy all_at_once{search_threads, 1};
  constexpr agent::TilePolicy in_turn{search_threads, plain_needles};
  const bool is_wide = key_bytes > 8;
  // An SM holds only so many blocks, so these leave it 5/8 of its threads. With half, sorted
  // needles are slower than Thrust's; with all, random ones.
  const agent::TilePolicy small_blocks{40, 1};
  const bool fits_l1 = sizes.bytes <= 192 << 10;
  const bool is_sparse = sizes.bytes_a_needle >= sparse_bytes_a_needle;

  // With about two waves of needles or more, a sparse haystack needs the most holding back. Most
  // others are quickest with every thread that the GPU has.
  if (is_sparse && sizes.load > (is_wide ? 1.7 : 2)) return small_blocks;
  if (sizes.load > 2) return sizes.is_tiny || (is_wide && !fits_l1) ? in_turn : all_at_once;

  // With fewer, threads take their needles in turn once the cache is crowded.
  const double crowds_l1 = is_wide && sizes.is_tiny ? 2 : 1;
  const double crowds_l2 = is_wide ? 0.39 : 0.45;
  return sizes.load > (fits_l1 ? crowds_l1 : crowds_l2) ? in_turn : all_at_once;
}

Launch plan_by_thread(SearchPlan& plan, const Gpu& gpu, const SearchProblem& problem) {
  const agent::TilePolicy tile = plain_tile({gpu, problem}, problem.key_bytes);
  plan.tiling = {problem.needles, tile.tile_items()};
  return {checked_grid(problem.call, problem.needles, plan.tiling.tiles()), tile.threads_per_block};
}

// A block may have a long window to read, so the last wave is made as full as the others.
Launch plan_nearby(const Gpu& gpu, const SearchProblem& problem) {
  const std::uint64_t wave =
      std::uint64_t{1} * gpu.sm_count * (gpu.threads_per_sm / search_threads);
  const int tile = search_threads * nearby_needles(problem.needle_bytes);
  const std::uint64_t fewest = divide_up(problem.needles, tile);
  const std::uint64_t blocks = fewest <= wave ? fewest : divide_up(fewest, wave) * wave;
  return {checked_grid(problem.call, problem.needles, blocks), search_threads};
}

void plan_index(SearchPlan& plan, const Gpu& gpu, const SearchPolicy& policy,
                const SearchProblem& problem) {
  const int room = std::min(policy.top_kib * 1024, shared_bytes_limit(gpu.architecture));
  const std::uint64_t nodes = std::bit_floor(static_cast<unsigned>(room / problem.key_bytes));
  while (agent::level_size(problem.keys, plan.levels) >= nodes) ++plan.levels;
  const auto top_bytes = static_cast<int>(
      std::bit_ceil(agent::level_size(problem.keys, plan.levels) + 1) * problem.key_bytes);

  const bool early = plan.levels > 0 && can_start_early(gpu, problem.architecture);
  const std::uint64_t batches =
      divide_up(problem.needles, 32 * needles_per_thread(policy, problem.key_bytes));
  plan.indexed = {
      resident_grid(gpu, policy.blocks_per_sm, divide_up(batches, policy.threads_per_block / 32)),
      policy.threads_per_block, top_bytes, early};
  if (plan.levels == 0) return;

  const std::uint64_t entries = agent::level_size(problem.keys, 1);
  plan.build = {
      resident_grid(gpu, gpu.threads_per_sm / search_threads, divide_up(entries, search_threads)),
      search_threads};
  plan.scratch_bytes = Scratch::bytes_for(
      search_index_offset + agent::level_start(problem.keys, plan.levels + 1) * problem.key_bytes);
  if (policy.form == SearchForm::indexed || Sizes(gpu, problem).load < enough_for_windows) return;

  // Sorted needles are `keys / needles` apart, and the survey looks at 32 in a row.
  plan.survey = {1, 1024};
  plan.reach = std::min(std::max<std::uint64_t>(256 * (problem.keys / problem.needles), 1024),
                        problem.keys / 16);
  plan.nearby = plan_nearby(gpu, problem);
  plan.build.starts_early = plan.nearby.starts_early = early;
}

}  // namespace

SearchPlan plan_search(const Gpu& gpu, const SearchPolicy& policy, const SearchProblem& problem) {
  SearchPlan plan{};
  plan.offset_bits =
      choose_offset_bits(problem.offsets, std::max(problem.keys, problem.needles), problem.call);
  std::tie(plan.form, plan.why) = choose_form(gpu, policy.form, problem);
  if (problem.needles == 0) return plan;

  if (plan.form == SearchForm::by_thread) plan.by_thread = plan_by_thread(plan, gpu, problem);
  if (plan.form == SearchForm::by_warp)
    plan.by_warp = {checked_grid(problem.call, problem.needles,
                                 divide_up(problem.needles, search_threads / 32)),
                    search_threads};
  if (plan.form == SearchForm::nearby) plan.nearby = plan_nearby(gpu, problem);
  if (plan.form == SearchForm::indexed) plan_index(plan, gpu, policy, problem);
  return plan;
}

}  // namespace strata::dispatch
