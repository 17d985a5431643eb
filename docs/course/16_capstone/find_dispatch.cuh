// Dispatch a find: make a plan, and carry it out.
#pragma once

#include <strata/dispatch/call.hpp>
#include <strata/dispatch/compiled.cuh>
#include <strata/dispatch/occupancy.cuh>

#include "find_agent.cuh"

namespace strata::dispatch {

inline constexpr int find_threads = 256;
inline constexpr int find_items = 4;  // For each thread.
inline constexpr int find_blocks_per_sm = 4;

struct FindPlan {
  int offset_bits;
  agent::Tiling<std::uint64_t> tiling;
  Launch launch;  // A block for each tile, up to `find_blocks_per_sm` for each SM.
};

inline FindPlan plan_find(const Gpu& gpu, const char* name, std::uint64_t n, Offsets offsets) {
  // TODO
  return {};
}

// What `explain` prints: a launch of one thread, and then the search, unless its grid is empty.
inline Plan describe_find(const Gpu& gpu, const char* name, const FindPlan& plan) {
  Plan described{
      gpu, 0, {{name, {__FILE__, __LINE__}, plan.offset_bits, {}}}, {{"start", 1, 1, 0}}};
  if (plan.launch.grid > 0)
    described.launches.push_back({"find", plan.launch.grid, plan.launch.block, 0});
  return described;
}

// Sets `*out` to `n`.
template <class T>
__global__ void start_kernel(T* out, T n) {
  // TODO
}

template <class Input, class Offset, class Test>
__global__ void STRATA_LAUNCH_BOUNDS(find_threads, find_blocks_per_sm)
    find_kernel(Input in, agent::Tiling<Offset> tiling, Test test, Found* out) {
  // TODO
}

// Enqueues the search. `*out` becomes the index of the first match, or `n`. Errors give `name`.
template <class Input, class Test>
void find_if(Context& context, const char* name, Input in, std::uint64_t n, Found* out, Test test) {
  // TODO
}

}  // namespace strata::dispatch
