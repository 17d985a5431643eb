/// \file
/// Sort a tile that lies in shared memory, a digit at a time, however its keys are spread. The keys
/// stay where they are, and the result is a list of their places, which values can follow too.
#pragma once

#include <strata/block/radix_rank.cuh>
#include <strata/block/vector.cuh>

namespace strata::agent {

/// The shared memory of `sort_places`, for up to `capacity` keys.
template <int threads, int capacity>
struct PlaceSortStorage {
  block::RadixRank<threads> ranking;  ///< For each pass,
  /// which reads one of these and writes the other.
  alignas(8) unsigned short lists[2][(capacity + 3) / 4 * 4];
};

namespace detail {

// A warp takes this many rows of a list at a time, so that it need not wait for each to be read.
inline constexpr int rows_at_once = 4;
inline constexpr int step_places = rows_at_once * warp::size;

// Counts the digits of a warp's stretch of a `list`. Their order does not matter yet, so they are
// read as vectors.
template <int threads, class DigitAt>
__device__ void count_stretch(const unsigned short* list, int at, int end, DigitAt digit_at,
                              block::RadixRank<threads>& ranking) {
#pragma unroll 2
  for (; at + step_places <= end; at += step_places) {
    Array<unsigned short, rows_at_once> places;
    block::load_run<rows_at_once>(list + at + rows_at_once * warp::lane(), &places[0]);
#pragma unroll
    for (int i = 0; i < rows_at_once; ++i) ranking.count(digit_at(places[i]));
  }
#pragma unroll 1
  for (at += warp::lane(); at < end; at += warp::size) ranking.count(digit_at(list[at]));
}

// Moves that stretch `to` its ranks.
template <int threads, class DigitAt>
__device__ void move_stretch(const unsigned short* list, int at, int end, DigitAt digit_at,
                             block::RadixRank<threads>& ranking, unsigned short* to) {
#pragma unroll 1
  for (; at + step_places <= end; at += step_places) {
    const unsigned short* const own = list + at + warp::lane();
    int digits[rows_at_once];
#pragma unroll
    for (int i = 0; i < rows_at_once; ++i) digits[i] = digit_at(own[i * warp::size]);
#pragma unroll
    for (int i = 0; i < rows_at_once; ++i) to[ranking.next_rank(digits[i])] = own[i * warp::size];
  }

  // Only the last warp has rows left over.
#pragma unroll 1
  for (; at < end; at += warp::size) {
    const int own = at + warp::lane();
    const unsigned holders = warp::mask(::min(end - at, warp::size));
    const int rank = ranking.next_rank(own < end ? digit_at(list[own]) : 0, holders);
    if (own < end) to[rank] = list[own];
  }
}

}  // namespace detail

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

  // Each warp has a stretch of the list.
  const int each = ((count - 1) / (threads * detail::rows_at_once) + 1) * detail::step_places;
  const int begin = ::min(warp::index() * each, count);
  const int end = ::min(begin + each, count);
#pragma unroll 1
  for (int shift = 0; shift < bits; shift += digit_bits) {
    const auto digit_at = [&](int place) { return digit_of(bits_at(place), shift); };
    storage.ranking.clear();
    detail::count_stretch(from, begin, end, digit_at, storage.ranking);
    storage.ranking.find_first_ranks();
    detail::move_stretch(from, begin, end, digit_at, storage.ranking, to);
    __syncthreads();  // As above.

    unsigned short* const read = from;
    from = to;
    to = read;
  }
  return from;
}

}  // namespace strata::agent
