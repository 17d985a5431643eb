/// \file
/// Dispatch a radix sort: choose a policy, make a plan, and carry it out.
#pragma once

#include <strata/dispatch/call.hpp>
#include <strata/dispatch/compiled.cuh>
#include <strata/dispatch/radix_sort_kernels.cuh>
#include <strata/dispatch/radix_sort_plan.hpp>
#include <strata/dispatch/sort.cuh>

namespace strata::dispatch {

/// Whether a GPU could run `policy`. If not, it fails to compile, naming the field.
template <RadixSortPolicy policy, class Job>
constexpr bool check_radix_sort_policy() {
  constexpr int threads = policy.threads_per_block;
  constexpr int items = policy.items_per_thread;
  constexpr FinishPolicy finish = policy.finish;
  if constexpr (threads < digit_values || !is_whole_warps(threads)) {
    static_assert(
        never<Job>,
        "strata: a RadixSortPolicy's threads_per_block must be a multiple of 32, from 256 to 1024");
  } else if constexpr (items < 1 || items % quad != 0 || items > 65536 / threads) {
    static_assert(never<Job>,
                  "strata: a RadixSortPolicy's items_per_thread must be a multiple of 4, and its "
                  "tile at most 65536 items");
  } else if constexpr (!is_whole_warps(finish.threads_per_block)) {
    static_assert(
        never<Job>,
        "strata: a FinishPolicy's threads_per_block must be a multiple of 32, up to 1024");
  } else if constexpr (finish.items_per_thread < 4 || finish.items_per_thread > 48) {
    static_assert(never<Job>, "strata: a FinishPolicy's items_per_thread must be from 4 to 48");
  } else if constexpr (!within(policy.blocks_per_sm, max_blocks_per_sm) ||
                       !within(finish.blocks_per_sm, max_blocks_per_sm)) {
    static_assert(never<Job>, "strata: a policy's blocks_per_sm must be from 1 to 16");
  } else if constexpr (policy.prefetch_kib < 0 || policy.prefetch_kib > 1 << 20) {
    static_assert(never<Job>, "strata: a RadixSortPolicy's prefetch_kib must be from 0 to 2^20");
  } else {
    return true;
  }
  return false;
}

/// What the survey of `plan` is told. Its findings begin the control, which begins the scratch.
inline agent::SurveyPlan survey_of(const RadixSortPlan& plan, const Scratch::Regions& scratch) {
  return {plan.tiling.items, plan.samples, plan.finish.capacity,
          in_scratch<agent::Findings>(scratch, 0), scratch.counters};
}

/// The posts of `plan`, for `n` items.
inline agent::Posts posts_of(const FinishPlan& plan, std::uint64_t n,
                             const Scratch::Regions& scratch) {
  return {n,
          plan.distance,
          plan.capacity,
          static_cast<unsigned>(plan.gaps),
          in_scratch<agent::Post>(scratch, plan.posts),
          in_scratch<unsigned>(scratch, plan.overflowing)};
}

inline namespace STRATA_BUILD {

/// Launches the survey and the count.
template <class Key, class Input>
void launch_count(Call& call, const RadixSortPlan& plan, Input keys, RadixOrder<Key> order,
                  const Scratch::Regions& scratch) {
  constexpr agent::TilePolicy counting = counting_tile(sizeof(Key));
  static_assert(survey_threads == agent::sample_size);
  static_assert(offsetof(SortControl<Key>, findings) == 0);
  static_assert(offsetof(SortControl<Key>, totals) == sort_route_bytes);
  static_assert(sizeof(SortControl<Key>) <= sort_control_bytes);

  auto* const control = in_scratch<SortControl<Key>>(scratch, 0);
  call.launch(plan.survey, survey_kernel<Input, Key>, keys, order, survey_of(plan, scratch),
              control, plan.cleared_bytes);
  call.launch(
      plan.count,
      count_digits_kernel<counting.threads_per_block, counting.items_per_thread, Input, Key>, keys,
      plan.tiling.items, order, control);
}

/// Launches the passes.
template <RadixSortPolicy policy, class Offset, class Job>
void launch_sweeps(Call& call, const RadixSortPlan& plan, const Job& job,
                   const Scratch::Regions& scratch) {
  using Key = typename Job::Key;
  constexpr agent::TilePolicy tile{policy.threads_per_block, policy.items_per_thread};
  static_assert(sizeof(agent::OnesweepStorage<Key, typename Job::Values, tile, Offset>) <=
                onesweep_shared_bytes(policy, sort_types<Job>, sizeof(Offset), tile.tile_items()));

  call.launch(plan.sweeps,
              onesweep_kernel<tile.threads_per_block, tile.items_per_thread, policy.blocks_per_sm,
                              Offset, Job>,
              job, narrowed<Offset>(plan.tiling), static_cast<unsigned>(plan.tiles_ahead),
              in_scratch<SortControl<Key>>(scratch, 0),
              in_scratch<unsigned long long>(scratch, sort_control_bytes));
}

/// Launches what sorts the buckets of `n` items.
template <FinishPolicy policy, class Job>
void launch_finish(Call& call, const FinishPlan& plan, const Job& job, std::uint64_t n,
                   const Scratch::Regions& scratch) {
  using Key = typename Job::Key;
  constexpr agent::TilePolicy tile{policy.threads_per_block, policy.items_per_thread};
  static_assert(sizeof(agent::MendStorage<Job>) <= mend_shared_bytes(sort_types<Job>));
  static_assert(sizeof(agent::Post) == post_bytes);
  static_assert(sizeof(agent::RangeStorage<Job, tile>) <=
                finish_shared_bytes(policy, sort_types<Job>));

  auto* const control = in_scratch<SortControl<Key>>(scratch, 0);
  const agent::Posts posts = posts_of(plan, n, scratch);
  call.launch(plan.bounds, bucket_bounds_kernel<Key>, job.keys.out, posts, control);
  call.launch(
      plan.finish,
      finish_kernel<tile.threads_per_block, tile.items_per_thread, policy.blocks_per_sm, Job>, job,
      posts, control);
  call.launch(plan.mend, mend_kernel<Job>, job, posts, control);
}

/// Makes the launches of `plan`.
template <RadixSortPolicy policy, Offsets offsets, class Job>
void carry_out(Call& call, const RadixSortPlan& plan, Job job, std::uint64_t n) {
  using Key = typename Job::Key;
  const Scratch::Regions scratch = dispatch::add_spares(call, plan.scratch, job);
  if (plan.small.grid > 0) {
    call.launch(plan.small, rank_sort_kernel<rank_sort_threads, Job>, job, static_cast<int>(n),
                job.in_place ? scratch.counters : nullptr);
  }
  if (plan.count.grid == 0) return;

  dispatch::launch_count(call, plan, job.keys.in, job.order, scratch);
  if constexpr (are_only_counted(sort_types<Job>)) {
    call.launch(plan.write_counted, write_counted_kernel<Key>, job.keys.out, plan.tiling, job.order,
                in_scratch<SortControl<Key>>(scratch, 0));
  } else {
    with_offset<offsets>(plan.offset_bits, [&]<class Offset> {
      dispatch::launch_sweeps<policy, Offset>(call, plan, job, scratch);
    });
  }
  if constexpr (agent::has_buckets(sizeof(Key))) {
    if (plan.finish.gaps > 0)
      dispatch::launch_finish<policy.finish>(call, plan.finish, without_input(job), n, scratch);
  }
}

/// Enqueues `job` under `policy`, which was given at `place` if it is the caller's own.
template <RadixSortPolicy policy, Offsets offsets, class Job>
void radix_sort_under(Context& context, Place place, const SortProblem& problem, const Job& job) {
  if constexpr (check_radix_sort_policy<policy, Job>()) {
    Call call(context, problem.call,
              [&] { return describe_radix_sort(context.gpu(), policy, place, problem); });
    // Another GPU, which is only being explained, may have no room for this one's policy.
    if (context.has_real_gpu()) {
      dispatch::carry_out<policy, offsets>(call, plan_radix_sort(context.gpu(), policy, problem),
                                           job, problem.items);
    }
    call.report();
  }
}

/// Enqueues `job`, an `agent::SortJob` of `n` items. `where` is a `Context` or a `WithPolicy`.
/// Errors give `name`.
template <Offsets offsets = compiled_offsets, class Where, class Job>
void radix_sort(Where&& where, const char* name, const Job& job, std::uint64_t n) {
  Context& context = where;
  with_architecture(context.gpu(), [&]<int architecture> {
    const std::uintptr_t out = dispatch::address_of(job.keys.out);
    const SortProblem problem{name, sort_types<Job>, n, job.in_place, offsets, architecture, out};
    static constexpr RadixSortRow small = radix_sort_row(architecture, sort_types<Job>, true);
    static constexpr RadixSortRow large = radix_sort_row(architecture, sort_types<Job>, false);
    if constexpr (small.is_for_small && !HasOwnPolicy<Where>) {
      if (takes_small_row(context.gpu(), n))
        return radix_sort_under<small.policy, for_small_input(offsets)>(context, {}, problem, job);
    }
    radix_sort_under<own_policy_or<Where>(large.policy), offsets>(context, place_of(where), problem,
                                                                  job);
  });
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
