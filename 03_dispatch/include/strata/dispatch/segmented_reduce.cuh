/// \file
/// The job that launches a segmented reduce.
#pragma once

#include <algorithm>

#include <strata/dispatch/segmented_reduce_kernels.cuh>
#include <strata/dispatch/single_pass.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// A segmented reduce that accumulates in `T`, for `single_pass`.
template <Item T, class Input, class SegmentOffsets, class Output, class Op>
struct SegmentedReduceJob {
  /// What the policy and the plan go by.
  static constexpr ScanTypes types =
      scan_types<Pass::segments, T, agent::goes_striped<Op, T>, !std::is_pointer_v<Input>>;
  using Staged = T;  ///< The accumulator.

  Input in;                ///< The items.
  SegmentOffsets offsets;  ///< Where each segment starts, and the last ends.
  Output out;              ///< Where the results go.
  Op op;                   ///< What combines two values.
  T init;                  ///< What each segment starts from.

  /// Launches the kernel.
  template <ScanPolicy policy, class Offset>
  void launch(const Prepared& prepared) const {
    const agent::Segments<SegmentOffsets, Offset> segments{
        offsets, static_cast<Offset>(prepared.problem.segments + 1),
        static_cast<Offset>(prepared.problem.items)};
    if constexpr (!is_bulky<T>) {
      if (prepared.plan.segments.shares == 0) return launch_whole(prepared, segments);
    }
    launch_path<policy>(prepared, segments);
  }

 private:
  template <ScanPolicy policy, class Offset>
  void launch_path(const Prepared& prepared,
                   const agent::Segments<SegmentOffsets, Offset>& segments) const {
    constexpr agent::TilePolicy tile{policy.threads_per_block, policy.items_per_thread};
    static_assert(scan_shared_bytes(policy, types, sizeof(Offset)) ==
                  sizeof(agent::SegmentedReduceStorage<T, tile>));
    const SegmentsPlan& plan = prepared.plan.segments;
    const agent::PathGrid<Offset> grid{static_cast<unsigned>(plan.shares),
                                       static_cast<Offset>(plan.steps_each), plan.aligned_item,
                                       prepared.scratch.turnstile, prepared.states};
    prepared.call.launch(
        prepared.plan.launch,
        segmented_reduce_kernel<tile.threads_per_block, tile.items_per_thread, policy.blocks_per_sm,
                                agent::Segments<SegmentOffsets, Offset>, Offset,
                                SegmentedReduceJob>,
        segments, grid, *this);
  }

  template <class Offset>
  void launch_whole(const Prepared& prepared,
                    const agent::Segments<SegmentOffsets, Offset>& segments) const {
    // Items that are wider than their accumulator go into registers fewer at a time.
    constexpr ScanPolicy policy = whole_segments_policy(types);
    constexpr int most = policy.items_per_thread;
    constexpr int items = types.is_striped
                              ? std::clamp<int>(most * sizeof(T) / sizeof(ValueOf<Input>), 1, most)
                              : most;
    constexpr agent::TilePolicy tile{policy.threads_per_block, items};
    static_assert(whole_segments_shared_bytes(types) == sizeof(agent::StretchStorage<T, tile, Op>));

    const SegmentsPlan& plan = prepared.plan.segments;
    const agent::SegmentLimits<Offset> limits{static_cast<Offset>(plan.max_warp_items),
                                              static_cast<Offset>(plan.max_block_items),
                                              plan.aligned_item};
    const agent::Stretches<T, Offset> stretches{
        static_cast<unsigned>(plan.stretches),
        static_cast<unsigned>(plan.first_stretch_block),
        static_cast<Offset>(plan.stretch_items),
        in_scratch<T>(prepared.scratch, 0),
        in_scratch<T>(prepared.scratch, plan.stretches * sizeof(T)),
        prepared.scratch.counters};
    const agent::EarlyItems early{static_cast<const char*>(prepared.problem.memory.first),
                                  plan.early_bytes, plan.early_share};
    prepared.call.launch(
        prepared.plan.launch,
        whole_segments_kernel<policy.threads_per_block, items, policy.blocks_per_sm,
                              agent::Segments<SegmentOffsets, Offset>, Offset, SegmentedReduceJob>,
        segments, limits, stretches, early, *this);
  }
};

/// Makes a `SegmentedReduceJob` that accumulates in the type of `init`.
template <Item T, class Input, class SegmentOffsets, class Output, class Op>
SegmentedReduceJob<T, Input, SegmentOffsets, Output, Op> segmented_reduce_job(
    Input in, SegmentOffsets offsets, Output out, Op op, T init) {
  return {in, offsets, out, op, init};
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
