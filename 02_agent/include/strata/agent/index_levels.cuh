/// \file
/// The shape of a sampled index. Level 0 is the haystack. Each level is cut into *nodes* of 8 keys,
/// and the level above has the last key of every whole node. The haystack's own last key is left
/// out.
#pragma once

#include <cuda_runtime.h>

namespace strata::agent {

/// The bits of a key's place in its node.
inline constexpr int node_bits = 3;

/// The keys of a node. Eight words are a sector, and the levels add up to a seventh of the
/// haystack.
inline constexpr int node_keys = 1 << node_bits;

/// Sorted needles that are further apart than this are found sooner one by one than by reading all
/// the keys between them.
inline constexpr int max_window_bytes_a_needle = 192;

/// How many of the keys between sorted needles are in shared memory at a time: up to 16 KiB.
__host__ __device__ constexpr int window_keys(int key_bytes) { return 1024 * (16 / key_bytes); }

/// How many keys `level` has, if the haystack has `size`, which is not 0.
template <class Offset>
__host__ __device__ constexpr Offset level_size(Offset size, int level) {
  return level == 0 ? size : (size - 1) >> (node_bits * level);
}

/// The room that it takes in the index: whole nodes, and whole sectors.
template <class Offset>
__host__ __device__ constexpr Offset level_room(Offset size, int level) {
  return (level_size(size, level) + 31) / 32 * 32;
}

/// Where `level`, from 1 on, starts in the index.
template <class Offset>
__host__ __device__ constexpr Offset level_start(Offset size, int level) {
  Offset start = 0;
  for (int below = 1; below < level; ++below) start += level_room(size, below);
  return start;
}

}  // namespace strata::agent
