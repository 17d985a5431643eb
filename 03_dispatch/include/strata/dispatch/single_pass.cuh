/// \file
/// Dispatch a single-pass algorithm: choose a policy, make a plan, and carry it out.
#pragma once

#include <strata/agent/single_pass.cuh>
#include <strata/dispatch/call.hpp>
#include <strata/dispatch/compiled.cuh>
#include <strata/dispatch/scan_plan.hpp>
#include <strata/dispatch/scan_policy_check.cuh>

namespace strata::dispatch {

/// What a job needs in order to launch its kernel.
struct Prepared {
  Call& call;                  ///< What launches it.
  const ScanProblem& problem;  ///< What it is to do,
  const ScanPlan& plan;        ///< and how.
  Scratch::Regions scratch;    ///< Its blocks take their turns here,
  agent::TaggedWord* states;   ///< and publish their totals here.

  /// All that, as a scan or select agent takes it.
  template <class Offset>
  agent::SinglePass<Offset> pass() const {
    const agent::Prefetcher prefetcher{static_cast<const char*>(problem.memory.first),
                                       problem.memory.item_bytes,
                                       static_cast<unsigned>(plan.tiles_ahead)};
    return {narrowed<Offset>(plan.tiling),
            plan.items_per_thread,
            scratch.turnstile,
            states,
            prefetcher,
            plan.stagger};
  }
};

/// Takes the scratch of `plan`, and readies its tile states.
inline Prepared prepare(Call& call, const ScanProblem& problem, const ScanPlan& plan) {
  const Scratch::Regions scratch = call.scratch(plan.states.scratch_bytes);
  auto* states = static_cast<agent::TaggedWord*>(scratch.data);
  if (!plan.states.in_turnstile) {
    call.clear(states, plan.states.bytes);
  } else if (scratch.turnstile != nullptr) {
    states = &scratch.turnstile->states[0];
  }
  return {call, problem, plan, scratch, states};
}

inline namespace STRATA_BUILD {

/// Has `job` launch the kernel for `policy`, if `plan` has any block.
template <ScanPolicy policy, Offsets offsets, class Job>
void carry_out(Call& call, const ScanProblem& problem, const ScanPlan& plan, const Job& job) {
  const Prepared prepared = prepare(call, problem, plan);
  if (plan.launch.grid == 0) return;
  with_offset<offsets>(plan.offset_bits,
                       [&]<class Offset> { job.template launch<policy, Offset>(prepared); });
}

/// Enqueues `job`, a `ScanJob`, `SelectJob` or `SegmentedReduceJob`, on `n` items that are read
/// from `memory`. `where` is a `Context` or a `WithPolicy`. Errors give `name`.
template <Offsets offsets = compiled_offsets, class Where, class Job>
void single_pass(Where&& where, const char* name, const Job& job, std::uint64_t n,
                 Footprint memory = {}, std::uint64_t segments = 0) {
  Context& context = where;
  static constexpr ScanTypes types = Job::types;
  const ScanProblem problem{name, types, n, memory, offsets, segments};

  with_architecture(context.gpu(), [&]<int architecture> {
    static constexpr ScanPolicy policy = own_policy_or<Where>(scan_policy(architecture, types));
    if constexpr (check_policy<policy, types.pass, typename Job::Staged>()) {
      Call call(context, name, [&] {
        return describe_scan(context.gpu(), architecture, policy, place_of(where), problem);
      });
      dispatch::carry_out<policy, offsets>(call, problem, plan_scan(context.gpu(), policy, problem),
                                           job);
      call.report();
    }
  });
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
