/// \file
/// The tuned numbers of radix sort.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/agent/sweep_schedule.cuh>
#include <strata/dispatch/radix_sort_policy.cuh>
#include <strata/dispatch/sort_types.cuh>

namespace strata::dispatch {

/// Whether the keys are only counted, and then written anew. They then take no pass, and no policy.
constexpr bool are_only_counted(SortTypes types) {
  return types.key_bytes == 1 && types.value_bytes == 0;
}

/// Whether the values of a pass go through shared memory.
constexpr bool stages_values(SortTypes types) { return agent::is_staged_size(types.value_bytes); }

/// What an item takes on the stages of a pass.
constexpr int staged_bytes(SortTypes types) {
  return types.key_bytes + (stages_values(types) ? types.value_bytes : 0);
}

/// A policy, and the calls that it is for.
struct RadixSortRow {
  int architecture;        ///< This one and newer.
  bool stages_values;      ///< If so, only calls whose values are staged.
  int max_staged_bytes;    ///< Items that take up to this on the stages.
  bool is_for_small;       ///< If so, only inputs that are small; see `max_small_items_per_sm`.
  RadixSortPolicy policy;  ///< What they get.
  bool measured;           ///< Whether it was timed on a GPU of this architecture.
  int line;                ///< Where it stands in this file.
};

/// Up to this many, an SM gets so few long tiles that it waits for memory between them. Two blocks
/// with shorter tiles then do better.
inline constexpr int max_small_items_per_sm = 70'000;

/// A call takes the first row that matches it.
inline constexpr RadixSortRow radix_sort_table[] = {
    // clang-format off
    // sm values bytes small  a pass: threads, items, blocks, prefetch; the finish  measured
    {120, false,  2, false, {288, 44, 1,    0, { 256, 14, 1}}, false, __LINE__},  // Less shared memory.
    {120, false, 24, false, {288, 28, 1,    0, { 256, 14, 1}}, false, __LINE__},
    {90,  true,   8, true,  {352, 28, 2, 4096, { 256, 19, 3}}, true,  __LINE__},
    {90,  true,   8, false, {480, 44, 1, 4096, { 256, 19, 3}}, true,  __LINE__},
    {90,  true,  12, false, {544, 28, 1, 4096, {1024,  7, 1}}, true,  __LINE__},
    {90,  true,  16, false, {608, 20, 1, 4096, {1024,  7, 1}}, true,  __LINE__},
    {90,  false,  4, false, {416, 44, 2, 4096, { 512, 17, 2}}, true,  __LINE__},
    {90,  false,  8, false, {352, 28, 2, 4096, { 512,  9, 2}}, true,  __LINE__},
    {90,  false, 24, false, {352, 20, 1, 4096, { 512, 11, 1}}, true,  __LINE__},
    {75,  false,  2, false, {288, 44, 2,    0, { 256, 18, 2}}, false, __LINE__},
    {75,  false,  4, false, {288, 28, 2,    0, { 256, 18, 2}}, false, __LINE__},
    {75,  false, 24, false, {288, 20, 2,    0, { 256, 10, 1}}, false, __LINE__},
    // clang-format on
};

/// The row for `types` on `architecture`, which is at least 75.
constexpr const RadixSortRow& radix_sort_row(int architecture, SortTypes types, bool is_small) {
  const RadixSortRow* row = radix_sort_table;
  while (row->architecture > architecture || (row->stages_values && !stages_values(types)) ||
         row->max_staged_bytes < staged_bytes(types) || (row->is_for_small && !is_small)) {
    ++row;
  }
  return *row;
}

/// Room for what the launches of a sort tell each other, at the start of its scratch. It is cleared
/// but for its first part, which has the route.
inline constexpr size_t sort_route_bytes = 3 << 10;
inline constexpr size_t sort_control_bytes = 24 << 10;  ///< With that part.

/// The threads of the survey, and the most samples that it takes.
inline constexpr int survey_threads = 1024;
inline constexpr int max_samples = 128;  ///< A block takes each.

/// The tile in which keys that are only counted are written: a vector a thread.
inline constexpr agent::TilePolicy counted_tile{digit_values, 16};

/// The threads of the kernel that searches for the buckets.
inline constexpr int bounds_threads = 256;

/// The threads that share the comparisons for 32 keys of a small input.
inline constexpr int rank_sort_threads = 512;

/// An input is small while its comparisons, counted for each SM, take less time than its passes
/// would.
constexpr long long max_comparisons_per_sm(SortTypes types) {
  return (types.key_bytes < 3 ? types.key_bytes : 3) << 18;
}

}  // namespace strata::dispatch
