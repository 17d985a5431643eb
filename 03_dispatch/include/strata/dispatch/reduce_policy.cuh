/// \file
/// What can be tuned about a reduce.
#pragma once

#include <strata/agent/even_share.cuh>

namespace strata {

/// Which tiles each block takes.
enum class Sharing {
  contiguous,  ///< One unbroken run of tiles.
  strided,     ///< Every grid-th tile, if the operator commutes. Otherwise as `contiguous`.
  claimed,     ///< Run after run, as it becomes free. The grid is then only what fits at once.
};

/// Who combines the partial results.
enum class Finish {
  last_block,     ///< The block that ends last, in the same launch.
  second_launch,  ///< A kernel of one block, as in CUB.
};

/// Everything about a reduce that can be tuned. None of it changes the result, rounding aside.
struct ReducePolicy {
  int threads_per_block = 256;  ///< From 1 to 1024.
  int items_per_thread = 4;     ///< In one tile; from 1 to 256.
  int blocks_per_sm = 4;        ///< How many blocks to leave registers for; from 1 to 16.

  /// Make up to this many shares for each block that fits (1 to 1024),
  int subscription_factor = 1;
  int min_tiles_per_share = 1;  ///< but more than one only while each keeps this many tiles.

  Sharing sharing = Sharing::strided;  ///< Which tiles each block takes.
  Finish finish = Finish::last_block;  ///< Who combines the partial results.
  agent::TilePolicy small_tile = {};   ///< An input that fits this tile takes a leaner kernel.

  /// Whether the items pass through shared memory, which suits wide ones that keep their order. The
  /// shares are then contiguous, and the block must be of whole warps.
  bool is_staged = false;
};

}  // namespace strata
