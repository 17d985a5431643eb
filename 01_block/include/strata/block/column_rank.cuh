/// \file
/// Rank a large tile by one digit with no votes. The counters are a table with a row for each digit
/// and a *column* for each lane, so the lanes of a warp never meet at a counter, or even in a bank.
/// That takes half the instructions of `RadixRank`, but 32 KiB of shared memory.
#pragma once

#include <strata/block/radix_order.cuh>
#include <strata/block/sum.cuh>

namespace strata::block {

/// Calls `f(i)` with the first index of each quad among `held` items, of which there are up to `n`.
template <int n, class F>
__device__ void for_each_quad(int held, F f) {
#pragma unroll
  for (int i = 0; i < n; i += quad) {
    if (i >= held) break;
    f(i);
  }
}

/// The ranks of the items that have one digit.
struct DigitRanks {
  int first;  ///< The lowest,
  int count;  ///< and how many there are.
};

/// The shared memory of such a ranking, and its steps. The block has at least 256 `threads`, in
/// whole warps. Each holds a run of the tile: first come lane 0's of all warps, then lane 1's, and
/// so on. So a column's items all come before those of the next.
template <int threads>
class ColumnRank {
  static_assert(threads >= digit_values && threads % warp::size == 0,
                "strata: a ranking by columns takes whole warps, and a thread for each digit");

 public:
  /// Which of the tile's runs this thread holds.
  __device__ static int own_run() { return warp::lane() * warps + warp::index(); }

  /// Begins. The whole block calls it, and may count after the next `__syncthreads()`.
  __device__ void clear() {
#pragma unroll
    for (int i = 0; i < digit_values * row_vectors; i += threads) {
      if (i + threadIdx.x < digit_values * row_vectors) vectors()[i + threadIdx.x] = {};
    }
  }

  /// Counts one of this thread's items, and returns the number of its counter.
  __device__ int count(int digit) {
    const int counter = digit * warp::size + warp::lane();
    atomicAdd(&counters_[counter], 1U);
    return counter;
  }

  /// Turns each count into the rank of the first of its items, and tells thread d about digit d.
  /// The whole block calls it, and it is a `__syncthreads()` too.
  __device__ DigitRanks find_first_ranks() {
    __syncthreads();  // Every item must have been counted.

    // A thread takes a row. To keep to their own banks, neighbours begin at different vectors of
    // theirs, and wrap round.
    const bool has_row = threadIdx.x < digit_values;
    uint4* const row = vectors() + threadIdx.x % digit_values * row_vectors;
    const unsigned skipped = threadIdx.x % row_vectors;
    unsigned total = 0;
    unsigned in_skipped = 0;
#pragma unroll
    for (int i = 0; i < row_vectors && has_row; ++i) {
      const uint4 counts = row[(skipped + i) % row_vectors];
      const unsigned sum = counts.x + counts.y + counts.z + counts.w;
      total += sum;
      if (skipped + i >= row_vectors) in_skipped += sum;
    }

    const unsigned first = block::sum_before(total, sums_);
    unsigned rank = first + in_skipped;
#pragma unroll
    for (int i = 0; i < row_vectors && has_row; ++i) {
      if (skipped + i == row_vectors) rank = first;
      const uint4 counts = row[(skipped + i) % row_vectors];
      const unsigned half = rank + counts.x + counts.y;
      row[(skipped + i) % row_vectors] = {rank, rank + counts.x, half, half + counts.z};
      rank = half + counts.z + counts.w;
    }
    __syncthreads();  // Each thread takes ranks that others found.
    return {static_cast<int>(first), static_cast<int>(total)};
  }

  /// Replaces the `counters` of this thread's first `held` items by their ranks. It takes whole
  /// quads. The whole block calls it. It ends with a `__syncthreads()`, after which this memory is
  /// free.
  template <int n>
  __device__ void take_ranks(Array<int, n>& counters, int held) {
    // Nobody else is at the counter, but an atomic need not wait for the one before it, as a load
    // would for a store.
    const auto take_quad = [&](int first) {
#pragma unroll
      for (int i = first; i < first + quad; ++i)
        counters[i] = static_cast<int>(atomicAdd(&counters_[counters[i]], 1U));
    };

    // Within a column the items are in the warps' order, so the warps take turns. All others are
    // waiting, so a whole run goes without guards.
#pragma unroll 1
    for (int turn = 0; turn < warps; ++turn) {
      if (turn == warp::index())
        held == n ? for_each_quad<n>(n, take_quad) : for_each_quad<n>(held, take_quad);
      __syncthreads();  // The next warp goes on from where this one has got.
    }
  }

 private:
  static constexpr int warps = threads / warp::size;
  static constexpr int row_vectors = warp::size / 4;

  __device__ uint4* vectors() { return reinterpret_cast<uint4*>(counters_); }

  alignas(16) unsigned counters_[digit_values * warp::size];  // Counts, and then next ranks.
  SumStorage<threads> sums_;
};

}  // namespace strata::block
