/// \file
/// Cut the input into tiles, and share the tiles among the blocks. `Offset` is an unsigned integer
/// that can count the items.
#pragma once

#include <cuda_runtime.h>

namespace strata::agent {

/// The shape of a tile.
struct TilePolicy {
  int threads_per_block;  ///< From 1 to 1024.
  int items_per_thread;   ///< More keep more loads in flight, and cost registers.

  /// How many items a whole tile has.
  __host__ __device__ constexpr int tile_items() const {
    return threads_per_block * items_per_thread;
  }
};

/// The items that a block takes in one step.
template <class Offset>
struct Tile {
  Offset begin;  ///< The index of its first item.
  int count;     ///< How many items it has.
};

/// An input cut into tiles. Only the first and the last can be short.
template <class Offset>
struct Tiling {
  Offset items;    ///< How many items the input has.
  int tile_items;  ///< How many a whole tile has.
  /// How many the first has. A short first tile lets the others start at aligned addresses.
  int first_tile_items = tile_items;

  /// How many tiles there are.
  __host__ __device__ constexpr Offset tiles() const {
    if (items <= static_cast<Offset>(first_tile_items)) return items == 0 ? 0 : 1;
    return 2 + (items - first_tile_items - 1) / tile_items;
  }

  /// The tile at `index`, which is 0 or less than `tiles()`.
  __host__ __device__ constexpr Tile<Offset> tile(Offset index) const {
    // What the first tile lacks moves all the others back.
    const unsigned shift = index == 0 ? 0 : tile_items - first_tile_items;
    const Offset begin = index * static_cast<unsigned>(tile_items) - shift;
    const unsigned room = index == 0 ? first_tile_items : tile_items;
    return {begin, static_cast<int>(items - begin < room ? items - begin : room)};
  }
};

/// One block's tiles: `first`, `first + stride`, and so on.
template <class Offset>
struct Share {
  Offset first;       ///< The index of its first tile.
  Offset tiles;       ///< How many tiles it has.
  Offset stride = 1;  ///< The distance from one of its tiles to the next.
};

/// Tiles shared so that no block has two more than another, and none is idle unless there are none.
template <class Offset>
class EvenShare {
 public:
  /// Shares `tiles` among at most `max_blocks` blocks.
  __host__ __device__ constexpr EvenShare(Offset tiles, Offset max_blocks)
      : blocks_(tiles == 0 ? 1 : (tiles < max_blocks ? tiles : max_blocks)),
        each_(tiles / blocks_),
        left_over_(tiles % blocks_) {}

  /// How many blocks to launch.
  __host__ __device__ constexpr int blocks() const { return static_cast<int>(blocks_); }

  /// Consecutive tiles for `block`, so that block order is item order.
  __host__ __device__ constexpr Share<Offset> contiguous(Offset block) const {
    return {block * each_ + (block < left_over_ ? block : left_over_), tiles_of(block), 1};
  }

  /// Every `blocks()`-th tile for `block`, so that the grid moves through memory as one front.
  __host__ __device__ constexpr Share<Offset> strided(Offset block) const {
    return {block, tiles_of(block), blocks_};
  }

 private:
  __host__ __device__ constexpr Offset tiles_of(Offset block) const {
    return each_ + (block < left_over_ ? 1 : 0);
  }

  Offset blocks_;
  Offset each_;       // Every block takes this many tiles,
  Offset left_over_;  // and this many blocks take one more.
};

}  // namespace strata::agent
