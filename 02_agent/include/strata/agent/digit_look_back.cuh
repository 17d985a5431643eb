/// \file
/// The look-back of a radix sort: a tile learns, for one value of a digit, how many keys with it
/// come earlier.
///
/// There is one for each of the 256 values, so each gets one thread where a scan's gets a warp.
/// Sums of integers do not depend on how they are grouped, so it need not read a fixed tree: it
/// walks back over the tiles' own counts until it meets a tile that knows its running total.
#pragma once

#include <strata/agent/memory_order.cuh>
#include <strata/block/radix_order.cuh>

namespace strata::agent {

/// A word for each tile and each value of a digit. They are zeros before a sort's first pass. A
/// word has a count, and below that a tag that says of which pass, and whether it counts this tile
/// or all up to it.
struct DigitStates {
  unsigned long long* words;  ///< By tile, and then by value.
  int pass;                   ///< From 0.

  /// Tells later tiles how many keys with `digit` this `tile` has.
  __device__ void publish_own(unsigned tile, unsigned digit, unsigned count) const {
    publish(tile, digit, count, own_tag());
  }

  /// Tells them where the keys with `digit` of the tiles after this one go.
  __device__ void publish_end(unsigned tile, unsigned digit, unsigned long long end) const {
    publish(tile, digit, end, own_tag() + 1);
  }

  /// Returns where this `tile`'s keys with `digit` go. It waits for earlier tiles only, so it ends
  /// if each of those belongs to a block that has started. Tile 0 must publish its end without it.
  __device__ unsigned long long look_back(unsigned tile, unsigned digit) const {
    // Each read is a trip to L2, so several are made at once, though the first may be enough.
    constexpr int batch = 2;
    unsigned long long before = 0;
    while (true) {
      unsigned long long seen[batch];
#pragma unroll
      for (unsigned i = 0; i < batch; ++i)
        seen[i] = i < tile ? load_relaxed(word(tile - 1 - i, digit)) : 0;
#pragma unroll
      for (const unsigned long long state : seen) {
        const int tag = static_cast<int>(state & tag_mask);
        if (tag < own_tag()) break;
        before += state >> tag_bits;
        if (tag > own_tag()) return before;
        --tile;
      }
    }
  }

 private:
  static constexpr int tag_bits = 8;
  static constexpr unsigned tag_mask = (1U << tag_bits) - 1;

  __device__ int own_tag() const { return 2 * pass + 1; }
  __device__ unsigned long long* word(unsigned tile, unsigned digit) const {
    return words + size_t{tile} * digit_values + digit;
  }
  __device__ void publish(unsigned tile, unsigned digit, unsigned long long count, int tag) const {
    store_relaxed(word(tile, digit), count << tag_bits | tag);
  }
};

}  // namespace strata::agent
