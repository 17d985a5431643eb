/// \file
/// Dispatch a merge sort: choose a policy, make a plan, and carry it out.
#pragma once

#include <strata/dispatch/compiled.cuh>
#include <strata/dispatch/merge_sort_kernels.cuh>
#include <strata/dispatch/merge_sort_plan.hpp>
#include <strata/dispatch/sort.cuh>

namespace strata::dispatch {

/// Whether a GPU could run `policy`. If not, it fails to compile, naming the field.
template <MergeSortPolicy policy, class Job>
constexpr bool check_merge_sort_policy() {
  constexpr int threads = policy.threads_per_block;
  constexpr int items = policy.items_per_thread;
  if constexpr (!is_whole_warps(threads)) {
    static_assert(
        never<Job>,
        "strata: a MergeSortPolicy's threads_per_block must be a multiple of 32, up to 1024");
  } else if constexpr (!within(items, 63) || items % 2 == 0) {
    static_assert(never<Job>,
                  "strata: a MergeSortPolicy's items_per_thread must be odd, and at most 63");
  } else if constexpr (!within(policy.blocks_per_sm, max_blocks_per_sm)) {
    static_assert(never<Job>, "strata: a policy's blocks_per_sm must be from 1 to 16");
  } else if constexpr (policy.ways != 2 && policy.ways != 4 && policy.ways != 8) {
    static_assert(never<Job>, "strata: a MergeSortPolicy's ways must be 2, 4 or 8");
  } else {
    return true;
  }
  return false;
}

inline namespace STRATA_BUILD {

/// Makes the launches of `plan`.
template <MergeSortPolicy policy, class Offset, class Job>
void launch_merges(Call& call, const MergeSortPlan& plan, Job job) {
  constexpr int threads = policy.threads_per_block;
  constexpr int items = policy.items_per_thread;
  static_assert(sizeof(agent::MergeStorage<Job, shape_of(policy), Offset>) <=
                merge_shared_bytes(policy, sizeof(agent::RecordOf<Job>)));

  dispatch::add_spares(call, plan.scratch, job);
  const agent::Tiling<Offset> tiling = narrowed<Offset>(plan.tiling);
  call.launch(plan.runs, make_runs_kernel<threads, items, policy.blocks_per_sm, Job>, job,
              plan.tiling, plan.passes.size() % 2 == 0);
  auto merging = without_input(job);
  const agent::EvenShare<unsigned> share(plan.runs.grid, plan.merge.grid);
  for (const MergePass pass : plan.passes) {
    call.launch(
        plan.merge,
        merge_kernel<threads, items, policy.blocks_per_sm, policy.ways, Offset, decltype(merging)>,
        merging, tiling, share, pass);
  }
}

/// Enqueues `job` under `policy`, which was given at `place` if it is the caller's own.
template <MergeSortPolicy policy, Offsets offsets, class Job>
void merge_sort_under(Context& context, Place place, const MergeSortProblem& problem,
                      const Job& job) {
  if constexpr (check_merge_sort_policy<policy, Job>()) {
    Call call(context, problem.call,
              [&] { return describe_merge_sort(context.gpu(), policy, place, problem); });
    // Another GPU, which is only being explained, may have no room for this one's policy.
    if (context.has_real_gpu() && problem.items > 0) {
      const MergeSortPlan plan = plan_merge_sort(context.gpu(), policy, problem);
      with_offset<offsets>(plan.offset_bits, [&]<class Offset> {
        dispatch::launch_merges<policy, Offset>(call, plan, job);
      });
    }
    call.report();
  }
}

/// Enqueues `job`, an `agent::SortJob` of `n` items. `where` is a `Context` or a `WithPolicy`.
/// Errors give `name`.
template <Offsets offsets = compiled_offsets, class Where, class Job>
void merge_sort(Where&& where, const char* name, const Job& job, std::uint64_t n) {
  Context& context = where;
  with_architecture(context.gpu(), [&]<int architecture> {
    constexpr int record_bytes = sizeof(agent::RecordOf<Job>);
    const MergeSortProblem problem{{name, sort_types<Job>, n, job.in_place, offsets, architecture},
                                   record_bytes,
                                   agent::leaves_values<Job>};
    static constexpr MergeSortRow row = merge_sort_row(architecture, record_bytes);
    if constexpr (HasOwnPolicy<Where>) {
      merge_sort_under<own_policy_or<Where>(row.large), offsets>(context, place_of(where), problem,
                                                                 job);
    } else if (n <= largest_small_merge_sort(context.gpu(), row.small)) {
      merge_sort_under<row.small, for_small_input(offsets)>(context, {}, problem, job);
    } else {
      merge_sort_under<row.large, offsets>(context, {}, problem, job);
    }
  });
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
