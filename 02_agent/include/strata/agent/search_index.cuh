/// \file
/// Search through a sampled index: its top level in shared memory, and then one node of each level
/// below.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/agent/index_levels.cuh>
#include <strata/agent/search.cuh>
#include <strata/block/search_tree.cuh>
#include <strata/block/vector.cuh>

namespace strata::agent {

/// The levels above the haystack, one after another.
template <class Key>
struct SampledIndex {
  Key* keys;   ///< Scratch.
  int levels;  ///< How many there are. With none, the haystack is the top level.
};

/// Fills the `index`. Every thread of the grid calls it.
template <class Haystack, class Key>
__device__ void build_index(const Haystack& haystack, SampledIndex<Key> index) {
  using Offset = typename Haystack::Place;
  constexpr int n = 4;
  const Offset entries = level_size(haystack.size, 1);
  const Offset threads = gridDim.x * blockDim.x;
  for (Offset first = blockIdx.x * blockDim.x + threadIdx.x; first < entries;
       first += n * threads) {
    Array<Key, n> keys;
#pragma unroll
    for (int i = 0; i < n; ++i)
      keys[i] = haystack.keys[(::min(first + i * threads, entries - 1) + 1) * node_keys - 1];

    // A key goes up for as long as it is the last of its node.
#pragma unroll
    for (int i = 0; i < n; ++i) {
      Key* level_keys = index.keys;
      Offset number = first + i * threads + 1;
      for (int level = 1; level <= index.levels && number <= level_size(haystack.size, level);
           ++level) {
        level_keys[number - 1] = keys[i];
        if (number % node_keys != 0) break;
        number /= node_keys;
        level_keys += level_room(haystack.size, level);
      }
    }
  }
}

namespace detail {

// Goes from the `places` in the level above to those in a `level` of `size` keys.
template <class Level, class Offset, int n, class IsBefore>
__device__ void descend(Level level, Offset size, Array<Offset, n>& places, IsBefore is_before) {
  using Key = ValueOf<Level>;
  bool are_whole = true;
#pragma unroll
  for (int i = 0; i < n; ++i) {
    places[i] *= node_keys;
    are_whole &= size - places[i] > node_keys;
  }

  // The last key of a node is known not to be before the needle, unless it is the level's last
  // node.
  if (!are_whole) {
#pragma unroll
    for (int i = 0; i < n; ++i) {
      const Offset end = places[i] + ::min(size - places[i], Offset{node_keys});
      places[i] =
          thread::partition_point(places[i], end, [&](Offset j) { return is_before(i, level[j]); });
    }
    return;
  }

  // A node of one sector is read whole: that is one trip to memory, where a search would make
  // three.
  if constexpr (std::is_pointer_v<Level> && sizeof(Key) <= 4) {
    if (reinterpret_cast<size_t>(level) % block::vector_bytes(node_keys * sizeof(Key)) == 0) {
      Array<Key, node_keys> nodes[n];
#pragma unroll
      for (int i = 0; i < n; ++i) block::load_run<node_keys>(level + places[i], &nodes[i][0]);
#pragma unroll
      for (int i = 0; i < n; ++i) {
#pragma unroll
        for (int j = 0; j < node_keys - 1; ++j) places[i] += is_before(i, nodes[i][j]) ? 1 : 0;
      }
      return;
    }
  }
  thread::partition_points(places, Offset{node_keys - 1},
                           [&](int i, Offset j) { return is_before(i, level[j]); });
}

}  // namespace detail

/// Finds the places of a warp's `share` of the batches of needles, each of `n` a lane. `nodes` is
/// shared memory for a `block::SearchTree` of the top level. The whole block calls it, in whole
/// warps.
template <int n, class Haystack, class Needles, class Key, class Offset>
__device__ void search_index(const Haystack& haystack, SampledIndex<Key> index,
                             const Needles& needles, Share<Offset> share, Key* nodes) {
  const auto level_keys = [&](int level) -> const Key* {
    return index.keys + level_start(haystack.size, level);
  };
  const auto top_size = static_cast<int>(level_size(haystack.size, index.levels));
  const auto top = index.levels > 0
                       ? block::SearchTree<Key>(level_keys(index.levels), top_size, nodes)
                       : block::SearchTree<Key>(haystack.keys, top_size, nodes);

  for (Offset batch = 0; batch < share.tiles; ++batch) {
    const Offset first = (share.first + batch * share.stride) * (n * warp::size);
    const auto own = needles.template load<n>(first);
    const auto is_before = [&](int i, const Key& key) { return haystack.is_before(key, own[i]); };
    Array<Offset, n> places;
    top.find(places, is_before);
    for (int level = index.levels - 1; level > 0; --level)
      detail::descend(level_keys(level), level_size(haystack.size, level), places, is_before);
    if (index.levels > 0) detail::descend(haystack.keys, haystack.size, places, is_before);
    needles.store(first, places);
  }
}

}  // namespace strata::agent
