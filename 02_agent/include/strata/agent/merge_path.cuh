/// \file
/// Share segmented work evenly, however long or short the segments are.
///
/// Picture the items in a row, with a *boundary* standing at each offset. Walking along that row is
/// the *merge path*: every step passes one item or one boundary. Equal numbers of steps are equal
/// work, whether they cover part of one huge segment or thousands of empty ones.
#pragma once

#include <strata/agent/iterator.cuh>
#include <strata/block/warp_search.cuh>

namespace strata::agent {

/// A point on the merge path.
template <class Offset>
struct PathPoint {
  Offset item;      ///< How many items lie before it,
  Offset boundary;  ///< and how many boundaries.
};

/// The items of one segment.
template <class Offset>
struct SegmentItems {
  Offset begin;  ///< The index of the first.
  Offset count;  ///< How many there are.
};

/// Items cut into segments. Segment s lies between boundaries s and s + 1. `Offset` can count the
/// items and the boundaries together.
template <class Offsets, class Offset>
struct Segments {
  Offsets offsets;    ///< How many items come before each boundary.
  Offset boundaries;  ///< How many offsets there are.
  Offset items;       ///< How many items there are.

  /// Where `boundary` stands. Whatever the offsets hold, that is from 0 to `items`.
  __device__ Offset position(Offset boundary) const {
    const ValueOf<Offsets> offset = offsets[boundary];
    if (offset < 1) return 0;
    return static_cast<size_t>(offset) < items ? static_cast<Offset>(offset) : items;
  }

  /// Where `segment` starts, and how many items it has: none if its offsets decrease.
  __device__ SegmentItems<Offset> items_of(Offset segment) const {
    const Offset begin = position(segment);
    return {begin, ::max(position(segment + 1), begin) - begin};
  }

  /// The segment that has `item`, if any does. Whatever the offsets hold, a later item never gets
  /// an earlier segment. A whole warp calls it.
  __device__ Offset segment_of(Offset item) const {
    return warp::partition_point(Offset{0}, boundaries - 2,
                                 [&](Offset s) { return position(s + 1) <= item; });
  }

  /// The point after `steps` steps. A whole warp calls it.
  __device__ PathPoint<Offset> point_after(Offset steps) const {
    // Boundary b comes after position(b) items and b other boundaries.
    const Offset fewest = steps > items ? steps - items : 0;
    const Offset passed = warp::partition_point(fewest, ::min(steps, boundaries),
                                                [&](Offset b) { return position(b) + b < steps; });
    return {steps - passed, passed};
  }
};

/// A stretch of the merge path.
template <class Offset>
struct PathShare {
  PathPoint<Offset> begin;  ///< Where it starts.
  PathPoint<Offset> end;    ///< Where it ends.
};

/// Returns share number `index`, of shares that have `steps` steps each. The whole block calls it
/// once, and has whole warps. It is a `__syncthreads()` too.
template <int threads, class Offsets, class Offset>
__device__ PathShare<Offset> find_share(const Segments<Offsets, Offset>& segments, Offset index,
                                        Offset steps) {
  const Offset first_step = index * steps;
  const Offset length = ::min(steps, segments.items + segments.boundaries - first_step);

  // Two warps look for the two ends at once.
  __shared__ PathPoint<Offset> ends[2];
#pragma unroll 1
  for (int i = warp::index(); i < 2; i += threads / warp::size) {
    const PathPoint<Offset> point = segments.point_after(first_step + i * length);
    if (warp::lane() == 0) ends[i] = point;
  }
  __syncthreads();

  // Offsets that decrease could put the end before the beginning. Then the share is left empty.
  const PathShare<Offset> share{ends[0], ends[1]};
  const bool is_sound =
      share.begin.item <= share.end.item && share.begin.boundary <= share.end.boundary;
  return {share.begin, is_sound ? share.end : share.begin};
}

/// This thread's part of a share's boundaries, which are dealt to the `threads` threads in turn.
template <int threads, class Offsets, class Offset>
class DealtBoundaries {
 public:
  /// Starts before the first.
  __device__ DealtBoundaries(const Segments<Offsets, Offset>& segments, PathShare<Offset> share)
      : segments_(segments), first_(share.begin.boundary), count_(share.end.boundary - first_) {}

  /// Calls `visit(boundary, position)` for those that have at most `limit` items before them.
  template <class Visit>
  __device__ void peek_up_to(Offset limit, Visit visit) const {
    DealtBoundaries(*this).take_up_to(limit, visit);
  }

  /// The same, and moves on past them.
  template <class Visit>
  __device__ void take_up_to(Offset limit, Visit visit) {
    for (; next_ < count_; next_ += threads) {
      const Offset position = segments_.position(first_ + next_);
      if (position > limit) break;
      visit(first_ + next_, position);
    }
  }

 private:
  const Segments<Offsets, Offset>& segments_;
  Offset first_;
  Offset count_;
  Offset next_ = threadIdx.x;
};

}  // namespace strata::agent
