// The words that the descriptions of all algorithms share.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/dispatch/sort_plan.hpp>
#include <strata/dispatch/text.hpp>
#include <strata/plan.hpp>

namespace strata::dispatch {

using Steps = std::vector<Plan::Step>;

using Launches = std::vector<Plan::Launch>;

// Lists a launch whose kernel declares `static_bytes` of shared memory itself.
inline void add_launch(Launches& launches, const char* kernel, Launch shape, int static_bytes = 0) {
  launches.push_back({kernel, shape.grid, shape.block, shape.shared_bytes + static_bytes});
}

// Says so if `gpu` is not the architecture that the caller's file was `compiled` for.
void describe_architecture(Steps& steps, const Gpu& gpu, int compiled);

// The fields that the policies of scan and of radix sort share.
template <class Policy>
void describe_prefetching_policy(Steps& steps, const Policy& policy) {
  steps.push_back({"policy", text(policy.threads_per_block, " threads x ", policy.items_per_thread,
                                  " items, ", policy.blocks_per_sm, " blocks an SM, prefetch ",
                                  policy.prefetch_kib, " KiB")});
}

// Where a call's policy is written.
struct Origin {
  bool is_own;  // The caller's, and not a table's.
  Place place;
  Plan::Step step;  // That, in words.
};

// The caller's `place`, if it has a line; or else that of `row`, in the file `table`.
template <class Row>
Origin origin_of(Place place, const Row& row, const char* table) {
  if (place.line != 0)
    return {true, place, {"", text("the caller's own, given at ", place.file, ':', place.line)}};
  return {false,
          {table, row.line},
          {"", text(table, ':', row.line, ", the row for sm_", row.architecture, " (",
                    row.measured ? "measured" : "not measured", ')')}};
}

// Begins the description of a sort.
Steps describe_sort_input(const Gpu& gpu, const SortProblem& problem);

void describe_offsets(Steps& steps, int bits, Offsets compiled);

void describe_tiles(Steps& steps, const agent::Tiling<std::uint64_t>& tiling, int threads);

}  // namespace strata::dispatch
