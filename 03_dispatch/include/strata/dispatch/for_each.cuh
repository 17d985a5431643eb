/// \file
/// Dispatch a `for_each` or a `transform`: choose a policy, make a plan, and launch the one kernel.
#pragma once

#include <strata/dispatch/call.hpp>
#include <strata/dispatch/compiled.cuh>
#include <strata/dispatch/for_each_kernel.cuh>
#include <strata/dispatch/for_each_plan.hpp>
#include <strata/dispatch/occupancy.cuh>

namespace strata::dispatch {

/// What a policy and a plan need to know about a call.
template <class Input, class Output, class F, bool is_staged>
inline constexpr ForEachTypes for_each_types{
    sizeof(ValueOf<Input>), std::is_pointer_v<Output> ? sizeof(std::remove_pointer_t<Output>) : 0,
    is_staged, agent::needs_items_themselves<Input, Output, F>};

/// Whether a GPU could run `policy`. If not, it fails to compile, naming the field.
template <ForEachPolicy policy, class F>
constexpr bool check_for_each_policy() {
  if constexpr (!within(policy.threads_per_block, 1024)) {
    static_assert(never<F>, "strata: a policy's threads_per_block must be from 1 to 1024");
  } else if constexpr (!within(policy.bytes_per_thread, 256)) {
    static_assert(never<F>, "strata: a ForEachPolicy's bytes_per_thread must be from 1 to 256");
  } else {
    return true;
  }
  return false;
}

inline namespace STRATA_BUILD {

/// Enqueues a `for_each`, through shared memory or not.
template <bool is_staged, Offsets offsets, class Where, class Input, class Output, class F>
void launch_for_each(Where& where, const char* name, Input in, std::uint64_t n, Output out, F f) {
  Context& context = where;
  static constexpr ForEachTypes types = for_each_types<Input, Output, F, is_staged>;
  Footprint memory;
  if constexpr (std::is_pointer_v<Input>) {
    memory = {in, types.in_bytes};
  } else if constexpr (std::is_pointer_v<Output>) {
    memory = {out, types.out_bytes};
  }

  with_architecture(context.gpu(), [&]<int architecture> {
    static constexpr ForEachPolicy policy =
        own_policy_or<Where>(for_each_row(architecture, types).policy);
    if constexpr (check_for_each_policy<policy, F>()) {
      const ForEachProblem problem{name, types, n, memory, offsets, architecture};
      Call call(context, name,
                [&] { return describe_for_each(context.gpu(), policy, place_of(where), problem); });
      const ForEachPlan plan = plan_for_each(context.gpu(), policy, problem);
      constexpr int staged_items = types.is_staged ? tile_items(policy, types) : 0;
      if (context.has_real_gpu() && plan.launch.grid > 0) {
        call.launch(plan.launch,
                    for_each_kernel<policy.threads_per_block, items_per_thread(policy, types),
                                    staged_items, Input, Output, F>,
                    in, out, narrowed<size_t>(plan.tiling), f);
      }
      call.report();
    }
  });
}

/// Enqueues `f` on each of `n` items, with the results going to `out` unless that is
/// `agent::Nowhere`. `where` is a `Context` or a `WithPolicy`. Errors give `name`.
template <Offsets offsets = compiled_offsets, class Where, class Input, class Output, class F>
void for_each(Where&& where, const char* name, Input in, std::uint64_t n, Output out, F f) {
  if constexpr (!std::is_pointer_v<Input> || !std::is_pointer_v<Output>) {
    launch_for_each<false, offsets>(where, name, in, n, out, f);
  } else if constexpr (block::max_vector_bytes % sizeof(*in) != 0 ||
                       block::max_vector_bytes % sizeof(*out) != 0) {
    launch_for_each<true, offsets>(where, name, in, n, out, f);
  } else {
    // Narrow items are slow one by one, which they would go if the two arrays are aligned
    // differently.
    constexpr bool are_narrow = sizeof(*in) < 4 && sizeof(*out) < 4;
    const bool are_aligned_alike =
        (dispatch::address_of(in) / sizeof(*in) - dispatch::address_of(out) / sizeof(*out)) %
            block::max_vector_bytes ==
        0;
    are_aligned_alike ? launch_for_each<false, offsets>(where, name, in, n, out, f)
                      : launch_for_each<are_narrow, offsets>(where, name, in, n, out, f);
  }
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
