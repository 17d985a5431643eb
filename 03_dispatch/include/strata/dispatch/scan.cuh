/// \file
/// A scan, as a job that launches its kernel.
#pragma once

#include <strata/dispatch/scan_kernel.cuh>
#include <strata/dispatch/single_pass.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// A scan that accumulates in `T`, for `single_pass`.
template <Item T, class Input, class Output, class Op, class Init>
struct ScanJob {
  /// What the policy and the plan go by.
  static constexpr ScanTypes types = scan_types<Pass::scan, T>;
  using Staged = T;  ///< The accumulator.

  Input in;    ///< The items.
  Output out;  ///< Where the results go.
  Op op;       ///< What combines two values.
  Init init;   ///< A `T` for an exclusive scan, `NoInit` for an inclusive one.

  /// Launches the kernel.
  template <ScanPolicy policy, class Offset>
  void launch(const Prepared& prepared) const {
    constexpr agent::TilePolicy tile{policy.threads_per_block, policy.items_per_thread};
    static_assert(scan_shared_bytes(policy, types, sizeof(Offset)) ==
                  (is_bulky<T> ? sizeof(agent::GridScanStorage<T, tile.threads_per_block>)
                               : sizeof(agent::ScanStorage<T, tile>)));
    const auto kernel = scan_kernel<tile.threads_per_block, tile.items_per_thread,
                                    policy.blocks_per_sm, Offset, ScanJob>;
    prepared.call.launch(prepared.plan.launch, kernel, prepared.pass<Offset>(), *this);
  }
};

/// Makes a `ScanJob`.
template <Item T, class Input, class Output, class Op, class Init>
ScanJob<T, Input, Output, Op, Init> scan_job(Input in, Output out, Op op, Init init) {
  return {in, out, op, init};
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
