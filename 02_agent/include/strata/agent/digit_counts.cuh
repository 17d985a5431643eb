/// \file
/// Before a radix sort's passes, read the keys once, and count the values of all their digits.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/agent/few_values.cuh>
#include <strata/block/digit_histograms.cuh>
#include <strata/block/load.cuh>
#include <strata/block/radix_order.cuh>
#include <strata/block/warp_reduce.cuh>

namespace strata::agent {

/// What the values of keys that have `digits` digits are kept as.
template <int digits>
using ValueBits = std::conditional_t<(digits > 4), unsigned long long, unsigned>;

/// What is known of keys that have `digits` digits. It starts as zeros. Moving the keys changes
/// none of it.
template <int digits>
struct DigitCounts {
  /// The bits that the order may depend on: those in which any key differs from the first, or
  /// fewer.
  unsigned long long differing;
  unsigned long long counts[digits][digit_values];  ///< By digit from the lowest, and by its value.
  AllValues<ValueBits<digits>> values;              ///< As far as they are few.
};

/// The shared memory of `count_digits`.
template <int digits>
struct DigitCountStorage {
  block::DigitHistograms histograms;    ///< This block's counts,
  FewValues<ValueBits<digits>> values;  ///< and values.
};

/// Adds this block's share of the keys to `totals`, by the digits of `bits_of(key)`.
/// If they `may_have_few_values`, it tries to gather those. Blocks take the tiles in turn, and none
/// may get 2^32 keys. The whole block calls it, and has whole warps.
template <TilePolicy policy, Item Key, class Input, class BitsOf, int digits>
__device__ void count_digits(Input keys, size_t n, BitsOf bits_of, bool may_have_few_values,
                             DigitCounts<digits>* totals, DigitCountStorage<digits>& storage) {
  using Layout = block::Layout<policy.threads_per_block, policy.items_per_thread, 16 / sizeof(Key)>;
  const auto first = bits_of(keys[0]);
  using Bits = std::remove_const_t<decltype(first)>;

  // Buckets, and keys of a digit or two, take few passes anyway.
  constexpr bool gathers_values = digits >= 4 && std::is_same_v<BitsOf, RadixOrder<Key>>;
  bool has_few_values = gathers_values && may_have_few_values;
  if (has_few_values) storage.values.clear();
  storage.histograms.clear();

  unsigned long long differing = 0;
  const Tiling<size_t> tiling{n, Layout::tile_items};
  for (size_t i = blockIdx.x; i < tiling.tiles(); i += gridDim.x) {
    const auto [begin, count] = tiling.tile(i);
    const auto count_tile = [&](int held) {
      Array<Key, Layout::items_per_thread> items;
      Array<Bits, Layout::items_per_thread> bits;
      block::load<Layout>(keys + begin, items, held);
#pragma unroll
      for (int j = 0; j < Layout::items_per_thread; ++j) {
        bits[j] = bits_of(items[j]);
        if (!Layout::holds(j, held)) continue;
        differing |= bits[j] ^ first;
        storage.histograms.add(bits[j]);
      }
      if constexpr (gathers_values)
        has_few_values = has_few_values && storage.values.template note<Layout>(bits, first, held);
    };
    // A whole tile needs no guards.
    count == Layout::tile_items ? count_tile(Layout::tile_items) : count_tile(count);
  }

  differing = warp::reduce(differing, [](auto a, auto b) { return a | b; });
  if (warp::lane() == 0 && differing != 0) atomicOr(&totals->differing, differing);
  __syncthreads();  // Every key must have been counted.
  for (unsigned i = threadIdx.x; i < sizeof(Bits) * digit_values; i += policy.threads_per_block) {
    const unsigned digit = i % sizeof(Bits);
    const unsigned value = i / sizeof(Bits);
    const unsigned long long count = storage.histograms.template count<Bits>(digit, value);
    if (count > 0) atomicAdd(&totals->counts[digit][value], count);
  }
  if (has_few_values) storage.values.finish(&totals->values, &totals->differing);
}

}  // namespace strata::agent
