/// \file
/// The tuned numbers of reduce, and how they are fitted to a call's types.
#pragma once

#include <strata/block/array.cuh>
#include <strata/block/vector_size.cuh>
#include <strata/dispatch/occupancy.cuh>
#include <strata/dispatch/reduce_policy.cuh>

namespace strata::dispatch {

/// What a policy and a plan need to know about a call's types.
struct ReduceTypes {
  int item_bytes;           ///< The size of an item as it is loaded,
  int item_registers;       ///< and the registers that it takes.
  int total_bytes;          ///< The size of the accumulator,
  int total_registers;      ///< and the registers that it takes.
  bool commutes;            ///< Whether the items may be reordered.
  int total_alignment = 1;  ///< The accumulator's. It matters only if it is more than a vector's.
};

/// A policy, and the calls that it is for.
struct ReduceRow {
  int architecture;     ///< This one and newer.
  bool commutes;        ///< Whether the items may be reordered.
  int max_item_bytes;   ///< Items up to this size.
  ReducePolicy policy;  ///< What to use for them.
  bool measured;        ///< Whether it was tuned on a GPU of this architecture.
  int line;             ///< Where it stands in this file.
};

/// A call takes the first row that matches it. `./strata tune reduce` prints rows for a new GPU.
inline constexpr ReduceRow reduce_table[] = {
    // clang-format off
    // sm commutes bytes  threads items blocks factor tiles   measured
    {90, true,     1,  { 256,   32,     8,     4,    12},   true,  __LINE__},
    {90, true,     2,  { 256,   32,     8,     4,    12},   true,  __LINE__},
    {90, true,     4,  { 256,   16,     8,     4,    12},   true,  __LINE__},
    {90, true,     8,  { 256,    8,     8,     2,    12},   true,  __LINE__},
    {90, true,    16,  { 256,    4,     4,     1,    12},   true,  __LINE__},
    {90, false,    1,  { 256,   32,     8,     4,    12},   true,  __LINE__},
    {90, false,    2,  { 256,   16,     8,     4,    12},   true,  __LINE__},
    {90, false,    4,  { 256,    8,     8,     4,    12},   true,  __LINE__},
    {90, false,    8,  { 256,    8,     8,     2,    12},   true,  __LINE__},
    {90, false,   16,  { 256,    4,     4,     1,    12},   true,  __LINE__},

    // Not measured. These have 32 to 64 bytes a thread in flight, in blocks small enough that whole
    // ones fill an SM of 2048 threads (sm_80), 1536 (sm_86, sm_89) or 1024 (sm_75).
    {80, true,     1,  { 256,   32,     8,     4,    12},   false, __LINE__},
    {80, true,     2,  { 256,   32,     8,     4,    12},   false, __LINE__},
    {80, true,     4,  { 256,   16,     8,     4,    12},   false, __LINE__},
    {80, true,     8,  { 256,    8,     8,     4,    12},   false, __LINE__},
    {80, true,    16,  { 256,    4,     4,     1,    12},   false, __LINE__},
    {80, false,    1,  { 256,   32,     8,     4,    12},   false, __LINE__},
    {80, false,    2,  { 256,   16,     8,     4,    12},   false, __LINE__},
    {80, false,    4,  { 256,    8,     8,     4,    12},   false, __LINE__},
    {80, false,    8,  { 256,    8,     8,     4,    12},   false, __LINE__},
    {80, false,   16,  { 256,    4,     4,     1,    12},   false, __LINE__},
    {75, true,     1,  { 256,   32,     4,     4,    12},   false, __LINE__},
    {75, true,     2,  { 256,   32,     4,     4,    12},   false, __LINE__},
    {75, true,     4,  { 256,   16,     4,     4,    12},   false, __LINE__},
    {75, true,     8,  { 256,    8,     4,     4,    12},   false, __LINE__},
    {75, true,    16,  { 256,    4,     4,     1,    12},   false, __LINE__},
    {75, false,    1,  { 256,   32,     4,     4,    12},   false, __LINE__},
    {75, false,    2,  { 256,   16,     4,     4,    12},   false, __LINE__},
    {75, false,    4,  { 256,    8,     4,     4,    12},   false, __LINE__},
    {75, false,    8,  { 256,    8,     4,     4,    12},   false, __LINE__},
    {75, false,   16,  { 256,    4,     4,     1,    12},   false, __LINE__},

    // Not measured. A wide item is enough to load by itself; but see `fitted`.
    {75, true,    32,  { 256,    2,     4,     1,    12},   false, __LINE__},
    {75, true,  1024,  { 256,    1,     4,     1,    12},   false, __LINE__},
    {75, false, 1024,  { 256,    1,     4,     1,    12},   false, __LINE__},
    // clang-format on
};

/// The row for `types` on `architecture`, which is at least 75.
constexpr const ReduceRow& reduce_row(int architecture, ReduceTypes types) {
  const ReduceRow* row = reduce_table;
  while (row->architecture > architecture || row->commutes != types.commutes ||
         row->max_item_bytes < types.item_bytes) {
    ++row;
  }
  return *row;
}

/// The size of `block::ReduceStorage`, for those who have only the sizes of the types.
constexpr int warp_totals_bytes(int threads, int total_bytes) {
  return (threads + 31) / 32 * total_bytes;
}

/// The same for `agent::ReduceStorage`.
constexpr int reduce_shared_bytes(int threads, ReduceTypes types) {
  const int warp_totals = warp_totals_bytes(threads, types.total_bytes);
  if (types.commutes) return warp_totals;
  return 2 * threads * block::slot_bytes(types.total_bytes, types.total_alignment) +
         padded(warp_totals, block::covering_vector_bytes(types.total_bytes));
}

/// The same for the kernel that takes `policy`'s tiles.
constexpr int reduce_shared_bytes(const ReducePolicy& policy, ReduceTypes types) {
  if (!policy.is_staged) return reduce_shared_bytes(policy.threads_per_block, types);
  const int stages = policy.threads_per_block * policy.items_per_thread * types.item_bytes;
  const int warp_totals = warp_totals_bytes(policy.threads_per_block, types.total_bytes);
  return padded(stages + warp_totals, block::bank_row_bytes);
}

/// `policy` for items of many fields that keep their order. Each thread loads consecutive ones,
/// which is quick only if they make whole vectors, and slow if they make whole cache lines.
constexpr ReducePolicy fitted_to_runs(ReducePolicy policy, ReduceTypes types) {
  const int bytes = types.item_bytes;
  policy.items_per_thread = bytes > 32 && bytes % 32 == 0   ? 1
                            : bytes >= 32 && bytes % 8 == 0 ? 2
                                                            : 4;
  policy.threads_per_block = bytes > 64 || types.total_bytes > 64 ? 128 : 256;

  // A thread holds its run, three totals, and a few addresses.
  const int registers = policy.items_per_thread * bytes / 4 + 3 * types.total_registers + 16;
  const int blocks = 65536 / policy.threads_per_block / registers;
  policy.blocks_per_sm = blocks < 1 ? 1 : blocks < 4 ? blocks : 4;
  return policy;
}

/// Whether such items are better off on stages. All of an item goes there, which is no waste if the
/// accumulator is as wide. Short items and narrow fields gain too little, and items of a whole row
/// would all start in one bank.
constexpr bool suits_stages(ReduceTypes types) {
  const int bytes = types.item_bytes;
  const bool are_words = types.item_registers * 4 == bytes;
  return bytes == types.total_bytes && are_words && 24 <= bytes && bytes < block::bank_row_bytes;
}

/// `policy` for those. 384 bytes a thread make the 48 KiB that a block may declare. A run is an odd
/// number of items, which spreads the lanes over the banks.
constexpr ReducePolicy fitted_to_stages(ReducePolicy policy, ReduceTypes types) {
  policy.is_staged = true;
  policy.threads_per_block = 128;
  policy.items_per_thread = (384 / types.total_bytes - 1) | 1;
  policy.blocks_per_sm = types.total_registers <= 16 ? 4 : 2;
  return policy;
}

/// `policy` for any other values, the widest of which take `widest` registers. A thread holds
/// several at once, and an SM has 65,536. So with wide ones fewer threads fit, and each loads more.
constexpr ReducePolicy fitted_to_registers(ReducePolicy policy, ReduceTypes types, int widest) {
  const int threads_per_sm = widest <= 3 ? 2048 : widest <= 16 ? 1024 : 256;
  while (policy.threads_per_block * policy.blocks_per_sm > threads_per_sm) {
    policy.threads_per_block /= 2;
    if (policy.items_per_thread * types.item_bytes <= 32) policy.items_per_thread *= 2;
    // More blocks may now fit than were planned for, which could leave a second wave half empty.
    policy.subscription_factor = 1;
  }
  return policy;
}

/// `policy`, cut down where `types` need more room than the numbers that it was tuned on.
constexpr ReducePolicy fitted(ReducePolicy policy, ReduceTypes types) {
  const int widest =
      types.total_registers > types.item_registers ? types.total_registers : types.item_registers;
  const bool has_many_fields = types.item_bytes > 16 || types.item_registers > 8;
  const bool is_bulky =
      types.item_bytes > max_unrolled_bytes || types.total_bytes > max_unrolled_bytes;
  if (types.commutes || !has_many_fields || is_bulky) {
    policy = fitted_to_registers(policy, types, widest);
  } else if (suits_stages(types)) {
    policy = fitted_to_stages(policy, types);
  } else {
    policy = fitted_to_runs(policy, types);
  }

  while (reduce_shared_bytes(policy, types) > max_shared_bytes) policy.threads_per_block /= 2;

  // Each item unrolls one more copy of the operator, whose size grows with the accumulator's.
  while (policy.items_per_thread > 1 && policy.items_per_thread * types.total_bytes > 1024) {
    policy.items_per_thread /= 2;
  }

  // A small input is done soonest by a few warps that load all of it at once.
  // A thread takes 16 to 64 registers of items; the widest types get no small tile.
  if (widest <= 2) {
    policy.small_tile = {256, (types.item_bytes <= 2 ? 32 : 16) / widest};
  } else if (widest <= 16) {
    policy.small_tile = {256, widest == 3 ? 12 : widest <= 8 ? 8 : 4};
  }
  return policy;
}

/// The policy for `types` on `architecture`.
constexpr ReducePolicy reduce_policy(int architecture, ReduceTypes types) {
  return fitted(reduce_row(architecture, types).policy, types);
}

}  // namespace strata::dispatch
