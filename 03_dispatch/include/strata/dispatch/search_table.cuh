/// \file
/// The tuned numbers of search.
#pragma once

#include <strata/dispatch/search_policy.cuh>

namespace strata::dispatch {

/// A policy, and the GPUs that it is for.
struct SearchRow {
  int architecture;     ///< This one and newer.
  SearchPolicy policy;  ///< What they get.
  bool measured;        ///< Whether it was timed on a GPU of this architecture.
  int line;             ///< Where it stands in this file.
};

/// A call takes the first row that matches it.
inline constexpr SearchRow search_table[] = {
    // clang-format off
    // sm threads needles blocks top measured
    {90,  {1024, 4, 1, 128}, true,  __LINE__},
    {75,  {1024, 4, 1,  32}, false, __LINE__},
    // clang-format on
};

/// The row for `architecture`, which is at least 75.
constexpr const SearchRow& search_row(int architecture) {
  const SearchRow* row = search_table;
  while (row->architecture > architecture) ++row;
  return *row;
}

/// The needles that a thread takes at once through an index. A node of wider keys is searched in
/// steps, and must stay in L1 between them.
constexpr int needles_per_thread(const SearchPolicy& policy, int key_bytes) {
  return key_bytes <= 4 ? policy.needles_per_thread : 1;
}

/// The threads of the other forms' blocks.
inline constexpr int search_threads = 256;

/// The most needles that a thread takes in the plain form, one after the other.
inline constexpr int plain_needles = 2;

/// The needles that a thread takes at once in a window: 32 bytes of them, but at most 8.
__host__ __device__ constexpr int nearby_needles(int needle_bytes) {
  return needle_bytes <= 4 ? 8 : 32 / needle_bytes;
}

/// Larger keys fill a sector each, and gain little from an index.
inline constexpr int max_indexed_bytes = 16;

}  // namespace strata::dispatch
