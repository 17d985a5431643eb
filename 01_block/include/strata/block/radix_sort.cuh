/// \file
/// Sort a tile by the digits of its keys, from the lowest to the highest.
#pragma once

#include <strata/block/load.cuh>
#include <strata/block/radix_rank.cuh>

namespace strata::block {

/// The shared memory of `radix_sort`.
template <Item T, int threads, int n>
struct RadixSortStorage {
  RadixRank<threads> rank;      ///< For ranking,
  Array<T, threads * n> stage;  ///< and for moving the items to their ranks.
  /// For finding the digits that are the same in all items.
  ScanStorage<unsigned long long, threads> differences;
};

namespace detail {

// Of the low 64 bits, those in which any of the tile's items differs from its first.
template <Item T, int threads, int n, class BitsOf>
__device__ unsigned long long differing_bits(const Array<T, n>& items, BitsOf bits_of,
                                             RadixSortStorage<T, threads, n>& storage, int count) {
  if (threadIdx.x == 0) storage.stage[0] = items[0];
  __syncthreads();
  const auto first = bits_of(storage.stage[0]);
  unsigned long long own = 0;
#pragma unroll
  for (int i = 0; i < n; ++i) {
    if (WarpStriped<threads, n>::holds(i, count)) own |= bits_of(items[i]) ^ first;
  }
  return block::scan(own, [](auto a, auto b) { return a | b; }, storage.differences).total.value;
}

}  // namespace detail

/// Sorts the first `count` items of a tile by `bits_of(item)`, an unsigned integer, and keeps equal
/// ones in order. For numbers, `bits_of` is a `RadixOrder`. An item may carry a value beside its
/// key. The items are `WarpStriped`, before and after.
///
/// The whole block calls it. `storage` may be used again after the next `__syncthreads()`.
template <Item T, int threads, int n, class BitsOf>
__device__ void radix_sort(Array<T, n>& items, BitsOf bits_of,
                           RadixSortStorage<T, threads, n>& storage, int count = threads * n) {
  using Bits = std::remove_cvref_t<decltype(bits_of(items[0]))>;
  // `std::is_unsigned` counts the 128-bit integer only under -std=gnu++20.
  static_assert(std::is_unsigned_v<Bits> || std::is_same_v<Bits, __uint128_t>,
                "bits_of must return an unsigned integer, as a RadixOrder does");
  if (count == 0) return;
  const unsigned long long differing = detail::differing_bits(items, bits_of, storage, count);

  // Each pass keeps the order that those before it made among equal digits. So after it, the items
  // are sorted by all their digits so far.
#pragma unroll 1
  for (int shift = 0; shift < 8 * static_cast<int>(sizeof(Bits)); shift += digit_bits) {
    // Only the low 64 bits were compared. For narrower keys that test costs nothing.
    const bool was_compared = sizeof(Bits) <= 8 || shift < 64;
    if (was_compared && digit_of(differing, shift) == 0) continue;
    const auto digit_in = [&](const T& item) { return digit_of(bits_of(item), shift); };
    const auto place = [&](int i, int rank) { storage.stage[rank] = items[i]; };
    radix_rank(items, digit_in, place, storage.rank, count);
    __syncthreads();  // Each thread reads what others wrote.
    load_guarded<WarpStriped<threads, n>>(&storage.stage[0], items, count);
  }
}

}  // namespace strata::block
