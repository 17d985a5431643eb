/// \file
/// Sort a few thousand keys by brute force: a key's place is the number of keys that come before
/// it.
///
/// That is n^2 comparisons, but every SM shares in them, and they need one launch and no passes.
#pragma once

#include <strata/agent/last_block.cuh>
#include <strata/agent/sort_arrays.cuh>
#include <strata/block/load.cuh>
#include <strata/block/radix_order.cuh>
#include <strata/block/warp_match.cuh>

namespace strata::agent {

/// The shared memory of `rank_sort`.
template <class Key, int threads>
struct RankSortStorage {
  /// Narrow keys are compared as words.
  using Bits = std::conditional_t<sizeof(Key) == 8, unsigned long long, unsigned>;
  static constexpr int batch = 4 * warp::size;  ///< The keys that a warp holds at a time.

  alignas(16) Bits rivals[threads / warp::size][batch];  ///< By warp.
  unsigned ranks[warp::size];                            ///< Of the block's own keys.
};

namespace detail {

// How many of the `batch` keys at `rivals` pass `precedes(bits, i)`. All lanes read the same ones.
template <int batch, class Bits, class Precedes>
__device__ int count_rivals(const Bits* rivals, int count, Precedes precedes) {
  int before = 0;
#pragma unroll 4
  for (int first = 0; first < batch && first < count; first += 4) {
    Array<Bits, 4> four;
    block::load_run<4>(rivals + first, &four[0]);
#pragma unroll
    for (int i = 0; i < 4; ++i) before += precedes(four[i], first + i) ? 1 : 0;
  }
  return before;
}

// How many keys of this warp's share come before this lane's `key`.
template <class Input, class Key, int threads>
__device__ int count_by_comparing(Input keys, RadixOrder<Key> order, int n, Key key,
                                  RankSortStorage<Key, threads>& storage) {
  using Bits = typename RankSortStorage<Key, threads>::Bits;
  constexpr int batch = RankSortStorage<Key, threads>::batch;
  const int own = static_cast<int>(blockIdx.x) * warp::size + warp::lane();
  Bits* const rivals = storage.rivals[warp::index()];
  int before = 0;
  for (int first = warp::index() * batch; first < n; first += threads / warp::size * batch) {
    __syncwarp();  // The batch before must have been read.
#pragma unroll
    for (int row = 0; row < batch; row += warp::size) {
      const int i = row + warp::lane();
      // Nothing comes after the filling.
      rivals[i] = first + i < n ? order(keys[first + i]) : ~Bits{0};
    }
    __syncwarp();

    // An equal key comes first if it stood first. Only in the batch that has this key does that
    // differ.
    const Bits bits = order(key);
    const auto count = [&](auto precedes) {
      return detail::count_rivals<batch>(rivals, n - first, precedes);
    };
    if (first + batch <= own) {
      before += count([=](Bits rival, int /*i*/) { return rival <= bits; });
    } else if (first > own) {
      before += count([=](Bits rival, int /*i*/) { return rival < bits; });
    } else {
      before +=
          count([=](Bits rival, int i) { return first + i < own ? rival <= bits : rival < bits; });
    }
  }
  return before;
}

// Bytes have so few values that it is quicker to count each, and share out the counts. A counter
// has all the keys of its value in its lower half, and those of earlier blocks in its upper.
template <class Input, class Key, int threads>
__device__ int count_by_value(Input keys, RadixOrder<Key> order, int n, Key key,
                              RankSortStorage<Key, threads>& storage) {
  unsigned* const counters = &storage.rivals[0][0];
  static_assert(threads >= digit_values);
  if (threadIdx.x < digit_values) counters[threadIdx.x] = 0;
  __syncthreads();  // No key may be counted before that.
  const int first = static_cast<int>(blockIdx.x) * warp::size;
  using Layout = block::Striped<threads, 8>;
  for (int done = 0; done < n; done += Layout::tile_items) {
    Array<Key, Layout::items_per_thread> rivals;
    block::load_guarded<Layout>(keys + done, rivals, n - done);
#pragma unroll
    for (int i = 0; i < Layout::items_per_thread; ++i) {
      if (Layout::holds(i, n - done))
        atomicAdd(&counters[order(rivals[i])], done + Layout::index(i) < first ? 0x10001U : 1U);
    }
  }
  __syncthreads();  // Every key must have been counted.

  const int own = order(key);
  int before = 0;
#pragma unroll
  for (int value = warp::index(); value < digit_values; value += threads / warp::size)
    before += value < own ? counters[value] & 0xffff : 0;
  if (warp::index() > 0) return before;
  return before + (counters[own] >> 16) +
         __popc(warp::match<digit_bits>(own) & ((1U << warp::lane()) - 1));
}

template <int threads, class Arrays>
__device__ void copy_back(const Arrays& arrays, int n) {
  if constexpr (!std::is_same_v<Arrays, NoValues>) {
#pragma unroll 2
    for (int i = static_cast<int>(threadIdx.x); i < n; i += threads)
      arrays.out[i] = arrays.spare[i];
  }
}

}  // namespace detail

/// Moves 32 of the `n` keys, fewer than 65,536, to their sorted places, with their values unless
/// those are `NoValues`. Both are `SortArrays`. The grid has a block for every 32 keys, in whole
/// warps.
///
/// In place, other blocks may yet read what this one would overwrite. Then `counter` is as for
/// `is_last_block`, and the items go by way of the spare arrays. Otherwise it is null.
template <int threads, class Keys, class Values, class Key>
__device__ void rank_sort(const Keys& keys, const Values& values, RadixOrder<Key> order, int n,
                          unsigned* counter, RankSortStorage<Key, threads>& storage) {
  const int own = static_cast<int>(blockIdx.x) * warp::size + warp::lane();
  const Key key = keys.in[::min(own, n - 1)];
  if (warp::index() == 0) storage.ranks[warp::lane()] = 0;
  __syncthreads();

  // Every warp has the same 32 keys, a lane each, and counts a share of what comes before them.
  int before = 0;
  if constexpr (sizeof(Key) == 1) {
    before = detail::count_by_value(keys.in, order, n, key, storage);
  } else {
    before = detail::count_by_comparing(keys.in, order, n, key, storage);
  }
  if (before > 0) atomicAdd(&storage.ranks[warp::lane()], static_cast<unsigned>(before));
  __syncthreads();  // Every warp must have added its count.

  const Move move{.from_input = true, .to_output = counter == nullptr};
  if (warp::index() == 0 && own < n) {
    const unsigned rank = storage.ranks[warp::lane()];
    keys.target(move)[rank] = key;
    if constexpr (!std::is_same_v<Values, NoValues>) values.target(move)[rank] = values.in[own];
  }
  if (counter == nullptr) return;

  __syncthreads();  // Thread 0 vouches for the whole block's writes.
  if (!is_last_block(counter)) return;
  detail::copy_back<threads>(keys, n);
  detail::copy_back<threads>(values, n);
}

}  // namespace strata::agent
