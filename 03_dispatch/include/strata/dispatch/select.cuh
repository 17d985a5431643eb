/// \file
/// The kernel of select, partition and unique, and the job that launches it.
#pragma once

#include <strata/agent/select.cuh>
#include <strata/dispatch/single_pass.cuh>

namespace strata::dispatch {
inline namespace STRATA_BUILD {

/// Does a `SelectJob`, a block for each tile.
template <int threads, int items_per_thread, int blocks_per_sm, class Offset, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    select_kernel(agent::SinglePass<Offset> pass, Job job) {
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  __shared__ block::RowAligned<agent::SelectStorage<typename Job::Staged, policy, Offset>> storage;
  agent::select<policy>(job.in, job.out, pass, job.rule, storage);
}

/// A select from items of type `T`, for `single_pass`.
template <Item T, class Input, class Outputs, class Rule>
struct SelectJob {
  /// What the policy and the plan go by.
  static constexpr ScanTypes types = scan_types<Pass::select, T>;
  using Staged = T;  ///< The item.

  Input in;     ///< The items.
  Outputs out;  ///< An `agent::SelectOutputs`.
  Rule rule;    ///< An `agent::If` or an `agent::FirstOfEqual`.

  /// Launches the kernel.
  template <ScanPolicy policy, class Offset>
  void launch(const Prepared& prepared) const {
    constexpr agent::TilePolicy tile{policy.threads_per_block, policy.items_per_thread};
    static_assert(scan_shared_bytes(policy, types, sizeof(Offset)) ==
                  sizeof(agent::SelectStorage<T, tile, Offset>));
    const auto kernel = select_kernel<tile.threads_per_block, tile.items_per_thread,
                                      policy.blocks_per_sm, Offset, SelectJob>;
    prepared.call.launch(prepared.plan.launch, kernel, prepared.pass<Offset>(), *this);
  }
};

/// Makes a `SelectJob`.
template <Item T, class Input, class Outputs, class Rule>
SelectJob<T, Input, Outputs, Rule> select_job(Input in, Outputs out, Rule rule) {
  return {in, out, rule};
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
