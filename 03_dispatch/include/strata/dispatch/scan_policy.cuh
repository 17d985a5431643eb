/// \file
/// What can be tuned about a scan, and the algorithms that are built on it.
#pragma once

#include <strata/agent/even_share.cuh>

namespace strata {

/// Everything that can be tuned about a scan, a select, a partition, a unique or a segmented
/// reduce. None of it changes the result, rounding aside.
struct ScanPolicy {
  int threads_per_block = 128;  ///< A multiple of 32, up to 1024.
  /// In the largest tile: from 1 to 1024, or to 32 for a segmented reduce. A scan's threads avoid
  /// bank conflicts if these fill an odd number of 16-byte vectors.
  int items_per_thread = 12;
  int blocks_per_sm = 4;  ///< How many blocks to leave registers for; from 1 to 16.
  /// How far ahead of the blocks a scan or select asks L2 for its input, in KiB. With 0 it does
  /// not, nor does it stagger its first blocks.
  int prefetch_kib = 0;
};

}  // namespace strata
