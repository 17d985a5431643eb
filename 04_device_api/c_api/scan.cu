#include <strata/dispatch/single_pass.cuh>

#include "combining.hpp"

namespace strata::c_api {
namespace {

// What `scan_kernel` asks of a job.
constexpr const char* job_definition = R"(
struct Job {
  using Staged = Total;
  const Element* in;
  Element* out;
  Function op;
  Init init;
};
)";

class Scan : public Combining {
 public:
  Scan(const char* call, bool is_exclusive, strata_type given_item, strata_op given_op, int chosen)
      : Combining(call, given_item, given_op, chosen),
        is_exclusive_(is_exclusive),
        types_{dispatch::Pass::scan,
               total.bytes,
               total.alignment,
               registers_in(total.bytes, total.alignment),
               total.bytes > max_unrolled_bytes,
               false,
               false},
        policy_(dispatch::scan_policy(architecture, types_)) {
    Recipe recipe = begin_recipe("scan_kernel.cuh");
    recipe.definitions +=
        text("using Init = ", is_exclusive ? "Total" : "NoInit", ";", job_definition,
             layout_check("Job", job(nullptr, nullptr, op.object(), item.accumulated(nullptr))));
    recipe.kernels["scan"] =
        kernel("scan_kernel", policy_.threads_per_block, policy_.items_per_thread,
               policy_.blocks_per_sm, "Offset", "Job");
    compile(recipe);
  }

  void run(Context& context, const void* in, std::int64_t count, void* out, const void* init,
           const void* state) const {
    const std::uint64_t n = detail::checked_count(name, count);
    detail::check_in_place_or_apart(name, context, item.range("in", in, n),
                                    item.range("out", out, n));
    const Value work =
        job(in, out, op.object(name, state), is_exclusive_ ? checked_init(init) : NoInit{});

    const dispatch::ScanProblem problem{name, types_, n, {in, item.bytes}};
    const dispatch::ScanPlan plan = dispatch::plan_scan(context.gpu(), policy_, problem);
    dispatch::Call call(context, name, [&] {
      return describe_scan(context.gpu(), architecture, policy_, {}, problem);
    });
    const dispatch::Prepared prepared = dispatch::prepare(call, problem, plan);
    dispatch::with_offset<dispatch::Offsets::dynamic>(plan.offset_bits, [&]<class Offset> {
      kernels(plan.offset_bits).launch(call, "scan", plan.launch, {prepared.pass<Offset>(), work});
    });
    call.report();
  }

 private:
  Value job(const void* in, void* out, const Value& function, const Value& init) const {
    return Value::of_fields({in, out, function, is_exclusive_ ? init : NoInit{}});
  }

  bool is_exclusive_;
  dispatch::ScanTypes types_;
  ScanPolicy policy_;
};

constexpr const char* inclusive = "inclusive_scan";
constexpr const char* exclusive = "exclusive_scan";

}  // namespace
}  // namespace strata::c_api

using namespace strata::c_api;

strata_status strata_build_inclusive_scan(strata_type item, strata_op op, int architecture,
                                          strata_algorithm** algorithm) {
  return make<Scan>(inclusive, algorithm, inclusive, false, item, op, architecture);
}

strata_status strata_inclusive_scan(const strata_algorithm* algorithm, strata_context* context,
                                    const void* in, int64_t n, void* out, const void* state) {
  return run<Scan>(inclusive, algorithm, context, in, n, out, nullptr, state);
}

strata_status strata_build_exclusive_scan(strata_type item, strata_op op, int architecture,
                                          strata_algorithm** algorithm) {
  return make<Scan>(exclusive, algorithm, exclusive, true, item, op, architecture);
}

strata_status strata_exclusive_scan(const strata_algorithm* algorithm, strata_context* context,
                                    const void* in, int64_t n, void* out, const void* init,
                                    const void* state) {
  return run<Scan>(exclusive, algorithm, context, in, n, out, init, state);
}
