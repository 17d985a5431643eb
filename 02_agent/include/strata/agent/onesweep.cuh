/// \file
/// One pass of a radix sort, in one sweep over memory: a block sorts a tile by one digit, learns by
/// look-back where each value of the digit goes, and writes its runs there. The idea is Adinets and
/// Merrill's Onesweep.
#pragma once

#include <strata/agent/digit_look_back.cuh>
#include <strata/agent/even_share.cuh>
#include <strata/agent/sort_stage.cuh>
#include <strata/agent/sweep_schedule.cuh>
#include <strata/block/stage.cuh>

namespace strata::agent {

/// Where a pass stands.
template <class Offset>
struct SweepPass {
  Tiling<Offset> tiling;             ///< Its tiles, of a multiple of 16 items.
  unsigned tiles_ahead;              ///< How far ahead it prefetches; 0 for not at all.
  Sweep sweep;                       ///< What it does.
  const unsigned long long* counts;  ///< How many keys have each value of its digit.
  DigitStates states;                ///< Where they look back.
};

/// The shared memory of `onesweep`. The stages are last, so a launch with short tiles may leave out
/// their end.
template <Item Key, class Values, TilePolicy policy, class Offset>
struct OnesweepStorage {
  /// The most items of a tile; at most 65,536.
  static constexpr int capacity = policy.tile_items();
  /// Values that are too large for a stage go straight from memory to memory.
  static constexpr int value_room = is_staged<Values> ? value_bytes<Values> : 0;

  /// The stage for the keys,
  __device__ auto& keys() { return *reinterpret_cast<block::Stage<Key, capacity>*>(stages); }
  /// and after `tile_items` of those, for the values.
  __device__ auto& values(int tile_items) {
    return *reinterpret_cast<block::Stage<typename Values::Value, capacity>*>(
        stages + tile_items * sizeof(Key));
  }

  unsigned tile;  ///< For handing round which one this block has.
  /// By digit: from an item's rank in the tile to its place in the output.
  Offset offsets[digit_values];
  StageSortStorage<policy> order;  ///< The tile's sorted order.
  /// Both stages.
  alignas(block::max_vector_bytes) unsigned char stages[capacity * (sizeof(Key) + value_room)];
};

namespace detail {

// Has L2 fetch the part of an array that `tile` will read.
template <class Arrays, class Offset>
__device__ void prefetch_tile(const Arrays& arrays, const SweepPass<Offset>& pass, unsigned tile) {
  if (threadIdx.x != 0 || size_t{tile} * pass.tiling.tile_items >= pass.tiling.items) return;
  const Tile<Offset> part = pass.tiling.tile(tile);
  arrays.with_source(pass.sweep.move, [&]<class Input>(Input in) {
    if constexpr (std::is_pointer_v<Input>)
      block::prefetch(in + part.begin, part.count * sizeof(*in));
  });
}

// Where the first tile's keys with this thread's digit go: after all the keys that have a smaller
// one.
__device__ inline unsigned long long first_place(const unsigned long long* counts) {
  unsigned long long earlier_warps = 0;
  for (int i = 0; i < warp::index(); ++i) earlier_warps += counts[i * warp::size + warp::lane()];
  const unsigned long long own = counts[threadIdx.x];
  return warp::scan(earlier_warps, Plus{}).total.value + warp::inclusive_scan(own, Plus{}) - own;
}

// Starts to put a `part` of an array on its `stage`.
template <int threads, class Arrays, class Offset, class Stage>
__device__ void stage_part(const Arrays& arrays, Move move, Tile<Offset> part, Stage& stage) {
  arrays.with_source(
      move, [&](auto in) { block::stage_in<threads>(in + part.begin, part.count, stage); });
}

}  // namespace detail

/// Moves one `tile` of `keys`, and of `values` unless they are `NoValues`, to where a stable sort
/// by one digit of `bits_of(key)` puts them. Both are `SortArrays`. Every earlier tile must belong
/// to a block that has started, so that the look-back ends.
///
/// The whole block calls it, and has at least 256 threads in whole warps. `storage` may be used
/// again after the next `__syncthreads()`.
template <TilePolicy policy, class Keys, class Values, class BitsOf, class Key, class Offset>
__device__ void onesweep(const Keys& keys, const Values& values, BitsOf bits_of,
                         const SweepPass<Offset>& pass, unsigned tile,
                         OnesweepStorage<Key, Values, policy, Offset>& storage) {
  constexpr int threads = policy.threads_per_block;
  const int thread = static_cast<int>(threadIdx.x);
  const auto digit_in = [&](const Key& key) { return digit_of(bits_of(key), pass.sweep.shift); };

  const Tile<Offset> part = pass.tiling.tile(tile);
  const Move move = pass.sweep.move;
  Key* const staged = storage.keys().data();
  detail::stage_part<threads>(keys, move, part, storage.keys());
  if (thread < (quad - part.count % quad) % quad) staged[part.count + thread] = blank<Key>();
  if (pass.tiles_ahead > 0) detail::prefetch_tile(keys, pass, tile + pass.tiles_ahead);
  storage.order.ranking.clear();
  block::wait_for_stage();
  if constexpr (is_staged<Values>)
    detail::stage_part<threads>(values, move, part, storage.values(pass.tiling.tile_items));

  // Sort the tile, and tell later tiles its counts at once: by the time that they have sorted
  // theirs, those are long there. Thread d speaks for digit d.
  const bool has_digit = thread < digit_values;
  int own_count = 0;
  const auto publish = [&](block::DigitRanks own) {
    if (!has_digit) return;
    own_count = own.count;
    storage.offsets[thread] = own.first;  // The ranking needs every register.
    if (tile > 0) pass.states.publish_own(tile, thread, own.count);
  };
  sort_stage<policy>(staged, part.count, digit_in, publish, storage.order);

  if (has_digit) {
    const unsigned long long place =
        tile > 0 ? pass.states.look_back(tile, thread) : detail::first_place(pass.counts);
    pass.states.publish_end(tile, thread, place + own_count);
    storage.offsets[thread] = static_cast<Offset>(place) - storage.offsets[thread];
  }
  block::wait_for_stage();  // For the values, and since each thread reads what others wrote.

  // Neighbours in rank are mostly neighbours in the output, so the writes coalesce. Each warp keeps
  // to a stretch of the ranks, and so to few pages at a time, which takes 4% off a sort.
  const int stretch = ((part.count - 1) / threads + 1) * warp::size;
  const int end = ::min((warp::index() + 1) * stretch, part.count);
#pragma unroll 4
  for (int rank = warp::index() * stretch + warp::lane(); rank < end; rank += warp::size) {
    const int source = storage.order.sources[rank];
    const Key key = staged[source];
    const Offset place = storage.offsets[digit_in(key)] + rank;
    keys.target(move)[place] = key;
    if constexpr (is_staged<Values>) {
      values.target(move)[place] = storage.values(pass.tiling.tile_items).items[source];
    } else if constexpr (!std::is_same_v<Values, NoValues>) {
      values.with_source(move,
                         [&](auto in) { values.target(move)[place] = in[part.begin + source]; });
    }
  }
}

}  // namespace strata::agent
