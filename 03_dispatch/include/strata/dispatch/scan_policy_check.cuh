/// \file
/// Refuse, when compiling, a scan policy that no GPU could run.
#pragma once

#include <strata/block/array.cuh>
#include <strata/dispatch/occupancy.cuh>
#include <strata/dispatch/scan_shared_bytes.cuh>
#include <strata/error.hpp>

namespace strata::dispatch {

/// What a policy and a plan need to know about a `pass` that stages `T`s.
template <Pass pass, Item T, bool is_striped = false, bool is_computed = false>
inline constexpr ScanTypes scan_types{pass,        sizeof(T),  alignof(T), registers_for<T>,
                                      is_bulky<T>, is_striped, is_computed};

/// Whether `policy` suits a `pass` over `T`s. If not, it fails to compile, naming the field.
template <ScanPolicy policy, Pass pass, Item T>
constexpr bool check_policy() {
  if constexpr (!is_whole_warps(policy.threads_per_block)) {
    static_assert(never<T>,
                  "strata: a ScanPolicy's threads_per_block must be a multiple of 32, up to 1024");
  } else if constexpr (!within(policy.items_per_thread,
                               pass == Pass::segments ? max_segment_items : 1024)) {
    static_assert(never<T>,
                  "strata: a ScanPolicy's items_per_thread must be from 1 to 1024, or to 32 for "
                  "a segmented reduce");
  } else if constexpr (!within(policy.blocks_per_sm, max_blocks_per_sm)) {
    static_assert(never<T>, "strata: a policy's blocks_per_sm must be from 1 to 16");
  } else if constexpr (policy.prefetch_kib < 0 || policy.prefetch_kib > 1 << 20) {
    static_assert(never<T>, "strata: a ScanPolicy's prefetch_kib must be from 0 to 2^20");
  } else if constexpr (scan_shared_bytes(policy, scan_types<pass, T>, 8) > max_shared_bytes) {
    static_assert(never<T>,
                  "strata: with this type the policy needs more than 48 KiB of shared memory; "
                  "lower its threads_per_block or items_per_thread");
  } else {
    return true;
  }
  return false;
}

}  // namespace strata::dispatch
