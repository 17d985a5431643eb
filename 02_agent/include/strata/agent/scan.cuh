/// \file
/// The scan agent: what one block does with its tile. Each item is read once and written once.
#pragma once

#include <strata/agent/grid_scan.cuh>
#include <strata/agent/single_pass.cuh>
#include <strata/block/run.cuh>

namespace strata::agent {

/// The shared memory of `agent::scan`.
template <Item T, TilePolicy policy>
struct ScanStorage {
  block::Stage<T, policy.tile_items()> stage;           ///< The tile.
  GridScanStorage<T, policy.threads_per_block> totals;  ///< For the threads' totals.
};

/// A scan that is under way in one thread. With an initial value it is exclusive; with `NoInit`,
/// inclusive.
template <Item T, class Init>
class RunningScan {
 public:
  /// Goes on from the total of all the items `before` the next.
  template <class Op>
  __device__ RunningScan(const Init& init, const Partial<T>& before, Op& op) : so_far_(before) {
    if constexpr (is_exclusive) so_far_ = Partial<T>{init, true}.then(before, op);
  }

  /// Takes in the next `item`, and returns its result.
  template <class Op>
  __device__ T next(const T& item, Op& op) {
    const T without = so_far_.value;
    so_far_ = so_far_.then(item, op);
    return is_exclusive ? without : so_far_.value;
  }

 private:
  static constexpr bool is_exclusive = !std::is_same_v<Init, NoInit>;

  Partial<T> so_far_;
};

/// Scans `in` into `out`, which may be the same. `init` is a `T` for an exclusive scan, and
/// `NoInit` for an inclusive one.
///
/// Every thread of a grid that has a block for each tile calls it once. The input is not empty. The
/// pass has the policy's items a thread, or fewer that still make whole chunks.
template <TilePolicy policy, class Input, class Output, class Offset, Item T, BinaryOperator<T> Op,
          class Init>
__device__ void scan(Input in, Output out, const SinglePass<Offset>& pass, Op op, const Init& init,
                     ScanStorage<T, policy>& storage) {
  constexpr int threads = policy.threads_per_block;
  constexpr int chunk = block::vector_run<T*, policy.items_per_thread>;

  // Fetch a tile. Each thread takes a run of it.
  const Turn turn = fetch_tile<threads, T>(in, pass, storage.stage);
  const Tile<Offset> tile = pass.tiling.tile(turn.index);
  const thread::Run run(tile.count, pass.items_per_thread);
  T* const items = storage.stage.data() + run.first;

  // Reduce the run.
  Partial<T> total;
  thread::walk<chunk, const T>(items, run.count,
                               [&](const T& item) { total = total.then(item, op); });

  // Learn the total of all the runs before it, in this tile and the earlier ones.
  const TileStates<T> states{pass.states, turn.epoch};
  const auto [before_tile, in_tile] =
      grid_scan(total.value, run.holders, op, turn.index, states, storage.totals);

  // Go through the run again, starting from that.
  RunningScan<T, Init> running(init, before_tile.then(in_tile.exclusive, op), op);
  thread::walk<chunk>(items, run.count, [&](T& item) { item = running.next(item, op); });

  block::close_stage();
  block::stage_out<threads>(storage.stage.data(), tile.count, out + tile.begin);
  end_turn(pass.turnstile, gridDim.x, turn);
}

}  // namespace strata::agent
