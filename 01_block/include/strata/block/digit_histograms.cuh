/// \file
/// Count the values of every digit of some keys. In a `Histogram`, three or four of a warp's
/// atomics would meet in a bank and take turns. Here each lane is in a bank of its own.
#pragma once

#include <strata/block/histogram.cuh>
#include <strata/block/radix_order.cuh>
#include <strata/block/warp.cuh>

namespace strata::block {

/// A table in shared memory, with a row for each value of a digit and a column for each bank. The
/// digits take the columns in turn.
class DigitHistograms {
 public:
  /// Sets every count to 0. The whole block calls it, and it is a `__syncthreads()` too.
  __device__ void clear() { block::clear_counts(counts_); }

  /// Counts each digit of `key`, an unsigned integer. The counts may be read after the next
  /// `__syncthreads()`.
  template <class Bits>
  __device__ void add(Bits key) {
    // Neighbouring lanes take the digits in different orders.
#pragma unroll
    for (unsigned step = 0; step < sizeof(Bits); ++step) {
      const unsigned column = warp::lane() ^ step;
      atomicAdd(&counts_[digit_of(key, column % sizeof(Bits) * digit_bits)][column], 1U);
    }
  }

  /// How many of the keys, which are `Bits`, had `value` as their `digit`, from the lowest.
  template <class Bits>
  __device__ unsigned count(unsigned digit, unsigned value) const {
    // Each row is begun at another column, so that the threads that read them keep apart too.
    unsigned total = 0;
#pragma unroll
    for (unsigned i = 0; i < warp::size / sizeof(Bits); ++i)
      total += counts_[value][((value + i) * sizeof(Bits) + digit) % warp::size];
    return total;
  }

 private:
  alignas(uint4) unsigned counts_[digit_values][warp::size];
};

}  // namespace strata::block
