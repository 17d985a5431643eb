// Put the plan of a scan, a select or a segmented reduce into words. No decision is made here.
#include <algorithm>

#include <strata/dispatch/scan_plan.hpp>

#include "description.hpp"

namespace strata::dispatch {
namespace {

void describe_pass(Steps& steps, const ScanPolicy& policy, const ScanPlan& plan) {
  describe_tiles(steps, plan.tiling, policy.threads_per_block);
  if (plan.items_per_thread < policy.items_per_thread) {
    steps.push_back({"", "smaller than the policy's, since the input is small"});
  }
  if (plan.stagger.tile_cycles > 0) {
    steps.push_back(
        {"stagger", text(plan.stagger.at_once, " blocks start at once, and up to ",
                         plan.stagger.wave, " then ", plan.stagger.tile_cycles, " cycles apart")});
  }
  if (plan.tiles_ahead > 0) steps.push_back({"prefetch", text(plan.tiles_ahead, " tiles ahead")});
}

void describe_path(Steps& steps, const ScanProblem& problem, const ScanPlan& plan) {
  const SegmentsPlan& segments = plan.segments;
  steps.push_back({"segments", text(problem.segments)});
  if (segments.whole_blocks > 0) {
    steps.push_back(
        {"whole", segments.max_warp_items == 0
                      ? "they are few or long, so a block takes each"
                      : text("they are few or long, so a warp takes each of up to ",
                             segments.max_warp_items, " items, and a block any other")});
  }
  if (segments.stretches > 0) {
    steps.push_back({"huge", text(segments.stretches, " more blocks share any of over ",
                                  segments.max_block_items, " items")});
  }
  if (segments.shares == 0) return;
  steps.push_back({"path", text(problem.items, " items + ", problem.segments + 1,
                                " boundaries = ", segments.steps, " steps")});
  steps.push_back({"shares", text(segments.shares, " of ", segments.steps_each,
                                  " steps, at most one for each resident block")});
}

void describe_states(Steps& steps, const StatesPlan& states) {
  if (states.bytes == 0) return;
  steps.push_back({"look-back", text(states.bytes, " bytes of tile states, ",
                                     states.in_turnstile ? "tagged, so not cleared"
                                                         : "cleared before the launch")});
}

Plan::Launch describe_launch(const ScanPolicy& policy, ScanTypes types, const ScanPlan& plan) {
  const int grid = plan.launch.grid;
  const int block = plan.launch.block;
  const int offset_bytes = plan.offset_bits / 8;
  const auto row_aligned = [&](int bytes) {
    return types.is_staged() ? padded(bytes, block::bank_row_bytes) : bytes;
  };
  const int staged = row_aligned(scan_shared_bytes(policy, types, offset_bytes)) +
                     2 * sizeof(unsigned);  // A Turn.
  if (types.pass == Pass::scan) return {"scan_kernel", grid, block, staged};
  if (types.pass == Pass::select) return {"select_kernel", grid, block, staged};

  if (plan.segments.shares > 0)
    return {"segmented_reduce_kernel", grid, block, staged + 4 * offset_bytes};
  return {"whole_segments_kernel", grid, block,
          row_aligned(whole_segments_shared_bytes(types)) + block / 32};
}

}  // namespace

Plan describe_scan(const Gpu& gpu, int architecture, const ScanPolicy& chosen, Place place,
                   const ScanProblem& problem) {
  const ScanTypes types = problem.types;
  const ScanRow& row = scan_row(std::min(architecture, gpu.architecture), types);
  const Origin origin = origin_of(place, row, "strata/dispatch/scan_table.cuh");
  const ScanPolicy policy = origin.is_own ? chosen : fitted(row, types);
  const ScanPlan plan = plan_scan(gpu, policy, problem);

  const bool is_whole = plan.segments.whole_blocks > 0;
  const char* const way = is_whole ? "reduced" : types.is_staged() ? "staged" : "read twice";
  Steps steps{{"input", text(problem.items, " items, ", way, " as ", types.bytes, " bytes each")}};
  describe_architecture(steps, gpu, architecture);
  if (is_whole) {
    steps.push_back({"policy", "none: whole segments are reduced by blocks of a fixed shape"});
  } else {
    describe_prefetching_policy(steps, policy);
    steps.push_back(origin.step);
  }
  describe_offsets(steps, plan.offset_bits, problem.offsets);
  if (types.pass == Pass::segments) {
    describe_path(steps, problem, plan);
  } else {
    describe_pass(steps, policy, plan);
  }
  describe_states(steps, plan.states);
  steps.push_back({"scratch", text(plan.states.scratch_bytes, " bytes")});

  Plan described{
      gpu, plan.states.scratch_bytes, {{problem.call, origin.place, plan.offset_bits, steps}}, {}};
  if (plan.launch.grid > 0) described.launches.push_back(describe_launch(policy, types, plan));
  return described;
}

}  // namespace strata::dispatch
