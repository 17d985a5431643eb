/// \file
/// The merge path of more than two runs: find how far a merge has gone into each, without merging.
#pragma once

#include <strata/block/bit_length.cuh>
#include <strata/block/warp.cuh>

namespace strata::warp {

/// A place in each of `ways` sorted runs. The runs' order decides between equal keys.
template <class Offset, int ways>
struct Cut {
  Offset at[ways];  ///< By run.
};

namespace detail {

// How many of the first `count` lanes have a key that comes before this lane's. Of equal keys, that
// of the lower lane does.
template <class Key, class Offset, class Less>
__device__ int rank_among_lanes(const Key* keys, Offset own, int count, Less less) {
  const Key key = keys[own];
  int rank = 0;
#pragma unroll(is_bulky<Key> ? 1 : 4)
  for (int other = 0; other < count; ++other) {
    const Key rival =
        sizeof(Key) <= 16 ? warp::broadcast(key, other) : keys[warp::broadcast(own, other)];
    rank += (other < lane() ? !less(key, rival) : less(rival, key)) ? 1 : 0;
  }
  return rank;
}

}  // namespace detail

/// Returns where a merge of the runs of `keys` from `first` to `last` stands after `taken` items.
/// There are at most 8 runs. Whatever `less` says it ends, and stays between `first` and `last`.
///
/// A whole warp calls it with the same arguments, and all lanes receive the result.
template <class Key, class Offset, int ways, class Less>
__device__ Cut<Offset, ways> merge_cut(const Key* keys, Cut<Offset, ways> first,
                                       Cut<Offset, ways> last, Offset taken, Less less) {
  static_assert(ways <= 8, "with more runs, 32 probes might not narrow the search");

  // The cut lies between `first` and `last`, which close in on it by a shorter stride each round.
  for (int shift = 8 * sizeof(Offset); taken > 0;) {
    Offset open = 0;
#pragma unroll
    for (int way = 0; way < ways; ++way) open += last.at[way] - first.at[way];
    const int needed = bit_length(open / (size + 1));
    if (taken >= open || needed >= shift) return last;
    shift = needed;
    const Offset stride = Offset{1} << shift;

    // Each lane probes the last key of one stride of one run. Lanes left over repeat a probe.
    unsigned lanes_of[ways];
    Offset own = 0;
    int probes = 0;
#pragma unroll
    for (int way = 0; way < ways; ++way) {
      const int count = static_cast<int>((last.at[way] - first.at[way]) >> shift);
      lanes_of[way] = count > 0 ? mask(count) << probes : 0;
      if (count > 0 && lane() >= probes)
        own = first.at[way] + ::min(lane() - probes + 1, count) * stride - 1;
      probes += count;
    }

    // Up to a probe come its own stride, that of each lesser probe, and part of one from each other
    // run. That settles all but a few of them.
    const Offset fewest = (detail::rank_among_lanes(keys, own, probes, less) + 1) * stride;
    const bool may_be_taken = fewest <= taken;
    const unsigned perhaps = __ballot_sync(mask(size), may_be_taken);
    const unsigned surely =
        __ballot_sync(mask(size), may_be_taken && taken - fewest >= (ways - 1) * (stride - 1));
#pragma unroll
    for (int way = 0; way < ways; ++way) {
      if ((lanes_of[way] & ~perhaps) != 0)
        last.at[way] = first.at[way] + (__popc(lanes_of[way] & perhaps) + 1) * stride - 1;
      const Offset step = __popc(lanes_of[way] & surely) * stride;
      first.at[way] += step;
      taken -= step;
    }
  }
  return first;
}

}  // namespace strata::warp
