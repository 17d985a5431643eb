#include <strata/agent/search_index.cuh>
#include <strata/dispatch/search_plan.hpp>

#include "boundary.hpp"

namespace strata::c_api {
namespace {

constexpr const char* argument_definitions = R"(
using Input = const Key*;
using Output = Index*;
using OneByOne = agent::OneByOne<Output>;
using Haystack = agent::Haystack<Input, agent::Bound<Function, is_upper>, Offset>;
using Needles = agent::Needles<Input, Output, Offset>;
)";

class Search : public strata_algorithm {
 public:
  Search(const char* call, bool is_upper, strata_type given_key, strata_type given_index,
         strata_op given_less, int chosen)
      : strata_algorithm(call, chosen),
        key_(call, "the key's type", given_key),
        index_(call, "the index's type", given_index),
        less_(call, given_less, Role::compares, key_),
        policy_(dispatch::search_row(architecture).policy) {
    if (!index_.is_integer())
      throw Error(call, "the index's type is no integer", "Give one such as STRATA_INT64");

    Recipe recipe{
        text("#include <strata/block/less.cuh>\n#include "
             "<strata/dispatch/for_each_kernel.cuh>\n#include "
             "<strata/dispatch/search_kernels.cuh>\n",
             key_.includes()),
        less_.source(),
        text(key_.definition("Key"), index_.definition("Index"), less_.definition("Key"),
             layout_check("Function", less_.object()), "constexpr bool is_upper = ", is_upper, ';',
             argument_definitions),
        {{"by thread", kernel("for_each_kernel", dispatch::search_threads, dispatch::plain_needles,
                              0, "Input", "OneByOne", "Haystack")},
         {"by warp", kernel("search_by_warp_kernel", "Haystack", "Needles")}}};
    if (key_.bytes <= dispatch::max_indexed_bytes) {
      recipe.kernels["survey"] = kernel("survey_needles_kernel", "Haystack", "Needles", "Offset");
      recipe.kernels["nearby"] = kernel("search_nearby_kernel", "Haystack", "Needles");
      recipe.kernels["build"] = kernel("build_index_kernel", "Haystack", "Key");
      recipe.kernels["indexed"] = kernel("search_index_kernel", policy_.threads_per_block,
                                         dispatch::needles_per_thread(policy_, key_.bytes),
                                         policy_.blocks_per_sm, "Haystack", "Needles", "Key");
    }
    compile(recipe);
  }

  void run(Context& context, const void* sorted, std::int64_t key_count, const void* wanted,
           std::int64_t needle_count, void* out, const void* state) const {
    const std::uint64_t n = detail::checked_count(name, key_count);
    const std::uint64_t m = detail::checked_count(name, needle_count);
    detail::check_places_fit(name, 8 * index_.bytes - (index_.kind < STRATA_UINT8 ? 1 : 0), n);
    detail::check_ranges(name, context,
                         {key_.range("sorted", sorted, n), key_.range("needles", wanted, m)},
                         {index_.range("out", out, m)});
    const Value less = less_.object(name, state);

    const dispatch::SearchProblem problem{
        name, key_.bytes, key_.bytes, n, m, dispatch::Offsets::dynamic, architecture};
    const dispatch::SearchPlan plan = plan_search(context.gpu(), policy_, problem);
    dispatch::Call call(context, name,
                        [&] { return describe_search(context.gpu(), policy_, {}, problem); });
    const dispatch::Scratch::Regions scratch = call.scratch(plan.scratch_bytes);
    void* const are_clustered = plan.survey.grid > 0 ? scratch.data : nullptr;
    const agent::SampledIndex<char> index{
        dispatch::in_scratch<char>(scratch, dispatch::search_index_offset), plan.levels};

    const Kernels& own = kernels(plan.offset_bits);
    dispatch::with_offset<dispatch::Offsets::dynamic>(plan.offset_bits, [&]<class Offset> {
      const Value haystack = Value::of_fields({sorted, static_cast<Offset>(n), less});
      const Value needles = Value::of_fields({wanted, static_cast<Offset>(m), out});
      own.launch(call, "by thread", plan.by_thread, {wanted, out, plan.tiling, haystack});
      own.launch(call, "by warp", plan.by_warp, {haystack, needles});
      own.launch(call, "survey", plan.survey,
                 {haystack, needles, static_cast<Offset>(plan.reach), are_clustered});
      own.launch(call, "build", plan.build, {haystack, index, are_clustered});
      own.launch(call, "indexed", plan.indexed, {haystack, index, needles, are_clustered});
      own.launch(call, "nearby", plan.nearby, {haystack, needles, are_clustered});
    });
    call.report();
  }

 private:
  Type key_;
  Type index_;
  Function less_;
  SearchPolicy policy_;
};

constexpr const char* lower = "lower_bound";
constexpr const char* upper = "upper_bound";

}  // namespace
}  // namespace strata::c_api

using namespace strata::c_api;

strata_status strata_build_lower_bound(strata_type key, strata_type index, strata_op less,
                                       int architecture, strata_algorithm** algorithm) {
  return make<Search>(lower, algorithm, lower, false, key, index, less, architecture);
}

strata_status strata_lower_bound(const strata_algorithm* algorithm, strata_context* context,
                                 const void* sorted, int64_t n, const void* needles, int64_t m,
                                 void* out, const void* state) {
  return run<Search>(lower, algorithm, context, sorted, n, needles, m, out, state);
}

strata_status strata_build_upper_bound(strata_type key, strata_type index, strata_op less,
                                       int architecture, strata_algorithm** algorithm) {
  return make<Search>(upper, algorithm, upper, true, key, index, less, architecture);
}

strata_status strata_upper_bound(const strata_algorithm* algorithm, strata_context* context,
                                 const void* sorted, int64_t n, const void* needles, int64_t m,
                                 void* out, const void* state) {
  return run<Search>(upper, algorithm, context, sorted, n, needles, m, out, state);
}
