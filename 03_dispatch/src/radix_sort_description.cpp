// Put the plan of a radix sort into words. No decision is made here.
#include <algorithm>

#include <strata/dispatch/radix_sort_plan.hpp>

#include "description.hpp"

namespace strata::dispatch {
namespace {

void describe_count(Steps& steps, Launches& launches, const RadixSortPlan& plan, SortTypes types) {
  const bool has_buckets = agent::has_buckets(types.key_bytes);
  if (plan.samples > 0) {
    steps.push_back(
        {"route", text("chosen on the device from a sample of ", plan.samples * plan.survey.block,
                       " keys: by their own digits, or by buckets")});
  } else if (has_buckets) {
    steps.push_back(
        {"route",
         "by the keys' own digits: this GPU has too little shared memory to finish buckets"});
  }
  add_launch(launches, "survey_kernel", plan.survey, has_buckets ? 33 << 10 : 0);
  add_launch(launches, "count_digits_kernel", plan.count,
             4 * digit_values * 32 + 513 * std::max(types.key_bytes, 4));
}

void describe_counted_keys(Steps& steps, Launches& launches, const RadixSortPlan& plan) {
  steps.push_back({"passes", "none: keys of one digit are counted, and then written anew"});
  add_launch(launches, "write_counted_kernel", plan.write_counted, 8 * digit_values + 64);
}

void describe_passes(Steps& steps, Launches& launches, const RadixSortPlan& plan) {
  steps.push_back(
      {"tiles", text(plan.tiling.tiles(), " of up to ", plan.tiling.tile_items, " items")});
  steps.push_back(
      {"passes", text("at most ", plan.passes, "; the device skips digits that decide nothing")});
  steps.push_back(
      {"look-back", text(plan.cleared_bytes, " bytes of counts and tile states, cleared once")});
  add_launch(launches, "onesweep_kernel", plan.sweeps);
}

void describe_finish(Steps& steps, Launches& launches, const FinishPlan& plan,
                     FinishPolicy policy) {
  steps.push_back({"finish", text("buckets of up to ", policy.threads_per_block, " x ",
                                  policy.items_per_thread, " = ", plan.capacity,
                                  " keys are sorted in shared memory, and larger ones merged")});
  steps.push_back({"", text("a block takes those between two posts, which stand every ",
                            plan.distance, " keys")});
  add_launch(launches, "bucket_bounds_kernel", plan.bounds);
  add_launch(launches, "finish_kernel", plan.finish);
  add_launch(launches, "mend_kernel", plan.mend);
}

}  // namespace

Plan describe_radix_sort(const Gpu& gpu, const RadixSortPolicy& chosen, Place place,
                         const SortProblem& problem) {
  const SortTypes types = problem.types;
  const RadixSortRow& row = radix_sort_row(std::min(problem.architecture, gpu.architecture), types,
                                           takes_small_row(gpu, problem.items));
  const Origin origin = origin_of(place, row, "strata/dispatch/radix_sort_table.cuh");
  const RadixSortPolicy policy = origin.is_own ? chosen : row.policy;
  const RadixSortPlan plan = plan_radix_sort(gpu, policy, problem);

  Steps steps = describe_sort_input(gpu, problem);
  if (plan.sweeps.grid > 0) {
    describe_prefetching_policy(steps, policy);
    steps.push_back(origin.step);
  }
  describe_offsets(steps, plan.offset_bits, problem.offsets);

  Launches launches;
  if (plan.count.grid == 0) {
    steps.push_back({"small", text("up to ", largest_small_sort(gpu, types),
                                   " keys are each compared with all, 32 to a block")});
    if (plan.small.grid > 0)
      add_launch(launches, "rank_sort_kernel", plan.small,
                 4 * plan.small.block * std::max(types.key_bytes, 4) + 128);
  } else {
    describe_count(steps, launches, plan, types);
    if (plan.write_counted.grid > 0) describe_counted_keys(steps, launches, plan);
    if (plan.sweeps.grid > 0) describe_passes(steps, launches, plan);
    if (plan.finish.gaps > 0) describe_finish(steps, launches, plan.finish, policy.finish);
  }
  steps.push_back({"scratch", text(plan.scratch.bytes, " bytes")});
  return {
      gpu, plan.scratch.bytes, {{problem.call, origin.place, plan.offset_bits, steps}}, launches};
}

}  // namespace strata::dispatch
