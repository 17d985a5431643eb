/// \file
/// The kernels of a search, but for its plain form, which is `for_each_kernel`. Where one takes
/// `are_clustered`, that is the survey's answer, or null if there was no survey.
#pragma once

#include <strata/agent/early_start.cuh>
#include <strata/agent/search_index.cuh>
#include <strata/agent/search_nearby.cuh>
#include <strata/dispatch/build.cuh>
#include <strata/dispatch/dynamic_storage.cuh>
#include <strata/dispatch/occupancy.cuh>
#include <strata/dispatch/search_table.cuh>

namespace strata::dispatch {

/// This warp's number in the grid.
__device__ inline size_t warp_in_grid() {
  return size_t{blockIdx.x} * (blockDim.x / warp::size) + warp::index();
}

/// Shares the batches of `needles` needles, each of `n` a lane, among the warps of the grid.
template <int n, class Offset>
__device__ agent::EvenShare<Offset> share_among_warps(Offset needles) {
  return {(needles - 1) / (n * warp::size) + 1, gridDim.x * (blockDim.x / warp::size)};
}

inline namespace STRATA_BUILD {

/// Gives each needle a warp.
template <class Haystack, class Needles>
__global__ void __launch_bounds__(search_threads)
    search_by_warp_kernel(Haystack haystack, Needles needles) {
  const size_t own = warp_in_grid();
  if (own >= needles.count) return;
  const typename Needles::Needle needle = needles.in[own];
  const auto place = haystack.find_by_warp(needle);
  if (warp::lane() == 0) needles.out[own] = place;
}

/// Asks whether the needles are clustered, in one block.
template <class Haystack, class Needles, class Offset>
__global__ void __launch_bounds__(1024)
    survey_needles_kernel(Haystack haystack, Needles needles, Offset reach, bool* are_clustered) {
  const bool answer = agent::are_clustered(haystack, needles, reach);
  if (threadIdx.x == 0) *are_clustered = answer;
}

/// Builds the index, unless they are.
template <class Haystack, class Key>
__global__ void __launch_bounds__(search_threads)
    build_index_kernel(Haystack haystack, agent::SampledIndex<Key> index,
                       const bool* are_clustered) {
  agent::wait_for_earlier_kernel();
  if (are_clustered == nullptr || !*are_clustered) agent::build_index(haystack, index);
}

/// Searches through it, unless they are.
template <int threads, int n, int blocks_per_sm, class Haystack, class Needles, class Key>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    search_index_kernel(Haystack haystack, agent::SampledIndex<Key> index, Needles needles,
                        const bool* are_clustered) {
  agent::wait_for_earlier_kernel();
  if (are_clustered != nullptr && *are_clustered) return;
  const auto share = share_among_warps<n>(needles.count);
  auto own = share.strided(warp_in_grid());
  if (warp_in_grid() >= static_cast<size_t>(share.blocks()))
    own.tiles = 0;  // It still helps with the tree.
  agent::search_index<n>(haystack, index, needles, own, &dynamic_storage<Key>());
}

/// Searches in a window for each tile of needles, unless a survey found that they are not
/// clustered.
template <class Haystack, class Needles>
__global__ void STRATA_LAUNCH_BOUNDS(search_threads, 8)
    search_nearby_kernel(Haystack haystack, Needles needles, const bool* are_clustered) {
  using Offset = typename Haystack::Place;
  constexpr int n = nearby_needles(sizeof(typename Needles::Needle));
  __shared__ agent::NearbyStorage<typename Haystack::Key, Offset> storage;
  agent::wait_for_earlier_kernel();
  if (are_clustered != nullptr && !*are_clustered) return;

  // The blocks share the needles evenly, in whole rows of a warp.
  const Offset each = ((needles.count - 1) / gridDim.x / warp::size + 1) * warp::size;
  if (size_t{blockIdx.x} * each >= needles.count) return;
  const Offset begin = blockIdx.x * each;
  needles.count = begin + ::min(needles.count - begin, each);
  agent::search_nearby<search_threads, n>(haystack, needles, begin, storage);
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
