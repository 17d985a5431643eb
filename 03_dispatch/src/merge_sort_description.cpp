// Put the plan of a merge sort into words. No decision is made here.
#include <algorithm>

#include <strata/dispatch/merge_sort_plan.hpp>

#include "description.hpp"

namespace strata::dispatch {

Plan describe_merge_sort(const Gpu& gpu, const MergeSortPolicy& chosen, Place place,
                         const MergeSortProblem& problem) {
  const MergeSortRow& row =
      merge_sort_row(std::min(problem.architecture, gpu.architecture), problem.record_bytes);
  const Origin origin = origin_of(place, row, "strata/dispatch/merge_sort_table.cuh");
  const std::uint64_t small_limit = largest_small_merge_sort(gpu, row.small);
  const bool is_small = problem.items <= small_limit;
  const MergeSortPolicy policy = origin.is_own ? chosen : is_small ? row.small : row.large;
  const MergeSortPlan plan = plan_merge_sort(gpu, policy, problem);

  Steps steps = describe_sort_input(gpu, problem);
  steps.push_back(
      {"policy", text(policy.threads_per_block, " threads x ", policy.items_per_thread, " items, ",
                      policy.blocks_per_sm, " blocks an SM, ", policy.ways, " ways",
                      origin.is_own ? ""
                                    : text(is_small ? "; for up to " : "; for over ", small_limit,
                                           " items"))});
  steps.push_back(origin.step);
  describe_offsets(steps, plan.offset_bits, problem.offsets);
  steps.push_back({"tiles", text(plan.tiling.tiles(), " of up to ", plan.tiling.tile_items,
                                 " items, each sorted by a block")});
  steps.push_back({"passes", text(plan.passes.size(), ", each of which merges ", policy.ways,
                                  " runs into one")});
  steps.push_back({"scratch", text(plan.scratch.bytes, " bytes")});

  std::vector<Plan::Launch> launches;
  if (plan.runs.grid > 0) add_launch(launches, "make_runs_kernel", plan.runs);
  for (size_t i = 0; i < plan.passes.size(); ++i) add_launch(launches, "merge_kernel", plan.merge);
  return {
      gpu, plan.scratch.bytes, {{problem.call, origin.place, plan.offset_bits, steps}}, launches};
}

}  // namespace strata::dispatch
