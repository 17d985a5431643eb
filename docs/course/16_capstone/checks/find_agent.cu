#include <strata/agent/memory_order.cuh>

#include "course/items.cuh"
#include "find_agent.cuh"
#include "matches.cuh"

namespace agent = strata::agent;

__global__ void find_kernel(const int* in, unsigned n, bool is_strided, strata::Found* first) {
  __shared__ strata::block::FindStorage<64> storage;
  const agent::Tiling<unsigned> tiling{n, 256};
  const agent::EvenShare<unsigned> shares(tiling.tiles(), gridDim.x);
  const auto share = is_strided ? shares.strided(blockIdx.x) : shares.contiguous(blockIdx.x);
  agent::find_if<agent::TilePolicy{64, 4}>(in, tiling, share, IsMatch{}, first, storage);
  course::meet();
}

void launch_find(int blocks, const int* in, int n, bool is_strided, strata::Found* first) {
  find_kernel<<<blocks, 64>>>(in, n, is_strided, first);
}

// One thread plays another block, whose match comes in while the rest are looking at `*first`.
__global__ void overtaken_kernel(const int* in, unsigned n, strata::Found* first) {
  __shared__ strata::block::FindStorage<64> storage;
  const agent::Tiling<unsigned> tiling{n, 256};
  if (threadIdx.x == 63) {
    for (int i = 0; i < 2; ++i) agent::load_relaxed(first);  // Lets some of the rest go ahead.
    atomicMin(first, strata::Found{0});
  }
  agent::find_if<agent::TilePolicy{64, 4}>(in, tiling, agent::Share<unsigned>{0, tiling.tiles()},
                                           IsMatch{}, first, storage);
  course::meet();
}

void launch_overtaken(const int* in, int n, strata::Found* first) {
  overtaken_kernel<<<1, 64>>>(in, n, first);
}

// The share is just the tile that has the `match`.
__global__ void far_kernel(std::int64_t match, std::uint64_t n, strata::Found* first) {
  __shared__ strata::block::FindStorage<64> storage;
  const agent::Share<std::uint64_t> share{static_cast<std::uint64_t>(match / 256), 1};
  agent::find_if<agent::TilePolicy{64, 4}>(MatchesFrom{match}, agent::Tiling<std::uint64_t>{n, 256},
                                           share, IsMatch{}, first, storage);
  course::meet();
}

void launch_far(std::int64_t match, std::uint64_t n, strata::Found* first) {
  far_kernel<<<1, 64>>>(match, n, first);
}
