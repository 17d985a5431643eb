// Put the plan of a for_each or a transform into words. No decision is made here.
#include <algorithm>

#include <strata/dispatch/for_each_plan.hpp>

#include "description.hpp"

namespace strata::dispatch {

Plan describe_for_each(const Gpu& gpu, ForEachPolicy chosen, Place place,
                       const ForEachProblem& problem) {
  const ForEachTypes types = problem.types;
  const ForEachRow& row = for_each_row(std::min(problem.architecture, gpu.architecture), types);
  const Origin origin = origin_of(place, row, "strata/dispatch/for_each_table.cuh");
  const ForEachPolicy policy = origin.is_own ? chosen : row.policy;
  const ForEachPlan plan = plan_for_each(gpu, policy, problem);

  Steps steps{
      {"input", text(problem.items, " items of ", types.in_bytes, " bytes",
                     types.out_bytes > 0 ? text(", with results of ", types.out_bytes) : "")}};
  describe_architecture(steps, gpu, problem.architecture);
  steps.push_back(
      {"policy", text(policy.threads_per_block, " threads x ", policy.bytes_per_thread, " bytes")});
  steps.push_back(origin.step);
  steps.push_back(
      {"tiles", text(plan.tiling.tiles(), " of up to ", plan.tiling.tile_items, " items, ",
                     types.is_staged ? "through shared memory" : "in registers")});

  Launches launches;
  const int stage_bytes =
      types.is_staged ? tile_items(policy, types) * (types.in_bytes + types.out_bytes) : 0;
  if (plan.launch.grid > 0) add_launch(launches, "for_each_kernel", plan.launch, stage_bytes);
  return {gpu, 0, {{problem.call, origin.place, 64, steps}}, launches};
}

}  // namespace strata::dispatch
