/// \file
/// Search where a tile's other needles were found. Sorted or clustered needles lie in a narrow
/// *window* of the haystack, which a block can read in order and search in shared memory.
#pragma once

#include <strata/agent/index_levels.cuh>
#include <strata/agent/search.cuh>
#include <strata/block/extent.cuh>
#include <strata/block/stage.cuh>

namespace strata::agent {

/// This many of a tile's needles, from its first to its last, are found beforehand.
inline constexpr int scouts = 4;

/// The shared memory of `search_nearby`.
template <class Key, class Offset>
struct NearbyStorage {
  static constexpr int capacity = window_keys(sizeof(Key));  ///< The keys that the stage holds.

  Offset places[scouts];              ///< Where the scouts were found.
  block::Stage<Key, capacity> stage;  ///< A piece of the window.
};

namespace detail {

// The keys round the scouts' `places`, from an aligned one. If the scouts are in order the others
// probably lie between them; if not, some will lie further out.
template <class Offset>
__device__ Extent<Offset> window_round(const Offset (&places)[scouts], Offset size) {
  Extent<Offset> found{places[0], places[0]};
  bool rise = true;
  bool fall = true;
  for (int i = 1; i < scouts; ++i) {
    found = found.with({places[i], places[i]});
    rise &= places[i - 1] <= places[i];
    fall &= places[i - 1] >= places[i];
  }
  const Offset margin = rise || fall ? 1 : found.greatest - found.least;
  const Offset first = found.least - ::min(found.least, margin);
  return {first - first % block::max_vector_bytes,
          found.greatest + ::min(size - found.greatest, margin)};
}

// Adds to each of the `places` how many of `count` keys on the stage are before its needle.
template <class Offset, int n, class IsBefore>
__device__ void pass_piece(int count, bool is_only_piece, IsBefore is_before,
                           Array<Offset, n>& places) {
  Array<int, n> passed{};
  if (is_only_piece) {
    thread::partition_points(passed, count, is_before);
  } else {
    // Most needles lie in another piece, which its two ends show.
#pragma unroll
    for (int i = 0; i < n; ++i) {
      if (!is_before(i, 0)) continue;
      passed[i] = is_before(i, count - 1)
                      ? count
                      : thread::partition_point(0, count, [&](int at) { return is_before(i, at); });
    }
  }
#pragma unroll
  for (int i = 0; i < n; ++i) places[i] += passed[i];
}

}  // namespace detail

/// Finds the places of a tile of the needles: `n` a thread, from `begin` on. The whole block calls
/// it, and has at least `scouts` warps.
template <int threads, int n, class Haystack, class Needles, class Key, class Offset>
__device__ void search_nearby(const Haystack& haystack, const Needles& needles, Offset begin,
                              NearbyStorage<Key, Offset>& storage) {
  const auto count = static_cast<int>(::min(needles.count - begin, Offset{threads * n}));
  const auto own = needles.template load<n, threads>(begin);
  if (warp::index() < scouts) {
    const typename Needles::Needle scout =
        needles.in[begin + (count - 1) * warp::index() / (scouts - 1)];
    const Offset place = haystack.find_by_warp(scout);
    if (warp::lane() == 0) storage.places[warp::index()] = place;
  }
  __syncthreads();  // No thread may read a place before it is written.

  // A window that would take longer to read than its needles to find is left empty.
  auto [first, last] = detail::window_round(storage.places, haystack.size);
  if (last - first > 2 * max_window_bytes_a_needle * count / sizeof(Key)) last = first;
  Array<Offset, n> places;
#pragma unroll
  for (int i = 0; i < n; ++i) places[i] = first;

  // Read the window in order, a piece at a time.
  constexpr Offset capacity = NearbyStorage<Key, Offset>::capacity;
  const auto is_before = [&](int i, int at) {
    return haystack.is_before(storage.stage.items[at], own[i]);
  };
  for (Offset at = first; at < last;) {
    const auto piece = static_cast<int>(::min(last - at, capacity));
    block::stage_in<threads>(haystack.keys + at, piece, storage.stage);
    block::wait_for_stage();
    detail::pass_piece(piece, last - first <= capacity, is_before, places);
    at += piece;
    if (at < last) __syncthreads();  // The next piece overwrites the stage.
  }

  // A needle that ends at the window's edge may lie beyond it.
#pragma unroll
  for (int i = 0; i < n; ++i) {
    if ((places[i] == first && first > 0) || (places[i] == last && last < haystack.size))
      places[i] = haystack(own[i]);
  }
  needles.template store<n, threads>(begin, places);
}

/// Whether most needles lie within `reach` keys of their neighbours, judged by a few stretches of
/// them. The whole block calls it, in whole warps.
template <class Haystack, class Needles, class Offset>
__device__ bool are_clustered(const Haystack& haystack, const Needles& needles, Offset reach) {
  const Offset first = needles.count / (blockDim.x / warp::size) * warp::index();
  const auto neighbour = needles.template load<1>(first);
  const typename Needles::Needle needle = needles.in[first];
  const Offset place = haystack.find_by_warp(needle);
  const bool is_near =
      (place <= reach || haystack.passes(place - reach - 1, neighbour[0])) &&
      (haystack.size - place <= reach || !haystack.passes(place + reach, neighbour[0]));
  return 4 * __syncthreads_count(is_near) > 3 * static_cast<int>(blockDim.x);
}

}  // namespace strata::agent
