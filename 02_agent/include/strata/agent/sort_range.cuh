/// \file
/// Sort a range of a radix sort's output where it lies, in the shared memory of one block.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/agent/record.cuh>
#include <strata/agent/sort_places.cuh>
#include <strata/block/bin_sort.cuh>
#include <strata/block/stage.cuh>

namespace strata::agent {

/// The shared memory of `sort_range`.
template <class Job, TilePolicy policy>
struct RangeStorage {
  static constexpr int threads = policy.threads_per_block;  ///< Whole warps.
  static constexpr int n = policy.items_per_thread;         ///< For each.
  /// Without values, it cannot matter which of two equal keys comes first.
  static constexpr bool has_values = value_bytes<typename Job::Values> > 0;
  /// Larger values wait in the spare array.
  static constexpr bool keeps_values = has_values && !leaves_values<Job>;

  using Bits = typename RadixOrder<typename Job::Key>::Bits;  ///< The integer for a key.
  /// What is sorted.
  using Entry = std::conditional_t<has_values, block::Placed<Bits>, Bits>;

  block::ExtentStorage<Bits, threads> extent;       ///< For finding the keys' range.
  Entry entries[block::bin_sort_room(threads, n)];  ///< The tile.
  union {
    block::BinsFor<threads, n> bins;                ///< For sorting evenly spread keys,
    PlaceSortStorage<threads, threads * n> places;  ///< or any others.
    /// Later, the values in their old order.
    Array<typename Job::Values::Value, keeps_values ? threads * n : 1> values;
  };
};

namespace detail {

// The way for any keys, a digit at a time. It writes them, and leaves their old places in the
// entries.
template <class Job, TilePolicy policy, class Bits>
__device__ void sort_by_digits(const Job& job, Tile<size_t> range, Extent<Bits> extent,
                               RangeStorage<Job, policy>& storage) {
  using Storage = RangeStorage<Job, policy>;
  using Key = typename Job::Key;
  const auto for_each_place = [&](auto f) {
#pragma unroll 4
    for (int i = static_cast<int>(threadIdx.x); i < range.count; i += Storage::threads) f(i);
  };
  Key* const keys = job.keys.out + range.begin;
  Key* const staged = reinterpret_cast<Key*>(storage.entries);
  for_each_place([&](int i) { block::copy_item_async(keys + i, staged + i); });
  block::wait_for_stage();

  const auto bits_at = [&](int place) { return job.order(staged[place]) - extent.least; };
  const unsigned short* const places =
      sort_places(range.count, bits_at, bit_length(extent.greatest - extent.least), storage.places);
  for_each_place([&](int i) { keys[i] = staged[places[i]]; });
  if constexpr (Storage::has_values) {
    __syncthreads();  // The keys must have left.
    for_each_place([&](int i) { storage.entries[i].place = places[i]; });
    __syncthreads();  // The values will overwrite the list.
  }
}

// Sets the values aside, and fetches each to where its key has gone.
template <class Job, TilePolicy policy>
__device__ void move_values(const Job& job, Tile<size_t> range,
                            RangeStorage<Job, policy>& storage) {
  using Storage = RangeStorage<Job, policy>;
  using Value = typename Job::Values::Value;
  Value* const values = job.values.out + range.begin;
  Value* const aside = Storage::keeps_values ? &storage.values[0] : job.values.spare + range.begin;
#pragma unroll(is_bulky<Value> ? 1 : 4)
  for (int i = static_cast<int>(threadIdx.x); i < range.count; i += Storage::threads) {
    if constexpr (Storage::keeps_values) {
      block::copy_item_async(values + i, aside + i);
    } else {
      aside[i] = values[i];
    }
  }
  block::wait_for_stage();
#pragma unroll(is_bulky<Value> ? 1 : 4)
  for (int i = static_cast<int>(threadIdx.x); i < range.count; i += Storage::threads)
    values[i] = aside[storage.entries[i].place];
}

}  // namespace detail

/// Sorts a `range` of the output of `job`, a `SortJob`, of from one item to a tile. The whole block
/// calls it.
template <class Job, TilePolicy policy>
__device__ void sort_range(const Job& job, Tile<size_t> range, RangeStorage<Job, policy>& storage) {
  using Storage = RangeStorage<Job, policy>;
  using Layout = block::Striped<Storage::threads, Storage::n>;
  auto* const keys = job.keys.out + range.begin;

  Array<typename Job::Key, Storage::n> loaded;
  block::load_guarded<Layout>(keys, loaded, range.count);
  __syncthreads();  // The range before must have left.
  storage.bins.clear();

  using Bits = typename Storage::Bits;
  const auto order = job.order;
  Array<Bits, Storage::n> bits{};
  Extent<Bits> extent{~Bits{0}, 0};
#pragma unroll
  for (int i = 0; i < Storage::n; ++i) {
    if (!Layout::holds(i, range.count)) break;
    bits[i] = order(loaded[i]);
    extent = extent.with({bits[i], bits[i]});
  }
  extent = block::extent(extent, storage.extent);
  if (extent.least == extent.greatest) return;

  auto* const sorted = storage.entries;
  if (job.order.can_undo(extent.least, extent.greatest) &&
      block::bin_sort<Storage::threads>(bits, extent, storage.bins, sorted, range.count)) {
#pragma unroll 4
    for (int i = static_cast<int>(threadIdx.x); i < range.count; i += Storage::threads)
      keys[i] = order.undo(block::key_of(sorted[i]));
  } else {
    detail::sort_by_digits(job, range, extent, storage);
  }
  if constexpr (Storage::has_values) detail::move_values(job, range, storage);
}

}  // namespace strata::agent
