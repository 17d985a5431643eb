/// \file
/// One huge segment would keep a block busy while all others idled. So a grid that takes segments
/// whole has some extra blocks, each of which watches an equal *stretch* of the items, and reduces
/// what huge segments have in it. Mostly there are none, and those blocks end at once.
#pragma once

#include <strata/agent/last_block.cuh>
#include <strata/agent/reduce_partials.cuh>
#include <strata/agent/whole_segments.cuh>

namespace strata::agent {

/// The stretches, and their scratch.
template <Item T, class Offset>
struct Stretches {
  unsigned count;        ///< How many there are.
  unsigned first_block;  ///< Where in the grid their blocks begin.
  Offset items_each;     ///< A huge segment has more than this.
  T* openings;           ///< For each: the total of its part of a huge segment that begins in it,
  T* sequels;            ///< and of one that began before.
  unsigned* counters;    ///< For each: as for `is_last_block`.
};

/// Whether a segment could have over `max_items`. It looks at a few hundred evenly spaced offsets,
/// which takes one trip to memory where a search takes several. The whole block calls it, and all
/// blocks get the same answer.
template <int threads, class Offsets, class Offset>
__device__ bool may_have_longer(const Segments<Offsets, Offset>& segments, Offset max_items) {
  constexpr unsigned groups = 256;
  static_assert(groups % threads == 0);
  const auto start_of = [&](size_t group) {
    return segments.position(static_cast<Offset>(group * (segments.boundaries - 1) / groups));
  };
  bool is_longer = false;
#pragma unroll
  for (unsigned done = 0; done < groups; done += threads)
    is_longer |= start_of(done + threadIdx.x + 1) - start_of(done + threadIdx.x) > max_items;
  return __syncthreads_or(is_longer) != 0;
}

/// Does the part of `stretch` in writing `init op` the items of segment s to `out[s]`, for every
/// huge one. A whole block calls it for each stretch.
template <TilePolicy policy, class Input, class Offsets, class Output, class Offset, Item T,
          BinaryOperator<T> Op>
__device__ void reduce_huge_segments(Input in, const Segments<Offsets, Offset>& segments,
                                     Output out, Offset stretch,
                                     const Stretches<T, Offset>& stretches,
                                     const SegmentLimits<Offset>& limits, Op op, const T& init,
                                     StretchStorage<T, policy, Op>& storage) {
  if (!may_have_longer<policy.threads_per_block>(segments, limits.max_block_items)) return;
  const Offset first = stretch * stretches.items_each;
  const Offset last = first + (::min(stretches.items_each, segments.items - first) - 1);

  // A huge segment that began before has the first item, and one that begins here has the last.
#pragma unroll 1
  for (int end = 0; end < 2; ++end) {
    const bool opens = end == 1;
    const Offset s = segments.segment_of(opens ? last : first);
    const auto [begin, count] = segments.items_of(s);
    if (count <= limits.max_block_items || opens != (begin >= first)) continue;

    // Offsets that decrease could make the blocks disagree, and leave a counter half way. They all
    // agree on a segment that is found at both of its ends.
    const Offset own_last = begin + (count - 1);
    if (begin > last || own_last < first || segments.segment_of(begin) != s ||
        segments.segment_of(own_last) != s) {
      continue;
    }

    const Offset from = ::max(begin, first);
    T total = reduce_in_block(in, from, ::min(own_last, last) - from + 1, limits.aligned_item, op,
                              storage);
    if (threadIdx.x == 0) (opens ? stretches.openings : stretches.sequels)[stretch] = total;

    // As in a reduce, the last of its blocks combines their totals.
    const Offset opening = begin / stretches.items_each;
    const auto sequels = static_cast<int>(own_last / stretches.items_each - opening);
    if (!is_last_block(&stretches.counters[opening], sequels + 1)) continue;
    total = reduce_partials(stretches.sequels + opening + 1, sequels, op, storage.reduce);
    if (threadIdx.x == 0)
      out[s] = Partial<T>{init, true}.then(stretches.openings[opening], op).then(total, op).value;
    __syncthreads();  // The other end uses the storage again.
  }
}

}  // namespace strata::agent
