/// \file
/// Dispatch a search: choose a policy, make a plan, and carry it out.
#pragma once

#include <strata/dispatch/for_each.cuh>
#include <strata/dispatch/search_kernels.cuh>
#include <strata/dispatch/search_plan.hpp>

namespace strata::dispatch {

/// Whether a GPU could run `policy`. If not, it fails to compile, naming the field.
template <SearchPolicy policy, class Job>
constexpr bool check_search_policy() {
  constexpr int threads = policy.threads_per_block;
  if constexpr (!is_whole_warps(threads)) {
    static_assert(
        never<Job>,
        "strata: a SearchPolicy's threads_per_block must be a multiple of 32, up to 1024");
  } else if constexpr (!within(policy.needles_per_thread, 8)) {
    static_assert(never<Job>, "strata: a SearchPolicy's needles_per_thread must be from 1 to 8");
  } else if constexpr (!within(policy.blocks_per_sm, max_blocks_per_sm)) {
    static_assert(never<Job>, "strata: a policy's blocks_per_sm must be from 1 to 16");
  } else if constexpr (!within(policy.top_kib, 128)) {
    static_assert(never<Job>, "strata: a SearchPolicy's top_kib must be from 1 to 128");
  } else {
    return true;
  }
  return false;
}

inline namespace STRATA_BUILD {

/// Makes the launches of `plan`.
template <SearchPolicy policy, class Haystack, class Needles>
void launch_search(Call& call, const SearchPlan& plan, const Haystack& haystack,
                   const Needles& needles) {
  using Key = typename Haystack::Key;
  using Offset = typename Haystack::Place;
  const auto launch = [&](Launch shape, auto kernel, const auto&... arguments) {
    if (shape.grid > 0) call.launch(shape, kernel, arguments...);
  };
  const Scratch::Regions scratch = call.scratch(plan.scratch_bytes);
  bool* const are_clustered = plan.survey.grid > 0 ? in_scratch<bool>(scratch, 0) : nullptr;

  // A thread for each needle, or a warp. A launch that the plan has left empty is not made.
  using Output = agent::OneByOne<decltype(needles.out)>;
  launch(plan.by_thread,
         for_each_kernel<search_threads, plain_needles, 0, decltype(needles.in), Output, Haystack>,
         needles.in, Output{needles.out}, narrowed<size_t>(plan.tiling), haystack);
  launch(plan.by_warp, search_by_warp_kernel<Haystack, Needles>, haystack, needles);

  constexpr int needle_bytes = sizeof(typename Needles::Needle);
  if constexpr (sizeof(Key) <= max_indexed_bytes && needle_bytes <= max_indexed_bytes) {
    const agent::SampledIndex<Key> index{in_scratch<Key>(scratch, search_index_offset),
                                         plan.levels};
    launch(plan.survey, survey_needles_kernel<Haystack, Needles, Offset>, haystack, needles,
           static_cast<Offset>(plan.reach), are_clustered);
    launch(plan.build, build_index_kernel<Haystack, Key>, haystack, index, are_clustered);
    launch(plan.indexed,
           search_index_kernel<policy.threads_per_block, needles_per_thread(policy, sizeof(Key)),
                               policy.blocks_per_sm, Haystack, Needles, Key>,
           haystack, index, needles, are_clustered);
    launch(plan.nearby, search_nearby_kernel<Haystack, Needles>, haystack, needles, are_clustered);
  }
}

/// Enqueues a search for each of `m` needles among `n` keys; `is_before` is as for
/// `agent::Haystack`. `where` is a `Context` or a `WithPolicy`. Errors give `name`.
template <Offsets offsets = compiled_offsets, class Where, class Keys, class Input, class Output,
          class IsBefore>
void search(Where&& where, const char* name, Keys keys, std::uint64_t n, Input needles,
            std::uint64_t m, Output out, IsBefore is_before) {
  Context& context = where;
  with_architecture(context.gpu(), [&]<int architecture> {
    static constexpr SearchPolicy policy = own_policy_or<Where>(search_row(architecture).policy);
    if constexpr (check_search_policy<policy, Keys>()) {
      const SearchProblem problem{name,    sizeof(ValueOf<Keys>), sizeof(ValueOf<Input>), n, m,
                                  offsets, architecture};
      Call call(context, name,
                [&] { return describe_search(context.gpu(), policy, place_of(where), problem); });
      // Another GPU, which is only being explained, may have no room for this one's policy.
      if (context.has_real_gpu()) {
        const SearchPlan plan = plan_search(context.gpu(), policy, problem);
        with_offset<offsets>(plan.offset_bits, [&]<class Offset> {
          dispatch::launch_search<policy>(
              call, plan,
              agent::Haystack<Keys, IsBefore, Offset>{keys, static_cast<Offset>(n), is_before},
              agent::Needles<Input, Output, Offset>{needles, static_cast<Offset>(m), out});
        });
      }
      call.report();
    }
  });
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
