// Put a reduce's plan into words. No decision is made here.
#include <algorithm>

#include <strata/dispatch/reduce_plan.hpp>

#include "description.hpp"

namespace strata::dispatch {
namespace {

void describe_policy(Steps& steps, const ReducePolicy& policy, const Origin& origin,
                     const ReduceRow& row) {
  steps.push_back(
      {"policy", text(policy.threads_per_block, " threads x ", policy.items_per_thread, " items, ",
                      policy.blocks_per_sm, " blocks an SM, subscription factor ",
                      policy.subscription_factor, policy.is_staged ? ", staged" : "")});
  steps.push_back(origin.step);
  if (origin.is_own) return;
  if (row.policy.threads_per_block != policy.threads_per_block ||
      row.policy.items_per_thread != policy.items_per_thread) {
    steps.push_back({"", text("fitted to these types from its ", row.policy.threads_per_block,
                              " x ", row.policy.items_per_thread)});
  }
}

void describe_shares(Steps& steps, const Gpu& gpu, const ReducePolicy& policy,
                     const ReducePlan& plan) {
  const std::uint64_t tiles = plan.tiling.tiles();
  describe_tiles(steps, plan.tiling, policy.threads_per_block);
  steps.push_back({"resident", text(gpu.sm_count, " SMs x ", plan.resident_blocks / gpu.sm_count,
                                    " blocks = ", plan.resident_blocks, " blocks at once")});
  steps.push_back(
      {"waves", text(plan.waves, ": from 1 to the subscription factor, as many as leave ",
                     policy.min_tiles_per_share, " tiles a share")});
  steps.push_back(
      {"shares", text("min(", tiles, " tiles, ", plan.resident_blocks, " x ", plan.waves,
                      ") = ", plan.shares, ", ",
                      plan.sharing == Sharing::claimed   ? "claimed by the resident blocks"
                      : plan.sharing == Sharing::strided ? "strided, a block each"
                                                         : "contiguous, a block each")});
  if (plan.shares > 1) {
    steps.push_back({"finish", text(plan.second_launch ? "a second launch" : "the last block",
                                    " combines ", plan.shares, " partial results")});
  }
}

}  // namespace

Plan describe_reduce(const Gpu& gpu, int architecture, const ReducePolicy& chosen, Place place,
                     const ReduceProblem& problem) {
  const ReduceTypes types = problem.types;
  const ReduceRow& row = reduce_row(std::min(architecture, gpu.architecture), types);
  const Origin origin = origin_of(place, row, "strata/dispatch/reduce_table.cuh");
  const ReducePolicy policy = origin.is_own ? chosen : fitted(row.policy, types);
  const ReducePlan plan = plan_reduce(gpu, policy, problem);

  Steps steps{{"input", text(problem.items, " items of ", types.item_bytes,
                             " bytes, into an accumulator of ", types.total_bytes, "; ",
                             types.commutes ? "the operator commutes" : "the order is kept")}};
  describe_architecture(steps, gpu, architecture);
  describe_policy(steps, policy, origin, row);
  describe_offsets(steps, plan.offset_bits, problem.offsets);
  if (plan.is_small) {
    steps.push_back(
        {"tiles", text("1: the input fits the small tile of ", policy.small_tile.threads_per_block,
                       " x ", policy.small_tile.items_per_thread, " items")});
  } else {
    describe_shares(steps, gpu, policy, plan);
  }
  steps.push_back({"scratch", text(plan.scratch_bytes, " bytes")});

  const char* const kernel = plan.is_small                      ? "reduce_small_kernel"
                             : policy.is_staged                 ? "reduce_staged_kernel"
                             : plan.sharing == Sharing::claimed ? "reduce_claiming_kernel"
                                                                : "reduce_kernel";
  const int threads = plan.launch.block;
  const int claim_bytes = plan.sharing == Sharing::claimed ? sizeof(unsigned) : 0;
  const int shared_bytes =
      plan.is_small ? reduce_shared_bytes(threads, types) : reduce_shared_bytes(policy, types);
  Plan described{
      gpu, plan.scratch_bytes, {{problem.call, origin.place, plan.offset_bits, steps}}, {}};
  described.launches.push_back({kernel, plan.launch.grid, threads, shared_bytes + claim_bytes});
  if (plan.second_launch) {
    described.launches.push_back(
        {"reduce_partials_kernel", 1, threads, warp_totals_bytes(threads, types.total_bytes)});
  }
  return described;
}

}  // namespace strata::dispatch
