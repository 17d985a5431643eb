// Put the plan of a search into words. No decision is made here.
#include <algorithm>

#include <strata/agent/index_levels.cuh>
#include <strata/dispatch/search_plan.hpp>

#include "description.hpp"

namespace strata::dispatch {

Plan describe_search(const Gpu& gpu, const SearchPolicy& chosen, Place place,
                     const SearchProblem& problem) {
  const SearchRow& row = search_row(std::min(problem.architecture, gpu.architecture));
  const Origin origin = origin_of(place, row, "strata/dispatch/search_table.cuh");
  const SearchPolicy policy = origin.is_own ? chosen : row.policy;
  const SearchPlan plan = plan_search(gpu, policy, problem);

  Steps steps{{"input", text(problem.needles, " needles of ", problem.needle_bytes, " bytes, in ",
                             problem.keys, " keys of ", problem.key_bytes)}};
  describe_architecture(steps, gpu, problem.architecture);
  constexpr const char* forms[] = {"", "a thread a needle", "a warp a needle",
                                   "in a window for each tile", "through a sampled index"};
  steps.push_back({"form", text(forms[static_cast<int>(plan.form)], ": ", plan.why)});
  if (plan.indexed.grid > 0) {
    steps.push_back({"policy", text(policy.threads_per_block, " threads x ",
                                    needles_per_thread(policy, problem.key_bytes), " needles, ",
                                    policy.blocks_per_sm, " blocks an SM, a top of up to ",
                                    policy.top_kib, " KiB")});
    steps.push_back(origin.step);
    steps.push_back(
        {"index", text(plan.levels, " levels above the keys; the top has ",
                       agent::level_size(problem.keys, plan.levels), ", in shared memory")});
  }
  if (plan.survey.grid > 0) {
    steps.push_back(
        {"", text("the device skips it, and searches nearby, if most needles lie within ",
                  plan.reach, " keys of their neighbours")});
  }
  describe_offsets(steps, plan.offset_bits, problem.offsets);
  steps.push_back({"scratch", text(plan.scratch_bytes, " bytes")});

  Launches launches;
  for (const auto& [kernel, launch] : {std::pair{"for_each_kernel", plan.by_thread},
                                       {"search_by_warp_kernel", plan.by_warp},
                                       {"survey_needles_kernel", plan.survey},
                                       {"build_index_kernel", plan.build},
                                       {"search_index_kernel", plan.indexed}}) {
    if (launch.grid > 0) add_launch(launches, kernel, launch);
  }
  if (plan.nearby.grid > 0) {
    add_launch(launches, "search_nearby_kernel", plan.nearby,
               agent::window_keys(problem.key_bytes) * problem.key_bytes);
  }
  return {
      gpu, plan.scratch_bytes, {{problem.call, origin.place, plan.offset_bits, steps}}, launches};
}

}  // namespace strata::dispatch
