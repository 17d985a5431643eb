/// \file
/// What can be tuned about a radix sort.
#pragma once

namespace strata {

/// The shape of the blocks that finish a radix sort's buckets.
struct FinishPolicy {
  int threads_per_block = 256;  ///< A multiple of 32, up to 1024.
  /// From 4 to 48. A bucket should fit one tile, so a larger tile can save a pass.
  int items_per_thread = 10;
  int blocks_per_sm = 2;  ///< How many blocks to leave registers for; from 1 to 16.
};

/// Everything that can be tuned about a radix sort. None of it changes the result.
struct RadixSortPolicy {
  /// In a pass: a multiple of 32, from 256 to 1024. An odd number of warps is quickest.
  int threads_per_block = 288;
  /// In its largest tile, which has at most 65,536: a multiple of 4, and best an odd one. A larger
  /// tile writes longer runs. If the GPU's shared memory is too small for so many, the plan takes
  /// fewer.
  int items_per_thread = 20;
  int blocks_per_sm = 2;  ///< How many blocks to leave registers for; from 1 to 16.
  /// How far ahead of the blocks a pass asks L2 for its keys, in KiB; 0 for not at all.
  int prefetch_kib = 0;
  /// For keys of 4 or 8 bytes. A GPU with too little shared memory for it makes only passes.
  FinishPolicy finish = {};
};

}  // namespace strata
