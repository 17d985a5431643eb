/// \file
/// The counters of a counting sort with thousands of bins, in shared memory.
#pragma once

#include <strata/block/warp_scan.cuh>
#include <strata/block/warp_words.cuh>

namespace strata::block {

/// A few vectors of counters for each of `threads` threads, in whole warps. An odd number of
/// `vectors` puts the threads on different banks.
template <int threads, int vectors>
class Bins {
  static_assert(threads % warp::size == 0, "strata: bins take whole warps");

 public:
  static constexpr int size = threads * vectors * 4;  ///< How many bins there are.

  /// Empties them. The whole block calls it, and may count after the next `__syncthreads()`.
  __device__ void clear() {
#pragma unroll
    for (int i = 0; i < vectors; ++i) own()[i] = {};
  }

  /// Counts an item of `bin`.
  __device__ void count(unsigned bin) { atomicAdd(&counters_[bin], 1U); }

  /// Turns each count into the place of its bin's first item. It returns false if a count is over
  /// `most`. The whole block calls it, and it is a `__syncthreads()` too.
  __device__ bool find_places(unsigned most) {
    __syncthreads();  // Every item must have been counted.
    unsigned total = 0;
    unsigned largest = 0;
#pragma unroll
    for (int i = 0; i < vectors; ++i) {
      const uint4 counts = own()[i];
      total += counts.x + counts.y + counts.z + counts.w;
      largest = ::max(::max(largest, ::max(counts.x, counts.y)), ::max(counts.z, counts.w));
    }

    // A scan, as `block::scan` would make it; but its one barrier also carries the vote.
    unsigned place = warp::inclusive_scan(total, Plus{}) - total;
    if (warp::lane() == warp::size - 1) warp_totals_[warp::index()] = place + total;
    if (__syncthreads_or(largest > most) != 0) return false;

    // The counts are read again, since the caller's items need the registers.
    place += warp::sum(warp::lane() < warp::index() ? warp_totals_[warp::lane()] : 0);
#pragma unroll
    for (int i = 0; i < vectors; ++i) {
      const uint4 counts = own()[i];
      const unsigned half = place + counts.x + counts.y;
      own()[i] = {place, place + counts.x, half, half + counts.z};
      place = half + counts.z + counts.w;
    }
    __syncthreads();  // Each thread takes places that others found.
    return true;
  }

  /// Takes the next place of `bin`, in no particular order.
  __device__ unsigned take_place(unsigned bin) { return atomicAdd(&counters_[bin], 1U); }

 private:
  __device__ uint4* own() { return reinterpret_cast<uint4*>(counters_) + threadIdx.x * vectors; }

  alignas(16) unsigned counters_[size];
  unsigned warp_totals_[threads / warp::size];
};

}  // namespace strata::block
