#include <algorithm>

#include <strata/dispatch/for_each_plan.hpp>

#include "description.hpp"

namespace strata::dispatch {

ForEachPlan plan_for_each(const Gpu& gpu, ForEachPolicy policy, const ForEachProblem& problem) {
  // Only a tile's start is counted in 64 bits, so one kernel serves every size.
  choose_offset_bits(problem.offsets, problem.items, problem.call);

  // The function may be costly, so a small input is spread thinly, and reaches every SM. But blocks
  // take time to start, so it gets only a quarter of the GPU's threads. A thread whose items may
  // wait for each other gets two, until whole tiles fill the GPU.
  const std::uint64_t resident = std::uint64_t{1} * gpu.sm_count * gpu.threads_per_sm;
  std::uint64_t each = divide_up(problem.items + 1, resident / 4);
  if (each > 2 && !problem.types.is_staged)
    each = problem.items;  // Only whole tiles go in vectors.
  if (problem.types.is_serial && problem.items < resident * items_per_thread(policy, problem.types))
    each = std::min<std::uint64_t>(each, 2);
  const auto tile = static_cast<int>(
      std::min<std::uint64_t>(tile_items(policy, problem.types), each * policy.threads_per_block));
  const agent::Tiling<std::uint64_t> tiling{problem.items, tile,
                                            aligning_first_tile(problem.memory, tile)};
  return {tiling,
          {checked_grid(problem.call, problem.items, tiling.tiles()), policy.threads_per_block}};
}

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
