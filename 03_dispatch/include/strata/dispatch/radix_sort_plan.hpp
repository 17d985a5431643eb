/// \file
/// Plan a radix sort: arithmetic on plain values, with no GPU involved.
#pragma once

#include <algorithm>

#include <strata/agent/merge_policy.cuh>
#include <strata/dispatch/radix_sort_table.cuh>
#include <strata/dispatch/sort_plan.hpp>
#include <strata/plan.hpp>

namespace strata::dispatch {

/// The shared memory that a pass asks for, if its tiles have `tile_items`.
constexpr int onesweep_shared_bytes(const RadixSortPolicy& policy, SortTypes types,
                                    int offset_bytes, int tile_items) {
  const int capacity = policy.threads_per_block * policy.items_per_thread;
  const int ranking = 4 * digit_values * 32 + 128;
  return 32 + digit_values * offset_bytes + std::max(ranking, 2 * capacity) +
         tile_items * staged_bytes(types);
}

/// The shared memory that the finish asks for: a tile of keys, with their places if there are
/// values; and beside it the bins, or a ranking, or the values.
constexpr int finish_shared_bytes(FinishPolicy policy, SortTypes types) {
  const int threads = policy.threads_per_block;
  const int capacity = threads * policy.items_per_thread;
  const int bins = 16 * threads * (policy.items_per_thread / 4 | 1);
  const int ranking = 4 * digit_values * (threads / 32 + 1) + 4 * capacity;
  const int values =
      types.value_bytes <= agent::max_carried_value_bytes ? capacity * types.value_bytes : 0;
  const int room = capacity + 32 * (policy.items_per_thread + 3);
  return room * types.key_bytes * (types.value_bytes > 0 ? 2 : 1) +
         std::max({bins, ranking, values}) + threads + 128;
}

/// The shared memory that mending asks for: a tile of keys with what travels with them, and its
/// pieces.
constexpr int mend_shared_bytes(SortTypes types) {
  const int record_bytes = types.value_bytes == 0 ? types.key_bytes : 16;
  return agent::mend_policy.threads_per_block * agent::mend_policy.items_per_thread * record_bytes +
         1024;
}

/// The tile in which the digits are counted: four vectors a thread.
constexpr agent::TilePolicy counting_tile(int key_bytes) {
  return {512, key_bytes == 1 ? 32 : 64 / key_bytes};
}

/// What it takes to note one post.
inline constexpr size_t post_bytes = 32;

/// How a sort's buckets will be finished, if the device chooses to make any.
struct FinishPlan {
  int gaps;      ///< Between its posts; 0 if there can be no buckets.
  int distance;  ///< From one post to the next.
  int capacity;  ///< The keys that a block can sort at once.

  Launch bounds;  ///< Finds the bucket at each post.
  Launch finish;  ///< Sorts the buckets.
  Launch mend;    ///< Merges those that were too large.

  size_t posts;        ///< Where in the scratch the posts lie,
  size_t overflowing;  ///< and the list of those that are too large.
};

/// How it will be done: by one small launch; or by a survey, a count, the passes and a finish. A
/// launch that is not made has a grid of 0.
struct RadixSortPlan {
  int offset_bits;  ///< 32 or 64.
  Launch small;     ///< Does it all, if the input is small.

  Launch survey;         ///< Chooses the route, and clears the scratch.
  int samples;           ///< How many of its blocks each take a sample.
  size_t cleared_bytes;  ///< The control and the tile states, with which the scratch starts.
  Launch count;          ///< Counts the digits.

  Launch write_counted;                 ///< Writes keys that are only counted.
  Launch sweeps;                        ///< Makes the passes over any others,
  int passes;                           ///< of which it needs at most so many.
  agent::Tiling<std::uint64_t> tiling;  ///< The tiles of either,
  int tiles_ahead;                      ///< and how far ahead a pass prefetches.

  FinishPlan finish;    ///< What follows the passes.
  SortScratch scratch;  ///< What the context must have.
};

/// Whether `items` take the table's rows for small inputs.
inline bool takes_small_row(const Gpu& gpu, std::uint64_t items) {
  return items <= std::uint64_t{max_small_items_per_sm} * gpu.sm_count;
}

/// The most items that are sorted in one launch.
std::uint64_t largest_small_sort(const Gpu& gpu, SortTypes types);

/// Plans `problem` for `gpu` under `policy`.
RadixSortPlan plan_radix_sort(const Gpu& gpu, const RadixSortPolicy& policy,
                              const SortProblem& problem);

/// Says in words what `plan_radix_sort` decides and why. `chosen` and `place` are as for
/// `describe_reduce`.
Plan describe_radix_sort(const Gpu& gpu, const RadixSortPolicy& chosen, Place place,
                         const SortProblem& problem);

}  // namespace strata::dispatch
