/// \file
/// Sort a tile that lies in shared memory by one digit. The keys stay where they are, and the
/// result is a list of their places. So a tile can be far larger than a block's registers, and
/// values can follow the same list.
#pragma once

#include <strata/block/radix_rank.cuh>
#include <strata/block/vector.cuh>

namespace strata::agent {

/// A warp ranks this many rows of keys at a time, so that it need not wait for each to be read.
inline constexpr int rows_at_once = 4;

/// The keys of a tile that one warp ranks.
template <class Key>
struct WarpStretch {
  /// The stretch of this warp, if each has `rows` rows of a tile of `count`. `rows` is a multiple
  /// of `rows_at_once`.
  __device__ WarpStretch(const Key* tile, int count, int rows)
      : keys(tile),
        begin(::min(warp::index() * warp::size * rows, count)),
        end(::min(begin + warp::size * rows, count)) {}

  static constexpr int step = rows_at_once * warp::size;  ///< The keys of that many rows.

  const Key* keys;  ///< The tile, aligned for vectors.
  int begin;        ///< The warp's first key,
  int end;          ///< and the end of its keys.
};

/// Counts the digits of the warp's keys. Their order does not matter yet, so they are read as
/// vectors.
template <int threads, class Key, class DigitOf>
__device__ void count_stretch(WarpStretch<Key> stretch, DigitOf digit_of,
                              block::RadixRank<threads>& ranking) {
  int at = stretch.begin;
#pragma unroll 2
  for (; at + stretch.step <= stretch.end; at += stretch.step) {
    Array<Key, rows_at_once> keys;
    block::load_run<rows_at_once>(stretch.keys + at + rows_at_once * warp::lane(), &keys[0]);
#pragma unroll
    for (int i = 0; i < rows_at_once; ++i) ranking.count(digit_of(keys[i]));
  }
#pragma unroll 1
  for (at += warp::lane(); at < stretch.end; at += warp::size)
    ranking.count(digit_of(stretch.keys[at]));
}

/// Calls `note(rank, place)` for each of the warp's keys.
template <int threads, class Key, class DigitOf, class Note>
__device__ void rank_stretch(WarpStretch<Key> stretch, DigitOf digit_of,
                             block::RadixRank<threads>& ranking, Note note) {
  int at = stretch.begin;
#pragma unroll 1
  for (; at + stretch.step <= stretch.end; at += stretch.step) {
    const int own = at + warp::lane();
    int digits[rows_at_once];
#pragma unroll
    for (int i = 0; i < rows_at_once; ++i) digits[i] = digit_of(stretch.keys[own + i * warp::size]);
#pragma unroll
    for (int i = 0; i < rows_at_once; ++i) note(ranking.next_rank(digits[i]), own + i * warp::size);
  }

  // Only the last tile has rows left over.
#pragma unroll 1
  for (; at < stretch.end; at += warp::size) {
    const int own = at + warp::lane();
    const unsigned holders = warp::mask(::min(stretch.end - at, warp::size));
    const int rank =
        ranking.next_rank(own < stretch.end ? digit_of(stretch.keys[own]) : 0, holders);
    if (own < stretch.end) note(rank, own);
  }
}

/// The shared memory of `sort_places`, for up to `capacity` keys.
template <int threads, int capacity>
struct PlaceSortStorage {
  block::RadixRank<threads> ranking;  ///< For each pass,
  alignas(8) unsigned short lists[2][(capacity + 3) / 4 *
                                     4];  ///< which reads one of these and writes the other.
};

/// Returns the places from 0 to `count`, sorted stably by the lowest `bits` bits of
/// `bits_at(place)`. The whole block calls it, in whole warps, and all can see the result when it
/// returns.
template <int threads, int capacity, class BitsAt>
__device__ const unsigned short* sort_places(int count, BitsAt bits_at, int bits,
                                             PlaceSortStorage<threads, capacity>& storage) {
  unsigned short* from = storage.lists[0];
  unsigned short* to = storage.lists[1];
  for (int i = static_cast<int>(threadIdx.x); i < count; i += threads) from[i] = i;
  __syncthreads();  // Each warp reads what others wrote.

  const int rows = ((count - 1) / (threads * rows_at_once) + 1) * rows_at_once;
#pragma unroll 1
  for (int shift = 0; shift < bits; shift += digit_bits) {
    const auto digit_at = [&](int place) { return digit_of(bits_at(place), shift); };
    const WarpStretch<unsigned short> stretch(from, count, rows);
    storage.ranking.clear();
    count_stretch(stretch, digit_at, storage.ranking);
    storage.ranking.find_first_ranks();
    rank_stretch(stretch, digit_at, storage.ranking, [&](int rank, int i) { to[rank] = from[i]; });
    __syncthreads();  // As above.
    unsigned short* const read = from;
    from = to;
    to = read;
  }
  return from;
}

}  // namespace strata::agent
