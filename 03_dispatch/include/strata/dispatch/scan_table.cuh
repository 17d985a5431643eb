/// \file
/// The tuned numbers of scan, select and segmented reduce, and how they are fitted to a call's
/// types.
#pragma once

#include <strata/block/vector_size.cuh>
#include <strata/dispatch/occupancy.cuh>
#include <strata/dispatch/reduce_table.cuh>
#include <strata/dispatch/scan_policy.cuh>

namespace strata::dispatch {

/// The algorithms that take a `ScanPolicy`. Partition and unique are selects.
enum class Pass { scan, select, segments };

/// What a policy and a plan need to know about what goes on the stage: the accumulator, or the item
/// of a select.
struct ScanTypes {
  Pass pass;         ///< The algorithm.
  int bytes;         ///< The type's size,
  int alignment;     ///< its alignment,
  int registers;     ///< and the registers that it takes.
  bool is_bulky;     ///< Whether it is bulky.
  bool is_striped;   ///< For whole segments only: whether they go striped, not through stages,
  bool is_computed;  ///< and whether the input is no pointer.

  /// Whether tiles go on a stage.
  constexpr bool is_staged() const { return pass != Pass::scan || !is_bulky; }
};

/// A tile's shape in bytes, and the calls that it is for. A stage is filled as bytes, so one row
/// serves items of many sizes.
struct ScanRow {
  int architecture;       ///< This one and newer.
  Pass pass;              ///< The algorithm.
  int max_item_bytes;     ///< Items up to this size.
  int threads_per_block;  ///< As in `ScanPolicy`.
  int bytes_per_thread;   ///< The most that a thread's items may take.
  int blocks_per_sm;      ///< As in `ScanPolicy`.
  int prefetch_kib;       ///< As in `ScanPolicy`.
  bool measured;          ///< Whether it was tuned on a GPU of this architecture.
  int line;               ///< Where it stands in this file.
};

/// A call takes the first row that matches it. `./strata tune scan` prints rows for a new GPU, as
/// do `tune select` and `tune segmented_reduce`.
inline constexpr ScanRow scan_table[] = {
    // clang-format off
    // sm algorithm    bytes threads bytes blocks prefetch measured
    {90, Pass::scan,        1,   256,  112,   7,   8192,  true,  __LINE__},
    {90, Pass::scan,        4,   256,  144,   6,   8192,  true,  __LINE__},
    {90, Pass::scan,        8,   256,  176,   4,   8192,  true,  __LINE__},
    {90, Pass::scan,       16,   128,  336,   5,   6144,  true,  __LINE__},
    {90, Pass::select,      1,   128,  112,   6,  10240,  true,  __LINE__},
    {90, Pass::select,      2,   256,  112,   3,  10240,  true,  __LINE__},
    {90, Pass::select,      4,   256,  144,   4,  10240,  true,  __LINE__},
    {90, Pass::select,      8,   256,  176,   4,  10240,  true,  __LINE__},
    {90, Pass::segments,    4,   256,  112,   4,      0,  true,  __LINE__},
    {90, Pass::segments,    8,   256,  112,   4,      0,  true,  __LINE__},

    // Not measured. An SM of sm_75 has 64 KiB of shared memory, and newer ones at least 100.
    {90, Pass::scan,     1024,   128,  336,   5,   6144,  false, __LINE__},
    {90, Pass::select,   1024,   256,  144,   4,   8192,  false, __LINE__},
    {90, Pass::segments,   16,   128,  176,   7,      0,  false, __LINE__},
    {80, Pass::scan,     1024,   128,  176,   4,      0,  false, __LINE__},
    {80, Pass::select,      2,   256,   48,   4,      0,  false, __LINE__},
    {80, Pass::select,   1024,   128,  176,   4,      0,  false, __LINE__},
    {80, Pass::segments, 1024,   128,  176,   6,      0,  false, __LINE__},
    {75, Pass::scan,     1024,   128,  144,   3,      0,  false, __LINE__},
    {75, Pass::select,      2,   256,   48,   4,      0,  false, __LINE__},
    {75, Pass::select,   1024,   128,  112,   4,      0,  false, __LINE__},
    {75, Pass::segments, 1024,   128,  112,   4,      0,  false, __LINE__},
    // clang-format on
};

/// The row for `types` on `architecture`, which is at least 75.
constexpr const ScanRow& scan_row(int architecture, ScanTypes types) {
  const ScanRow* row = scan_table;
  while (row->architecture > architecture || row->pass != types.pass ||
         row->max_item_bytes < types.bytes) {
    ++row;
  }
  return *row;
}

/// The most items that a thread of a segmented reduce takes: one for each bit of a word.
inline constexpr int max_segment_items = 32;

/// The policy that `row` gives for `types`.
constexpr ScanPolicy fitted(const ScanRow& row, ScanTypes types) {
  ScanPolicy policy{row.threads_per_block, 1, row.blocks_per_sm, row.prefetch_kib};

  // Wide values need more of the SM's 65,536 registers, so fewer threads fit.
  const int threads_per_sm = types.registers <= 2    ? 2048
                             : types.registers <= 8  ? 1024
                             : types.registers <= 16 ? 512
                                                     : 256;
  while (policy.threads_per_block * policy.blocks_per_sm > threads_per_sm) --policy.blocks_per_sm;

  // Bulky items take long runs, since every shuffle of one is hundreds of instructions.
  if (!types.is_staged()) return {64, 8, policy.blocks_per_sm, 0};

  // Where one item is more than a thread's part, there are fewer threads.
  int bytes_per_thread = row.bytes_per_thread;
  for (; bytes_per_thread < types.bytes && policy.threads_per_block > 32; bytes_per_thread *= 2) {
    policy.threads_per_block /= 2;
  }
  int items = bytes_per_thread > types.bytes ? bytes_per_thread / types.bytes : 1;
  if (types.pass == Pass::segments && items > max_segment_items) items = max_segment_items;

  // A run is an odd number of chunks, and a chunk is whole vectors, if those fit a few registers.
  int chunk = block::max_vector_bytes / block::vector_bytes(types.bytes);
  while (chunk > 1 && (chunk > items || chunk * types.bytes > 64)) chunk /= 2;
  items = ((items / chunk - 1) | 1) * chunk;

  // A tile's state takes two bytes for each of an item's. With 256 items it is under 1% of the
  // tile.
  while (types.pass == Pass::scan && policy.threads_per_block * items < 256) ++items;
  policy.items_per_thread = items;
  return policy;
}

/// The policy for `types` on `architecture`.
constexpr ScanPolicy scan_policy(int architecture, ScanTypes types) {
  return fitted(scan_row(architecture, types), types);
}

/// The blocks that take segments whole. If the order is free they are like a reduce's, and a thread
/// loads 64 bytes at a time. Otherwise they have stages, like a scan's.
constexpr ScanPolicy whole_segments_policy(ScanTypes types) {
  if (!types.is_striped) {
    // A warp reduce of many fields is slow, so those get fewer warps, with longer runs.
    const int threads = types.registers < 4 ? 256 : 128;
    types.pass = Pass::scan;
    return fitted(ScanRow{75, Pass::scan, 0, threads, (44 << 10) / threads, 4, 0, false, 0}, types);
  }
  const int items = types.bytes <= 4 ? 16 : types.bytes <= 64 ? 64 / types.bytes : 1;
  // Six blocks leave room for 16 words and their guards, which with eight would spill. Narrower,
  // wider and computed items gain more from the other two.
  const bool are_words = types.registers == 3 || (types.bytes == 4 && !types.is_computed);
  const int blocks = types.registers > 3 ? 4 : are_words ? 6 : 8;
  const ReducePolicy policy =
      fitted(ReducePolicy{256, items, blocks},
             {types.bytes, types.registers, types.bytes, types.registers, true});
  return {policy.threads_per_block, policy.items_per_thread, policy.blocks_per_sm};
}

}  // namespace strata::dispatch
