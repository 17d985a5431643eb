/// \file
/// The select agent. A kept item goes to the place whose number is the count of the kept items
/// before it, and that count is an exclusive scan.
#pragma once

#include <strata/agent/grid_scan.cuh>
#include <strata/agent/nowhere.cuh>
#include <strata/agent/single_pass.cuh>
#include <strata/block/run.cuh>
#include <strata/block/votes.cuh>

namespace strata::agent {

/// The shared memory of `agent::select`.
template <Item T, TilePolicy policy, class Offset>
struct SelectStorage {
  /// The tile, with room to shift each of the two outputs by up to a vector.
  block::Stage<T, policy.tile_items() + (2 * block::max_vector_bytes - 1) / sizeof(T) + 1> stage;
  GridScanStorage<Offset, policy.threads_per_block> counts;  ///< For the threads' counts.
};

/// Where the results of a select go.
template <class Kept, class Rejected, class Count>
struct SelectOutputs {
  Kept kept;              ///< The kept items, in their order.
  Rejected rejected;      ///< The others, in their order; or `Nowhere`.
  Count count;            ///< How many were kept.
  bool in_place = false;  ///< Whether `kept` is the input itself.
};

/// Keeps the items for which `keep(item)` is true.
template <class Keep>
struct If {
  static constexpr bool looks_left = false;  ///< It needs no neighbour.

  Keep keep;  ///< It is called once an item.

  /// Whether to keep `item`.
  template <class T>
  __device__ bool operator()(const Partial<T>& /*left*/, const T& item) {
    return keep(item);
  }
};

/// Keeps the first of each stretch of equal items.
template <class Equal>
struct FirstOfEqual {
  static constexpr bool looks_left = true;  ///< It needs each item's left neighbour.

  Equal equal;  ///< It is given neighbours, in their order.

  /// Whether to keep `item`, which follows `left` unless it is the very first.
  template <class T>
  __device__ bool operator()(const Partial<T>& left, const T& item) {
    return !left.exists || !equal(left.value, item);
  }
};

/// Sends the items of `in` that `rule` keeps to one output and the rest to another, in their order.
/// `rule` is an `If` or a `FirstOfEqual`.
///
/// Every thread of a grid that has a block for each tile calls it once; an empty input has one
/// block. The pass has the policy's items a thread, or fewer that still make whole chunks.
template <TilePolicy policy, class Input, class Outputs, class Offset, class Rule, Item T>
__device__ void select(Input in, Outputs out, const SinglePass<Offset>& pass, Rule rule,
                       SelectStorage<T, policy, Offset>& storage) {
  constexpr int threads = policy.threads_per_block;
  constexpr int n = policy.items_per_thread;
  constexpr bool partitions = !std::is_same_v<decltype(out.rejected), Nowhere>;

  // Fetch a tile. Each thread takes a run of it into registers, which frees the stage.
  const Turn turn = fetch_tile<threads, Offset>(in, pass, storage.stage);
  const Tile<Offset> tile = pass.tiling.tile(turn.index);
  const thread::Run run(tile.count, pass.items_per_thread);
  T* const stage = storage.stage.data();
  Array<T, n> items{};
  thread::take<block::vector_run<T*, n>>(stage + run.first, run.count, items);

  // Vote on each item.
  Partial<T> left;
  if (Rule::looks_left && run.count > 0 && tile.begin + run.first > 0) {
    left = {run.first > 0 ? stage[run.first - 1] : static_cast<T>(in[tile.begin - 1]), true};
  }
  thread::Votes<n> votes;
  thread::for_first<n>(run.count, pass.items_per_thread, [&](int i) {
    if (rule(left, items[i])) votes.set(i);
    left = {items[i], true};
  });

  // Learn how many items are kept before this run. In place, this tile will write where earlier
  // tiles read, so their counts must also vouch that they have finished reading.
  const TileStates<Offset> states{pass.states, turn.epoch, out.in_place};
  const auto [before_tile, in_tile] =
      grid_scan(Offset(votes.count()), threads, Plus{}, turn.index, states, storage.counts);
  const Offset kept_before = before_tile.exists ? before_tile.value : 0;
  const int kept = static_cast<int>(in_tile.total.value);
  if (turn.index == gridDim.x - 1 && threadIdx.x == 0) *out.count = kept_before + kept;

  // Pack the kept items on the stage, and behind them the rejected.
  const auto kept_out = out.kept + kept_before;
  const auto rejected_out = out.rejected + (tile.begin - kept_before);
  T* const kept_items = block::place_for(stage, kept_out);
  T* const rejected_items = block::place_for(kept_items + kept, rejected_out);
  const int kept_by_earlier_runs = static_cast<int>(in_tile.inclusive) - votes.count();
  T* next_kept = kept_items + kept_by_earlier_runs;
  T* next_rejected = rejected_items + (run.first - kept_by_earlier_runs);
  thread::for_first<n>(partitions ? run.count : n, pass.items_per_thread, [&](int i) {
    if (votes[i]) {
      *next_kept++ = items[i];
    } else if constexpr (partitions) {
      *next_rejected++ = items[i];
    }
  });
  block::close_stage();

  // For a unique in place, the next tile may have yet to read this one's last item. Later tiles
  // wait for that, but this one does not. It would write there only if no item has been dropped so
  // far, and then all of its items are already where they belong.
  const bool stays =
      Rule::looks_left && out.in_place && kept_before + kept == tile.begin + tile.count;
  if (!stays) block::stage_out<threads>(kept_items, kept, kept_out);
  if constexpr (partitions)
    block::stage_out<threads, threads / 2>(rejected_items, tile.count - kept, rejected_out);
  end_turn(pass.turnstile, gridDim.x, turn);
}

}  // namespace strata::agent
