/// \file
/// Sort a tile by whole keys in one step, however wide they are. Cut their range into about as many
/// *bins* as there are keys, and sort by bin with counters. If the keys are evenly spread, each is
/// then within a few places of its own.
#pragma once

#include <strata/block/bins.cuh>
#include <strata/block/bit_length.cuh>
#include <strata/block/extent.cuh>
#include <strata/block/layout.cuh>
#include <strata/block/warp_settle.cuh>

namespace strata::block {

/// A key and its place in the tile. Of two with equal keys the earlier is less, so any sort of
/// these is stable.
template <class Bits>
struct alignas(2 * sizeof(Bits)) Placed {
  unsigned place;  ///< Where it came from.
  Bits key;        ///< An unsigned integer.

  /// Whether this comes first.
  __device__ bool operator<(const Placed& other) const {
    if constexpr (sizeof(Bits) == 4) {
      // As one number, which is how the two lie in memory, it is a single comparison.
      using Both = unsigned long long;
      return (Both{key} << 32 | place) < (Both{other.key} << 32 | other.place);
    } else {
      return key < other.key || (key == other.key && place < other.place);
    }
  }
};

/// The key of a `Placed`,
template <class Bits>
__device__ Bits key_of(Placed<Bits> entry) {
  return entry.key;
}
/// and of a bare key.
template <class Bits>
__device__ Bits key_of(Bits entry) {
  return entry;
}

/// The `Entry`, a bare key or a `Placed` one, for the `key` at `place`.
template <class Entry, class Bits>
__device__ Entry entry_of(Bits key, int place) {
  if constexpr (std::is_same_v<Entry, Bits>) {
    return key;
  } else {
    return {static_cast<unsigned>(place), key};
  }
}

/// Maps a range of unsigned keys evenly onto `bins` bins, in order.
template <class Bits, int bins>
class BinOf {
 public:
  /// For a `range` of more than one key.
  __device__ explicit BinOf(Extent<Bits> range)
      : least_(range.least), stretch_(width - bit_length(range.greatest - range.least)) {
    // It is rounded down with room to spare, so that the greatest key has a bin.
    scale_ =
        static_cast<unsigned>(bins * 0x1p32F / static_cast<float>(fraction(range.greatest))) - 1;
  }

  /// The bin of `key`.
  __device__ unsigned operator()(Bits key) const { return __umulhi(fraction(key), scale_); }

 private:
  static constexpr int width = 8 * sizeof(Bits);

  // The leading 32 bits of the key's distance from the least.
  __device__ unsigned fraction(Bits key) const {
    return static_cast<unsigned>((key - least_) << stretch_ >> (width - 32));
  }

  Bits least_;
  int stretch_;
  unsigned scale_;
};

/// The bins of a `bin_sort` of `threads * n` keys: about `n` a thread, in an odd number of vectors.
template <int threads, int n>
using BinsFor = Bins<threads, n / 4 | 1>;

/// How many items a lane takes when the bins are settled: `n`, and its share of one more bin. An
/// odd number puts the lanes on different banks.
__host__ __device__ constexpr int settling_items(int n) { return (n + 2) | 1; }

/// The room that it needs for its result.
__host__ __device__ constexpr int bin_sort_room(int threads, int n) {
  return threads * n + warp::size * settling_items(n);
}

/// `bin_sort` gives up if a bin has more keys than this.
inline constexpr int max_bin_keys = 2 * warp::size;

namespace detail {

// Sorts within the bins. Each warp takes a stretch of the tile, with both ends moved back to the
// start of a bin.
template <int n, class Entry, class BinOfKey>
__device__ void settle_bins(Entry* sorted, int count, BinOfKey bin_of) {
  const auto start_of_bin_at = [&](int place) {
    if (place >= count) return count;
    const unsigned bin = bin_of(key_of(sorted[place]));
    int start = place;
#pragma unroll
    for (int back = 1; back < max_bin_keys; back += warp::size) {
      const int earlier = place - back - warp::lane();
      const bool is_in_bin = earlier >= 0 && bin_of(key_of(sorted[earlier])) == bin;
      start -= __popc(__ballot_sync(warp::mask(warp::size), is_in_bin));
    }
    return start;
  };
  const int begin = start_of_bin_at(warp::index() * warp::size * n);
  const int end = start_of_bin_at((warp::index() + 1) * warp::size * n);

  // What it reads past its stretch is all greater, and so stays there.
  constexpr int each = settling_items(n);
  Entry* const own = sorted + begin + warp::lane() * each;
  const int held = end - begin - warp::lane() * each;
  Array<Entry, each> entries;
#pragma unroll
  for (int i = 0; i < each; ++i) entries[i] = own[i];
  __syncthreads();  // No warp may move what another is looking at.
  if (begin == end) return;

  warp::settle(entries);
#pragma unroll
  for (int i = 0; i < each; ++i) {
    if (i < held) own[i] = entries[i];
  }
}

}  // namespace detail

/// Puts the first `count` of a `Striped` tile's `keys` into `sorted`, in shared memory, in order.
/// They are unsigned, of 32 or 64 bits, and not all equal; `range` is theirs. An `Entry` is a key,
/// or a `Placed` one. If they are too unevenly spread it does nothing, and returns false.
///
/// The whole block calls it, in whole warps, with `bins` cleared. All can see the result when it
/// returns, and `bins` may be used again.
template <int threads, class Bits, int n, class Entry>
__device__ bool bin_sort(const Array<Bits, n>& keys, Extent<Bits> range, BinsFor<threads, n>& bins,
                         Entry* sorted, int count) {
  using Layout = Striped<threads, n>;
  const BinOf<Bits, BinsFor<threads, n>::size> bin_of(range);
#pragma unroll
  for (int i = 0; i < n; ++i) {
    if (!Layout::holds(i, count)) break;
    bins.count(bin_of(keys[i]));
  }
  if (!bins.find_places(max_bin_keys)) return false;

#pragma unroll
  for (int i = 0; i < n; ++i) {
    if (!Layout::holds(i, count)) break;
    sorted[bins.take_place(bin_of(keys[i]))] = entry_of<Entry>(keys[i], Layout::index(i));
  }

  // Entries that come after every key let the last warp read past the end with no guards.
  constexpr Bits greatest = ~Bits{0};
  for (int i = static_cast<int>(threadIdx.x); i < warp::size * settling_items(n); i += threads)
    sorted[count + i] = entry_of<Entry>(greatest, count);
  __syncthreads();  // Each warp reads what others wrote.
  detail::settle_bins<n>(sorted, count, bin_of);
  __syncthreads();  // The caller reads what other warps settled.
  return true;
}

}  // namespace strata::block
