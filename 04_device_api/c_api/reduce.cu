#include <strata/dispatch/reduce.cuh>

#include "combining.hpp"

namespace strata::c_api {
namespace {

class Reduce : public Combining {
 public:
  Reduce(strata_type given_item, strata_op given_op, int chosen)
      : Combining("reduce", given_item, given_op, chosen),
        types_{item.bytes,    registers_in(item.bytes, item.alignment),
               total.bytes,   registers_in(total.bytes, total.alignment),
               op.commutes(), total.alignment},
        policy_(dispatch::reduce_policy(architecture, types_)) {
    Recipe recipe = begin_recipe("reduce_small_kernel.cuh");
    if (policy_.is_staged)
      recipe.includes += "#include <strata/dispatch/reduce_staged_kernel.cuh>\n";
    recipe.definitions +=
        "using Job = dispatch::ReduceJob<Total, const Element*, Element*, Function, Total, "
        "thread::Unchanged>;\n";
    recipe.definitions +=
        layout_check("Job", job(nullptr, nullptr, op.object(), item.accumulated(nullptr)));

    recipe.kernels["reduce"] = kernel(policy_.is_staged ? "reduce_staged_kernel" : "reduce_kernel",
                                      policy_.threads_per_block, policy_.items_per_thread,
                                      policy_.blocks_per_sm, "Offset", "Job");
    if (const agent::TilePolicy small = policy_.small_tile; small.tile_items() > 0)
      recipe.kernels["small"] =
          kernel("reduce_small_kernel", small.threads_per_block, small.items_per_thread, "Job");
    compile(recipe);
  }

  void run(Context& context, const void* in, std::int64_t count, void* out, const void* init,
           const void* state) const {
    const std::uint64_t n = detail::checked_count(name, count);
    detail::check_ranges(name, context, {item.range("in", in, n)}, {item.range("out", out, 1)});
    const Value work = job(in, out, op.object(name, state), checked_init(init));

    const dispatch::ReduceProblem problem{name, types_, n, dispatch::address_of(in)};
    const dispatch::ReducePlan plan = dispatch::plan_reduce(context.gpu(), policy_, problem);
    dispatch::Call call(context, name, [&] {
      return describe_reduce(context.gpu(), architecture, policy_, {}, problem);
    });
    const dispatch::Scratch::Regions scratch = call.scratch(plan.scratch_bytes);
    if (plan.is_small) {
      kernels(32).launch(call, "small", plan.launch, {static_cast<unsigned>(n), work});
    } else {
      dispatch::with_offset<dispatch::Offsets::dynamic>(plan.offset_bits, [&]<class Offset> {
        const auto grid = dispatch::grid_of<Offset>(plan);
        kernels(plan.offset_bits)
            .launch(call, "reduce", plan.launch, {grid, scratch.data, scratch.counters, work});
      });
    }
    call.report();
  }

 private:
  // The fields of a ReduceJob.
  static Value job(const void* in, void* out, const Value& op, const Value& init) {
    return Value::of_fields({in, out, op, init, thread::Unchanged{}});
  }

  dispatch::ReduceTypes types_;
  ReducePolicy policy_;
};

// No row of the table asks for the other kernels, so they are not compiled.
static_assert(std::ranges::all_of(dispatch::reduce_table, [](const dispatch::ReduceRow& row) {
  return row.policy.sharing != Sharing::claimed && row.policy.finish == Finish::last_block;
}));

}  // namespace
}  // namespace strata::c_api

using namespace strata::c_api;

strata_status strata_build_reduce(strata_type item, strata_op op, int architecture,
                                  strata_algorithm** algorithm) {
  return make<Reduce>("reduce", algorithm, item, op, architecture);
}

strata_status strata_reduce(const strata_algorithm* algorithm, strata_context* context,
                            const void* in, int64_t n, void* out, const void* init,
                            const void* state) {
  return run<Reduce>("reduce", algorithm, context, in, n, out, init, state);
}
