#include <algorithm>
#include <bit>
#include <tuple>

#include <strata/agent/index_levels.cuh>
#include <strata/dispatch/scratch.hpp>
#include <strata/dispatch/search_plan.hpp>

namespace strata::dispatch {
namespace {

// The thresholds below count needles for each thread that the GPU holds. They were measured on an
// H100, and those for wide keys on an H200.
double needles_per_resident(const Gpu& gpu, const SearchProblem& problem) {
  return static_cast<double>(problem.needles) / gpu.sm_count / gpu.threads_per_sm;
}

// From this many on, a block can find a window for several needles a thread.
constexpr double enough_for_windows = 3.5;

// How much of the haystack there is for each needle.
std::uint64_t bytes_a_needle(const SearchProblem& problem) {
  return problem.keys * problem.key_bytes / std::max<std::uint64_t>(problem.needles, 1);
}

bool index_pays(const Gpu& gpu, const SearchProblem& problem) {
  const double load = needles_per_resident(gpu, problem);
  const std::uint64_t bytes = problem.keys * problem.key_bytes;
  const int words = std::max(problem.key_bytes / 4, 1);  // Wider keys gain less.
  if (load < std::max(1.5, 0.9 * words)) return false;

  // Nor does it beat L1 on a tiny haystack, or on wide keys that only just miss its top level.
  if (problem.keys <= 64 && (words > 1 || load < 7)) return false;
  if (words > 1 && 128 << 10 <= bytes && bytes <= (2U + words) << 16) return false;

  // Building it reads the whole haystack. With no survey, that must cost little even if the needles
  // turn out to be sorted.
  return bytes_a_needle(problem) <=
         (load >= enough_for_windows ? agent::max_window_bytes_a_needle : 8);
}

std::pair<SearchForm, const char*> choose_form(const Gpu& gpu, SearchForm wanted,
                                               const SearchProblem& problem) {
  const bool can_be_indexed =
      problem.keys > 0 && std::max(problem.key_bytes, problem.needle_bytes) <= max_indexed_bytes;
  if ((wanted == SearchForm::indexed || wanted == SearchForm::nearby) && !can_be_indexed)
    return {SearchForm::by_thread, "these keys can take no other form"};
  if (wanted != SearchForm::automatic) return {wanted, "the policy asks for it"};

  const double load = needles_per_resident(gpu, problem);
  if (load <= 1. / 48 && problem.keys > 1)
    return {SearchForm::by_warp,
            "so few needles leave the GPU idle, and a warp makes a fifth of the trips to memory"};
  if (can_be_indexed && index_pays(gpu, problem))
    return {SearchForm::indexed, "there are enough needles to pay for an index"};
  return {SearchForm::by_thread, "an index would take longer than it saves"};
}

// A search's last probes find each other's sectors in the cache only if not too many other searches
// come between. So with up to two waves of needles, a thread takes two in turn. With more in a
// sparse haystack, blocks are small, since an SM holds only so many of them.
Launch plan_by_thread(SearchPlan& plan, const Gpu& gpu, const SearchProblem& problem) {
  const double load = needles_per_resident(gpu, problem);
  const bool fits_l1 = problem.keys * problem.key_bytes <= 192 << 10;
  const bool is_wide = problem.key_bytes > 8;
  double most_for_one_each = is_wide ? 0.39 : 0.45;
  if (fits_l1) most_for_one_each = is_wide && problem.keys <= 64 ? 2 : 1;

  int threads = search_threads;
  int each = load > most_for_one_each ? plain_needles : 1;
  if (load > (is_wide ? 1.7 : 2) && bytes_a_needle(problem) >= 160) {
    threads = 32;
    each = 1;
  } else if (load > 2 && problem.keys > 64 && (fits_l1 || !is_wide)) {
    each = 1;  // Those are quickest with every thread that the GPU has.
  }
  plan.tiling = {problem.needles, threads * each};
  return {checked_grid(problem.call, problem.needles, plan.tiling.tiles()), threads};
}

Launch plan_nearby(const SearchProblem& problem) {
  const int tile = search_threads * nearby_needles(problem.needle_bytes);
  return {checked_grid(problem.call, problem.needles, divide_up(problem.needles, tile)),
          search_threads};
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
  if (policy.form == SearchForm::indexed || needles_per_resident(gpu, problem) < enough_for_windows)
    return;

  // Sorted needles are `keys / needles` apart, and the survey looks at 32 in a row.
  plan.survey = {1, 1024};
  plan.reach = std::min(std::max<std::uint64_t>(256 * (problem.keys / problem.needles), 1024),
                        problem.keys / 16);
  plan.nearby = plan_nearby(problem);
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
  if (plan.form == SearchForm::nearby) plan.nearby = plan_nearby(problem);
  if (plan.form == SearchForm::indexed) plan_index(plan, gpu, policy, problem);
  return plan;
}

}  // namespace strata::dispatch
