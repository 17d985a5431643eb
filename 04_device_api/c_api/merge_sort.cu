#include <strata/agent/record.cuh>
#include <strata/dispatch/merge_sort_plan.hpp>
#include <strata/dispatch/occupancy.cuh>

#include "sorting.hpp"

namespace strata::c_api {
namespace {

class MergeSort : public Sorting {
 public:
  MergeSort(strata_type given_key, strata_type given_value, strata_op given_less, int chosen)
      : Sorting("merge_sort", given_key, given_value, chosen),
        less_(name, given_less, Role::compares, key),
        row_(dispatch::merge_sort_row(architecture, record_bytes())) {
    Recipe recipe{
        "#include <strata/block/less.cuh>\n#include <strata/dispatch/merge_sort_kernels.cuh>\n" +
            key.includes(),
        less_.source(),
        text(key.definition("Key"), less_.definition("Key"), "using Order = Function;\n",
             job_definition(less_.object()),
             "static_assert(sizeof(agent::RecordOf<Job>) == ", record_bytes(), ");\n"),
        {}};
    for (const auto& [size, policy] :
         {std::pair{"small ", row_.small}, std::pair{"large ", row_.large}}) {
      const auto [threads, items, blocks, ways] = policy;
      recipe.kernels[text(size, "runs")] =
          kernel("make_runs_kernel", threads, items, blocks, "Job");
      recipe.kernels[text(size, "merge")] =
          kernel("merge_kernel", threads, items, blocks, ways, "Offset", "Job");
    }
    compile(recipe);
  }

  void run(Context& context, const SortArguments& given, const void* state) const {
    const dispatch::MergeSortProblem problem{checked_problem(context, given), record_bytes(),
                                             leaves_values()};
    const Value order = less_.object(name, state);
    const bool is_small =
        problem.items <= dispatch::largest_small_merge_sort(context.gpu(), row_.small);
    const MergeSortPolicy policy = is_small ? row_.small : row_.large;
    dispatch::Call call(context, name,
                        [&] { return describe_merge_sort(context.gpu(), policy, {}, problem); });
    if (problem.items == 0) return call.report();

    const dispatch::MergeSortPlan plan = plan_merge_sort(context.gpu(), policy, problem);
    const Value work =
        job(given, call.scratch(plan.scratch.bytes), plan.scratch, order, problem.in_place);
    const Kernels& own = kernels(plan.offset_bits);
    dispatch::with_offset<dispatch::Offsets::dynamic>(plan.offset_bits, [&]<class Offset> {
      const agent::Tiling<Offset> tiling = dispatch::narrowed<Offset>(plan.tiling);
      own.launch(call, is_small ? "small runs" : "large runs", plan.runs,
                 {work, plan.tiling, plan.passes.size() % 2 == 0});
      const agent::EvenShare<unsigned> share(plan.runs.grid, plan.merge.grid);
      for (const dispatch::MergePass pass : plan.passes)
        own.launch(call, is_small ? "small merge" : "large merge", plan.merge,
                   {work, tiling, share, pass});
    });
    call.report();
  }

 private:
  bool leaves_values() const { return value.bytes > agent::max_carried_value_bytes; }

  // The size of an agent::Record. The generated source holds it to the real one.
  int record_bytes() const {
    if (!value.exists()) return key.bytes;
    const Value cargo =
        leaves_values() ? Value(size_t{}) : Value(nullptr, value.bytes, value.alignment);
    const Value fields = Value::of_fields({Value(nullptr, key.bytes, key.alignment), cargo});
    const size_t alignment = agent::pair_alignment(key.bytes + cargo.size(), fields.alignment());
    return dispatch::padded(static_cast<int>(fields.size()), static_cast<int>(alignment));
  }

  Function less_;
  dispatch::MergeSortRow row_;
};

}  // namespace
}  // namespace strata::c_api

using namespace strata::c_api;

strata_status strata_build_merge_sort(strata_type key, strata_type value, strata_op less,
                                      int architecture, strata_algorithm** algorithm) {
  return make<MergeSort>("merge_sort", algorithm, key, value, less, architecture);
}

strata_status strata_merge_sort(const strata_algorithm* algorithm, strata_context* context,
                                const void* keys, const void* values, int64_t n, void* out_keys,
                                void* out_values, const void* state) {
  return run<MergeSort>("merge_sort", algorithm, context,
                        SortArguments{keys, values, n, out_keys, out_values}, state);
}
