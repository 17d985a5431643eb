/// \file
/// How a block of a single-pass algorithm comes by its one tile.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/agent/look_back.cuh>
#include <strata/agent/stagger.cuh>
#include <strata/agent/turn.cuh>
#include <strata/block/stage.cuh>

namespace strata::agent {

/// Asks the L2 cache for the memory behind an input, before any block needs it.
struct Prefetcher {
  const char* memory = nullptr;  ///< Where the input's items lie, or null if they are computed.
  int item_bytes = 0;            ///< Their size there.
  unsigned tiles_ahead = 0;      ///< How far ahead of the blocks to run.

  /// Asks for the tile at `index`, if there is one.
  template <class Offset>
  __device__ void prefetch(const Tiling<Offset>& tiling, unsigned index) const {
    if (memory == nullptr || index >= gridDim.x) return;
    const Tile<Offset> tile = tiling.tile(index);
    block::prefetch(memory + size_t{tile.begin} * item_bytes, size_t(tile.count) * item_bytes);
  }
};

/// A pass over an input by a grid that has one block for each tile.
template <class Offset>
struct SinglePass {
  Tiling<Offset> tiling;  ///< How the input is cut.
  int items_per_thread;   ///< In a whole tile. A small input has fewer than the stage has room for.
  Turnstile* turnstile;   ///< Where blocks take their turns. One block needs none,
  TaggedWord* states;     ///< nor these: `look_back_slots` slots, for the tiles' totals.
  Prefetcher prefetcher;  ///< Optional,
  Stagger stagger;        ///< as is this.
};

/// Takes this block's turn, and puts the tile of that number on the `stage`. The tile will
/// publish a `Published`. The whole block calls it, and it is a `__syncthreads()` too.
template <int threads, Item Published, class Input, class Offset, Item T, int capacity>
__device__ Turn fetch_tile(Input in, const SinglePass<Offset>& pass,
                           block::Stage<T, capacity>& stage) {
  // The turn and the tile are two trips to memory, which a small input feels. Some block will get
  // the tile that has this block's number, so that one can be on its way meanwhile: 10% at 2^16.
  const Prefetcher& prefetcher = pass.prefetcher;
  const bool prefetches = threadIdx.x == threads - 1;
  if (prefetches && blockIdx.x < pass.stagger.at_once) prefetcher.prefetch(pass.tiling, blockIdx.x);
  if (prefetches) prefetch_slots<Published>(pass.states, blockIdx.x, gridDim.x);

  const Turn turn = take_turn(pass.turnstile, gridDim.x);
  const Tile<Offset> tile = pass.tiling.tile(turn.index);
  pass.stagger.wait(turn.index);
  block::stage_in<threads>(in + tile.begin, tile.count, stage);
  block::wait_for_stage();

  // This block will now load nothing more, and may have to wait for others. It keeps the memory
  // busy on behalf of one that has yet to start, which takes 5% off a large scan.
  const unsigned later = turn.index + prefetcher.tiles_ahead;
  if (prefetches && prefetcher.tiles_ahead > 0 && later >= pass.stagger.wave)
    prefetcher.prefetch(pass.tiling, later);
  return turn;
}

}  // namespace strata::agent
