/// \file
/// Dispatch a reduce: choose a policy, make a plan, and carry it out.
#pragma once

#include <strata/dispatch/call.hpp>
#include <strata/dispatch/compiled.cuh>
#include <strata/dispatch/reduce_claiming_kernel.cuh>
#include <strata/dispatch/reduce_kernel.cuh>
#include <strata/dispatch/reduce_plan.hpp>
#include <strata/dispatch/reduce_policy_check.cuh>
#include <strata/dispatch/reduce_small_kernel.cuh>
#include <strata/dispatch/reduce_staged_kernel.cuh>

namespace strata::dispatch {

/// How the grid of `plan` divides the input, in the offset type that was chosen for it.
template <class Offset>
ReduceGrid<Offset> grid_of(const ReducePlan& plan) {
  const agent::Tiling<Offset> tiling = narrowed<Offset>(plan.tiling);
  return {tiling, agent::EvenShare<Offset>(tiling.tiles(), plan.shares), plan.sharing};
}

inline namespace STRATA_BUILD {

/// Makes the launches of `plan`. Only the kernels that `policy` can ask for are compiled.
template <ReducePolicy policy, Offsets offsets, class Job>
void carry_out(Call& call, const ReducePlan& plan, const Job& job) {
  constexpr int threads = policy.threads_per_block;
  constexpr int items = policy.items_per_thread;
  const Scratch::Regions scratch = call.scratch(plan.scratch_bytes);
  auto* const partials = static_cast<typename Job::Total*>(scratch.data);
  unsigned* const counter = plan.second_launch ? nullptr : scratch.counters;

  if constexpr (constexpr agent::TilePolicy small = policy.small_tile; small.tile_items() > 0) {
    const auto kernel = reduce_small_kernel<small.threads_per_block, small.items_per_thread, Job>;
    if (plan.is_small) return call.launch(plan.launch, kernel, plan.tiling.items, job);
  }

  with_offset<offsets>(plan.offset_bits, [&]<class Offset> {
    const ReduceGrid<Offset> grid = grid_of<Offset>(plan);
    if constexpr (policy.sharing == Sharing::claimed && !policy.is_staged) {
      const auto kernel = reduce_claiming_kernel<threads, items, policy.blocks_per_sm, Offset, Job>;
      if (plan.sharing == Sharing::claimed) {
        return call.launch(plan.launch, kernel, grid, partials, counter, scratch.claims, job);
      }
    }
    if constexpr (policy.is_staged) {
      const auto kernel = reduce_staged_kernel<threads, items, policy.blocks_per_sm, Offset, Job>;
      call.launch(plan.launch, kernel, grid, partials, counter, job);
    } else {
      const auto kernel = reduce_kernel<threads, items, policy.blocks_per_sm, Offset, Job>;
      call.launch(plan.launch, kernel, grid, partials, counter, job);
    }
  });

  if constexpr (policy.finish == Finish::second_launch) {
    const auto kernel = reduce_partials_kernel<threads, Job>;
    if (plan.second_launch) call.launch({1, threads}, kernel, partials, plan.shares, job);
  }
}

/// Enqueues `*out = init op transform(in[0], 0) op ... op transform(in[n - 1], n - 1)`, accumulated
/// in `T`. `where` is a `Context` or a `WithPolicy`, `init` a `T` or `NoInit`. Errors give `name`.
template <Item T, Offsets offsets = compiled_offsets, class Where, class Input, class Output,
          class Op, class Init, class Transform = thread::Unchanged>
void reduce(Where&& where, const char* name, Input in, std::uint64_t n, Output out, Op op,
            Init init, Transform transform = {}) {
  Context& context = where;
  static constexpr ReduceTypes types = reduce_types<ValueOf<Input>, T, Op>;
  const ReduceProblem problem{name, types, n, dispatch::address_of(in), offsets};
  const ReduceJob<T, Input, Output, Op, Init, Transform> job{in, out, op, init, transform};

  with_architecture(context.gpu(), [&]<int architecture> {
    static constexpr ReducePolicy policy = own_policy_or<Where>(reduce_policy(architecture, types));
    if constexpr (check_policy<policy, ValueOf<Input>, T, Op>()) {
      Call call(context, name, [&] {
        return describe_reduce(context.gpu(), architecture, policy, place_of(where), problem);
      });
      dispatch::carry_out<policy, offsets>(call, plan_reduce(context.gpu(), policy, problem), job);
      call.report();
    }
  });
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
