#include <strata/dispatch/radix_sort.cuh>

#include "sorting.hpp"

namespace strata::c_api {
namespace {

// Calls `f.operator()<Bits>()` with the unsigned integer of `bytes`. What the host makes for a
// radix sort depends only on the width of its keys.
template <class F>
auto with_bits(int bytes, F f) {
  if (bytes == 1) return f.template operator()<std::uint8_t>();
  if (bytes == 2) return f.template operator()<std::uint16_t>();
  return bytes == 4 ? f.template operator()<std::uint32_t>()
                    : f.template operator()<std::uint64_t>();
}

class RadixSort : public Sorting {
 public:
  RadixSort(strata_type given_key, strata_type given_value, int chosen)
      : Sorting("radix_sort", given_key, given_value, chosen) {
    if (!key.is_number())
      throw Error(name, "the keys are opaque",
                  "Give integers or floats; a merge sort takes any others");

    Recipe recipe{
        "#include <strata/dispatch/radix_sort_kernels.cuh>\n" + key.includes(),
        "",
        text(key.definition("Key"), "using Input = const Key*;\nusing Order = RadixOrder<Key>;\n",
             job_definition(order(false))),
        {}};

    const agent::TilePolicy counting = dispatch::counting_tile(key.bytes);
    recipe.kernels = {{"small", kernel("rank_sort_kernel", dispatch::rank_sort_threads, "Job")},
                      {"survey", kernel("survey_kernel", "Input", "Key")},
                      {"count", kernel("count_digits_kernel", counting.threads_per_block,
                                       counting.items_per_thread, "Input", "Key")}};
    const bool has_buckets = agent::has_buckets(key.bytes);
    if (has_buckets) {
      recipe.kernels["bounds"] = kernel("bucket_bounds_kernel", "Key");
      recipe.kernels["mend"] = kernel("mend_kernel", "Job");
    }
    if (dispatch::are_only_counted(types())) {
      recipe.kernels["counted"] = kernel("write_counted_kernel", "Key");
    } else {
      for (const bool is_small : {false, true}) add_policy(recipe, row(is_small), has_buckets);
    }
    compile(recipe);
  }

  void run(Context& context, const SortArguments& given, bool descending) const {
    const dispatch::SortProblem problem = checked_problem(context, given);
    const dispatch::RadixSortRow& chosen =
        row(dispatch::takes_small_row(context.gpu(), problem.items));
    const dispatch::RadixSortPlan plan = plan_radix_sort(context.gpu(), chosen.policy, problem);
    dispatch::Call call(context, name, [&] {
      return describe_radix_sort(context.gpu(), chosen.policy, {}, problem);
    });
    const dispatch::Scratch::Regions scratch = call.scratch(plan.scratch.bytes);
    const Value work = job(given, scratch, plan.scratch, order(descending), problem.in_place);

    const Kernels& own = kernels(plan.offset_bits);
    own.launch(
        call, "small", plan.small,
        {work, static_cast<int>(problem.items), problem.in_place ? scratch.counters : nullptr});
    if (plan.count.grid > 0) {
      // The control lies at the start of the scratch, and the tile states after it.
      void* const control = scratch.data;
      char* const states = dispatch::in_scratch<char>(scratch, dispatch::sort_control_bytes);
      own.launch(call, "survey", plan.survey,
                 {given.keys, order(descending), dispatch::survey_of(plan, scratch), control,
                  plan.cleared_bytes});
      own.launch(call, "count", plan.count,
                 {given.keys, plan.tiling.items, order(descending), control});
      own.launch(call, "counted", plan.write_counted,
                 {given.out_keys, plan.tiling, order(descending), control});
      dispatch::with_offset<dispatch::Offsets::dynamic>(plan.offset_bits, [&]<class Offset> {
        const agent::Tiling<Offset> tiling = dispatch::narrowed<Offset>(plan.tiling);
        own.launch(call, named("sweeps", chosen), plan.sweeps,
                   {work, tiling, static_cast<unsigned>(plan.tiles_ahead), control, states});
      });

      const agent::Posts posts = dispatch::posts_of(plan.finish, problem.items, scratch);
      own.launch(call, "bounds", plan.finish.bounds, {given.out_keys, posts, control});
      own.launch(call, named("finish", chosen), plan.finish.finish, {work, posts, control});
      own.launch(call, "mend", plan.finish.mend, {work, posts, control});
    }
    call.report();
  }

 private:
  Value order(bool descending) const {
    return with_bits(key.bytes, [&]<class Bits> { return Value(RadixOrder<Bits>(descending)); });
  }

  const dispatch::RadixSortRow& row(bool is_small) const {
    return dispatch::radix_sort_row(architecture, types(), is_small);
  }

  // Adds the kernels that depend on the policy.
  static void add_policy(Recipe& recipe, const dispatch::RadixSortRow& row, bool has_buckets) {
    const auto [threads, items, blocks, prefetch, finish] = row.policy;
    recipe.kernels[named("sweeps", row)] =
        kernel("onesweep_kernel", threads, items, blocks, "Offset", "Job");
    if (!has_buckets) return;
    recipe.kernels[named("finish", row)] =
        kernel("finish_kernel", finish.threads_per_block, finish.items_per_thread,
               finish.blocks_per_sm, "Job");
  }

  // The short name of a kernel that depends on the policy.
  static std::string named(std::string kernel, const dispatch::RadixSortRow& row) {
    return row.is_for_small ? "small " + kernel : kernel;
  }
};

}  // namespace
}  // namespace strata::c_api

using namespace strata::c_api;

strata_status strata_build_radix_sort(strata_type key, strata_type value, int architecture,
                                      strata_algorithm** algorithm) {
  return make<RadixSort>("radix_sort", algorithm, key, value, architecture);
}

strata_status strata_radix_sort(const strata_algorithm* algorithm, strata_context* context,
                                const void* keys, const void* values, int64_t n, void* out_keys,
                                void* out_values, int descending) {
  return run<RadixSort>("radix_sort", algorithm, context,
                        SortArguments{keys, values, n, out_keys, out_values}, descending != 0);
}
