/// \file
/// Keys of one digit that carry no values need not be moved. Once they are counted, the sorted
/// output is each value as often as it occurs.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/block/radix_order.cuh>
#include <strata/block/scan.cuh>
#include <strata/block/store.cuh>
#include <strata/block/thread_search.cuh>

namespace strata::agent {

/// The shared memory of `write_counted_keys`.
struct CountedStorage {
  block::ScanStorage<unsigned long long, digit_values> scan;  ///< For finding
  unsigned long long ends[digit_values];  ///< where each value's keys end in the output.
};

/// Writes this block's share of the sorted keys to `out`, given the `counts` of their one digit.
/// Blocks take the tiles in turn. The whole block calls it, and has a thread for each value.
template <TilePolicy policy, RadixKey Key>
__device__ void write_counted_keys(const unsigned long long* counts, RadixOrder<Key> order,
                                   Tiling<size_t> tiling, Key* out, CountedStorage& storage) {
  static_assert(sizeof(Key) == 1 && policy.threads_per_block == digit_values);
  using Layout = block::Blocked<policy.threads_per_block, policy.items_per_thread>;

  storage.ends[threadIdx.x] = block::scan(counts[threadIdx.x], Plus{}, storage.scan).inclusive;
  __syncthreads();  // Each thread searches what others wrote.

  // A thread's places only rise, and nearly all have the digit of the one before.
  int digit = 0;
  size_t end = storage.ends[0];
  const auto key_at = [&](size_t place) {
    if (place >= end) {
      digit = thread::partition_point(digit, digit_values - 1,
                                      [&](int d) { return storage.ends[d] <= place; });
      end = storage.ends[digit];
    }
    return order.undo(digit);
  };

  for (size_t i = blockIdx.x; i < tiling.tiles(); i += gridDim.x) {
    const auto [begin, count] = tiling.tile(i);
    if (!Layout::holds(0, count)) continue;
    Array<Key, Layout::items_per_thread> keys;
#pragma unroll
    for (int j = 0; j < Layout::items_per_thread; ++j) keys[j] = key_at(begin + Layout::index(j));
    block::store<Layout>(out + begin, keys, count);
  }
}

}  // namespace strata::agent
