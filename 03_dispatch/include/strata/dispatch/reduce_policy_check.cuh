/// \file
/// Refuse, when compiling, a reduce policy that no GPU could run.
#pragma once

#include <strata/agent/reduce.cuh>
#include <strata/dispatch/occupancy.cuh>
#include <strata/dispatch/reduce_table.cuh>
#include <strata/error.hpp>

namespace strata::dispatch {

/// What a policy and a plan need to know about the types of a call.
template <class Loaded, Item T, class Op>
inline constexpr ReduceTypes reduce_types{sizeof(Loaded),   registers_for<Loaded>, sizeof(T),
                                          registers_for<T>, commutes<Op, T>,       alignof(T)};

/// Whether `policy` can reduce `Loaded` items in `T` by `Op`. If not, it fails to compile, naming
/// the field.
template <ReducePolicy policy, class Loaded, Item T, class Op>
constexpr bool check_policy() {
  constexpr agent::TilePolicy small = policy.small_tile;
  constexpr ReduceTypes types = reduce_types<Loaded, T, Op>;

  if constexpr (!within(policy.threads_per_block, 1024)) {
    static_assert(never<T>, "strata: a policy's threads_per_block must be from 1 to 1024");
  } else if constexpr (!within(policy.items_per_thread, 256)) {
    static_assert(never<T>, "strata: a policy's items_per_thread must be from 1 to 256");
  } else if constexpr (!within(policy.blocks_per_sm, max_blocks_per_sm)) {
    static_assert(never<T>, "strata: a policy's blocks_per_sm must be from 1 to 16");
  } else if constexpr (!within(policy.subscription_factor, 1024)) {
    static_assert(never<T>, "strata: a policy's subscription_factor must be from 1 to 1024");
  } else if constexpr (policy.min_tiles_per_share < 1) {
    static_assert(never<T>, "strata: a policy's min_tiles_per_share must be at least 1");
  } else if constexpr ((small.threads_per_block != 0 || small.items_per_thread != 0) &&
                       !(within(small.threads_per_block, 1024) &&
                         within(small.items_per_thread, 256))) {
    static_assert(never<T>,
                  "strata: a policy's small_tile must be {}, or have from 1 to "
                  "1024 threads of 1 to 256 items");
  } else if constexpr (policy.is_staged && !is_whole_warps(policy.threads_per_block)) {
    static_assert(never<T>, "strata: a staged policy's threads_per_block must be a multiple of 32");
  } else if constexpr (reduce_shared_bytes(policy, types) > max_shared_bytes ||
                       reduce_shared_bytes(small.threads_per_block, types) > max_shared_bytes) {
    static_assert(never<T>,
                  "strata: with this accumulator the policy needs more than 48 KiB of "
                  "shared memory; lower its threads_per_block");
  } else {
    static_assert(sizeof(agent::ReduceStorage<T, policy.threads_per_block, Op>) ==
                  reduce_shared_bytes(policy.threads_per_block, types));
    return true;
  }
  return false;
}

}  // namespace strata::dispatch
