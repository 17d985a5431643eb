/// \file
/// The least and the greatest of a block's values, for every thread.
#pragma once

#include <strata/block/warp_totals.cuh>
#include <strata/block/warp_words.cuh>

namespace strata {

/// The range of some numbers, with both ends. One of no numbers is made with its ends exchanged.
template <class T>
struct Extent {
  T least;     ///< The lower end,
  T greatest;  ///< and the upper.

  /// The range of these numbers and those of `other`.
  __device__ Extent with(const Extent& other) const {
    return {other.least < least ? other.least : least,
            greatest < other.greatest ? other.greatest : greatest};
  }
};

namespace warp {

/// Returns the range of all lanes' ranges. A whole warp calls it.
template <class T>
__device__ Extent<T> extent(Extent<T> own) {
  // `least` is quicker than a reduce, but takes only these types.
  if constexpr (std::is_unsigned_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)) {
    return {least(own.least), ~least(~own.greatest)};
  } else {
    return warp::broadcast(warp::reduce(own, [](Extent<T> a, Extent<T> b) { return a.with(b); }),
                           0);
  }
}

}  // namespace warp

namespace block {

/// The shared memory of `block::extent`.
template <class T, int threads>
using ExtentStorage = WarpTotals<Extent<T>, threads>;

/// Returns the range of all threads' ranges. The whole block calls it, in whole warps, and it is a
/// `__syncthreads()` too. `storage` may be used again after the next.
template <class T, int threads>
__device__ Extent<T> extent(Extent<T> own, ExtentStorage<T, threads>& storage) {
  static_assert(threads % warp::size == 0, "strata: an extent takes whole warps");
  own = warp::extent(own);
  if (warp::lane() == 0) storage.warp_totals[warp::index()] = own;
  __syncthreads();  // No thread may read a range before it is written.
  return warp::extent(storage.warp_totals[warp::lane() % (threads / warp::size)]);
}

}  // namespace block
}  // namespace strata
