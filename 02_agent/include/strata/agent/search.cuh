/// \file
/// What a search is, and its two plain forms: a thread for each needle, or a warp.
#pragma once

#include <strata/agent/iterator.cuh>
#include <strata/block/thread_search.cuh>
#include <strata/block/warp_search.cuh>

namespace strata::agent {

/// A lower bound lies after the keys that are less than the needle; an upper, after those that are
/// not greater.
template <class Compare, bool is_upper>
struct Bound {
  Compare less;  ///< The order of the keys.

  /// Whether the place of `needle` is after `key`.
  template <class Key, class Needle>
  __device__ bool operator()(const Key& key, const Needle& needle) {
    if constexpr (is_upper) {
      return !less(needle, key);
    } else {
      return less(key, needle);
    }
  }
};

/// The sorted keys in which needles are looked up. `is_before(key, needle)` says whether a needle's
/// place is after that key.
template <class Keys, class IsBefore, class Offset>
struct Haystack {
  using Key = ValueOf<Keys>;  ///< What it holds.
  using Place = Offset;       ///< What counts them.

  Keys keys;                   ///< A pointer to const, or an iterator.
  Offset size;                 ///< How many keys there are.
  mutable IsBefore is_before;  ///< What a lower and an upper bound differ in.

  /// Whether the place of `needle` is after the key at `index`.
  template <class Needle>
  __device__ bool passes(Offset index, const Needle& needle) const {
    const Key& key = keys[index];
    return is_before(key, needle);
  }

  /// The place of `needle`, which is from `first` to `last`, by one thread.
  template <class Needle>
  __device__ Offset find(const Needle& needle, Offset first, Offset last) const {
    return thread::partition_point(first, last, [&](Offset i) { return passes(i, needle); });
  }

  /// The place of `needle`, by one thread. So a haystack is a function for `for_each`.
  template <class Needle>
  __device__ Offset operator()(const Needle& needle) const {
    return find(needle, 0, size);
  }

  /// The same by a whole warp, whose lanes all have that `needle`.
  template <class Needle>
  __device__ Offset find_by_warp(const Needle& needle) const {
    return warp::partition_point(Offset{0}, size, [&](Offset i) { return passes(i, needle); });
  }
};

/// An output that does not show whether it is a pointer. `for_each` then uses no vectors, and gives
/// neighbouring needles to neighbouring lanes, which probe the same keys if the needles are sorted.
template <class Output>
struct OneByOne {
  Output out;  ///< The output itself.

  /// The output from `index` on.
  __device__ OneByOne operator+(size_t index) const { return {out + index}; }
  /// Its place at `index`.
  __device__ decltype(auto) operator[](int index) const { return out[index]; }
};

/// The needles of a search, and where their places go.
template <class Input, class Output, class Offset>
struct Needles {
  using Needle = ValueOf<Input>;  ///< It need not be a key.

  Input in;      ///< A pointer to const, or an iterator.
  Offset count;  ///< How many there are.
  Output out;    ///< One place for each.

  /// Loads this thread's `n` of a batch from `first` on, which is striped over a `group` of
  /// threads. Past the end it repeats the last.
  template <int n, int group = warp::size>
  __device__ Array<Needle, n> load(Offset first) const {
    Array<Needle, n> needles;
#pragma unroll
    for (int i = 0; i < n; ++i) {
      const Offset ahead = i * group + threadIdx.x % group;
      needles[i] = in[first + ::min(ahead, count - first - 1)];
    }
    return needles;
  }

  /// Stores the places of such a batch.
  template <int n, int group = warp::size>
  __device__ void store(Offset first, const Array<Offset, n>& places) const {
#pragma unroll
    for (int i = 0; i < n; ++i) {
      const Offset ahead = i * group + threadIdx.x % group;
      if (ahead < count - first) out[first + ahead] = places[i];
    }
  }
};

}  // namespace strata::agent
