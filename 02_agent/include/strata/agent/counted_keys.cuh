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
  constexpr int n = policy.items_per_thread;
  using Layout = block::Blocked<policy.threads_per_block, n>;

  storage.ends[threadIdx.x] = block::scan(counts[threadIdx.x], Plus{}, storage.scan).inclusive;
  __syncthreads();  // Each thread searches what others wrote.

  for (size_t i = blockIdx.x; i < tiling.tiles(); i += gridDim.x) {
    const auto [begin, count] = tiling.tile(i);
    const size_t first = begin + Layout::index(0);

    // Find the value at this thread's first place, and fill all its places with that. In the few
    // threads where that value ends, do so again from there.
    Array<Key, n> keys;
    for (int done = 0; done < Layout::items_held(count);) {
      const auto has_ended = [&](int value) { return storage.ends[value] <= first + done; };
      const int value = thread::partition_point(0, digit_values - 1, has_ended);
#pragma unroll
      for (int j = 0; j < n; ++j) {
        if (j >= done) keys[j] = order.undo(value);
      }
      done = static_cast<int>(::min(storage.ends[value] - first, 1ULL * n));
    }
    block::store<Layout>(out + begin, keys, count);
  }
}

}  // namespace strata::agent
