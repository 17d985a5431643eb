/// \file
/// The shape of the blocks of a merge.
#pragma once

#include <cuda_runtime.h>

namespace strata::agent {

/// The shape of a merge.
struct MergePolicy {
  int threads_per_block;  ///< Whole warps.
  int items_per_thread;   ///< Odd, so that threads write to different banks.
  int ways = 2;           ///< How many runs are merged at once: 2, 4 or 8.

  /// How many items a whole tile has. `block::merge_runs` needs up to 4 threads to spare; sparing 8
  /// keeps tiles of words aligned to sectors.
  __host__ __device__ constexpr int tile_items() const {
    return (threads_per_block - 8) * items_per_thread;
  }
  /// The most tiles that a block takes. A warp finds each of the cuts round them, all at once.
  __host__ __device__ constexpr int max_tiles() const {
    return threads_per_block > 64 ? threads_per_block / 32 - 1 : 1;
  }
};

/// The shape of the merges that mend a radix sort's buckets. They are rare, so it is not tuned.
inline constexpr MergePolicy mend_policy{256, 9, 4};

}  // namespace strata::agent
