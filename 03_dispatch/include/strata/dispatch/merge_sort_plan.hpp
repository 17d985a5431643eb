/// \file
/// Plan a merge sort: arithmetic on plain values, with no GPU involved.
#pragma once

#include <vector>

#include <strata/agent/merge_policy.cuh>
#include <strata/dispatch/merge_pass.cuh>
#include <strata/dispatch/merge_sort_table.cuh>
#include <strata/dispatch/sort_plan.hpp>
#include <strata/plan.hpp>

namespace strata::dispatch {

/// A `SortProblem`, and what a merge sort makes of its items.
struct MergeSortProblem : SortProblem {
  int record_bytes;    ///< The size of a key with what travels with it.
  bool leaves_values;  ///< Whether values are fetched only as they are written.
};

/// How it will be done: a launch that sorts each tile, and one for each pass.
struct MergeSortPlan {
  int offset_bits;                      ///< 32 or 64.
  agent::Tiling<std::uint64_t> tiling;  ///< The tiles of every launch.
  Launch runs;                          ///< Sorts the tiles; a grid of 0 if there are none.
  Launch merge;                         ///< Makes a pass.
  std::vector<MergePass> passes;        ///< In order.
  SortScratch scratch;                  ///< What the context must have.
};

/// What the agents are told of `policy`.
constexpr agent::MergePolicy shape_of(const MergeSortPolicy& policy) {
  return {policy.threads_per_block, policy.items_per_thread, policy.ways};
}

/// The shared memory that either kernel asks for: a tile, and the pieces of a block's tiles.
constexpr int merge_shared_bytes(const MergeSortPolicy& policy, int record_bytes) {
  // A thread's items more are read past the end, and one is for padding.
  return (shape_of(policy).tile_items() + policy.items_per_thread + 1) * record_bytes +
         16 * policy.ways * (policy.threads_per_block / 32 + 1);
}

/// The most items that take the `small` policy of a row.
std::uint64_t largest_small_merge_sort(const Gpu& gpu, const MergeSortPolicy& small);

/// Plans `problem` for `gpu` under `policy`.
MergeSortPlan plan_merge_sort(const Gpu& gpu, const MergeSortPolicy& policy,
                              const MergeSortProblem& problem);

/// Says in words what `plan_merge_sort` decides and why. `chosen` and `place` are as for
/// `describe_reduce`.
Plan describe_merge_sort(const Gpu& gpu, const MergeSortPolicy& chosen, Place place,
                         const MergeSortProblem& problem);

}  // namespace strata::dispatch
