/// \file
/// The kernels of a radix sort, in the order of their launches. Each `Job` is an `agent::SortJob`.
#pragma once

#include <strata/agent/counted_keys.cuh>
#include <strata/agent/early_start.cuh>
#include <strata/agent/finish.cuh>
#include <strata/agent/mend.cuh>
#include <strata/agent/onesweep.cuh>
#include <strata/agent/rank_sort.cuh>
#include <strata/dispatch/build.cuh>
#include <strata/dispatch/dynamic_storage.cuh>
#include <strata/dispatch/occupancy.cuh>
#include <strata/dispatch/radix_sort_table.cuh>

namespace strata::dispatch {

/// What the launches of a sort tell each other.
template <class Key>
struct SortControl {
  agent::Findings findings[max_samples];  ///< For the survey,
  agent::Route<Key> route;                ///< which chooses this,
  bool may_have_few_values;               ///< and guesses this.
  /// From the count. This and all after it starts as zeros.
  alignas(1024) agent::DigitCounts<sizeof(Key)> totals;
  agent::Phase passes[sizeof(Key) + 1];        ///< How far each has got.
  agent::Overflow overflow;                    ///< From the search for the buckets.
  agent::Phase mends[agent::max_mend_passes];  ///< How far each has got.

  /// Calls `f(bits_of)` with what the passes go by.
  template <class F>
  __device__ void follow_route(RadixOrder<Key> order, F f) const {
    if constexpr (agent::has_buckets(sizeof(Key))) {
      if (route.bucket_digits > 0) return f(route.buckets);
    }
    f(order);
  }
};

inline namespace STRATA_BUILD {

/// Does all of a small job, a block for every 32 keys.
template <int threads, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, 2)
    rank_sort_kernel(Job job, int n, unsigned* counter) {
  __shared__ agent::RankSortStorage<typename Job::Key, threads> storage;
  agent::rank_sort(job.keys, job.values, job.order, n, counter, storage);
}

/// The first blocks choose the route, if there is a choice, while the others clear the first
/// `bytes` of the scratch. One of those also looks for few values.
template <class Input, class Key>
__global__ void STRATA_LAUNCH_BOUNDS(agent::sample_size, 2)
    survey_kernel(Input keys, RadixOrder<Key> order, agent::SurveyPlan plan,
                  SortControl<Key>* control, size_t bytes) {
  const int block = static_cast<int>(blockIdx.x);
  if (block >= plan.samples) {
    const size_t thread = (blockIdx.x - plan.samples) * blockDim.x + threadIdx.x;
    const size_t threads = (gridDim.x - plan.samples) * blockDim.x;
    for (size_t i = sort_route_bytes / sizeof(uint4) + thread; i < bytes / sizeof(uint4);
         i += threads)
      reinterpret_cast<uint4*>(control)[i] = {};
  }
  if constexpr (agent::has_buckets(sizeof(Key))) {
    __shared__ agent::SurveyStorage<Key> storage;
    if (block < plan.samples) agent::survey(keys, order, plan, &control->route, storage);
    if (block != plan.samples) return;
    const bool has_few = agent::shows_few_values(keys, order, plan.items, storage);
    if (threadIdx.x > 0) return;
    control->may_have_few_values = has_few;
    if (plan.samples == 0) control->route.bucket_digits = 0;
  }
}

/// Counts the digits that the passes will go by.
template <int threads, int items_per_thread, class Input, class Key>
__global__ void STRATA_LAUNCH_BOUNDS(threads, 2)
    count_digits_kernel(Input keys, size_t n, RadixOrder<Key> order, SortControl<Key>* control) {
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  __shared__ agent::DigitCountStorage<sizeof(Key)> shared;
  auto& storage = shared;  // GCC calls a `__shared__` unused if only a generic lambda names it.
  agent::wait_for_earlier_kernel();
  const bool has_few = agent::has_buckets(sizeof(Key)) && control->may_have_few_values;
  control->follow_route(order, [&](auto bits_of) {
    agent::count_digits<policy, Key>(keys, n, bits_of, has_few, &control->totals, storage);
  });
}

/// Writes keys that are only counted.
template <class Key>
__global__ void STRATA_LAUNCH_BOUNDS(counted_tile.threads_per_block, 8)
    write_counted_kernel(Key* out, agent::Tiling<size_t> tiling, RadixOrder<Key> order,
                         const SortControl<Key>* control) {
  __shared__ agent::CountedStorage storage;
  agent::wait_for_earlier_kernel();
  agent::write_counted_keys<counted_tile>(control->totals.counts[0], order, tiling, out, storage);
}

/// Makes as many passes as are needed. Its blocks take tiles as they become free.
template <int threads, int items_per_thread, int blocks_per_sm, class Offset, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    onesweep_kernel(Job job, agent::Tiling<Offset> tiling, unsigned tiles_ahead,
                    SortControl<typename Job::Key>* control, unsigned long long* states) {
  using Key = typename Job::Key;
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  auto& storage =
      dynamic_storage<agent::OnesweepStorage<Key, typename Job::Values, policy, Offset>>();
  agent::wait_for_earlier_kernel();
  const unsigned long long differing = control->totals.differing;

  control->follow_route(job.order, [&](auto bits_of) {
    for (int number = 0;; ++number) {
      const agent::Sweep sweep = agent::sweep_of<sizeof(Key)>(number, differing, job.in_place);
      const agent::SweepPass<Offset> pass{tiling,
                                          tiles_ahead,
                                          sweep,
                                          control->totals.counts[sweep.shift / digit_bits],
                                          {states, number}};
      agent::take_part(&control->passes[number], tiling.tiles(), sweep.is_last, storage.tile,
                       [&](unsigned tile) {
                         agent::onesweep<policy>(job.keys, job.values, bits_of, pass, tile,
                                                 storage);
                       });
      if (sweep.is_last) break;
    }
  });
}

/// Finds the bucket at each post, a warp for each, unless the passes have done everything.
template <class Key>
__global__ void STRATA_LAUNCH_BOUNDS(bounds_threads, 8)
    bucket_bounds_kernel(const Key* keys, agent::Posts posts, SortControl<Key>* control) {
  agent::wait_for_earlier_kernel();
  const agent::KeyRange settled = agent::settled_keys(control->route, control->totals, posts.items);
  if (settled.touches(0) && settled.touches(posts.items)) return;

  constexpr int warps = bounds_threads / warp::size;
  for (unsigned post = blockIdx.x * warps + warp::index(); post <= posts.gaps;
       post += gridDim.x * warps)
    agent::find_bucket(keys, control->route.buckets, settled, posts, post, &control->overflow);
}

/// Sorts the buckets. Its blocks take the posts in turn.
template <int threads, int items_per_thread, int blocks_per_sm, class Job>
__global__ void STRATA_LAUNCH_BOUNDS(threads, blocks_per_sm)
    finish_kernel(Job job, agent::Posts posts, const SortControl<typename Job::Key>* control) {
  constexpr agent::TilePolicy policy{threads, items_per_thread};
  auto& storage = dynamic_storage<agent::RangeStorage<Job, policy>>();
  agent::wait_for_earlier_kernel();
  const agent::KeyRange settled = agent::settled_keys(control->route, control->totals, posts.items);
  if (settled.touches(0) && settled.touches(posts.items)) return;
  for (unsigned post = blockIdx.x; post < posts.gaps; post += gridDim.x)
    agent::finish<policy>(job, posts, post, storage);
}

/// Merges the buckets that were too large, if there are any.
template <class Job>
__global__ void STRATA_LAUNCH_BOUNDS(agent::mend_policy.threads_per_block, 2)
    mend_kernel(Job job, agent::Posts posts, SortControl<typename Job::Key>* control) {
  auto& storage = dynamic_storage<agent::MendStorage<Job>>();
  agent::wait_for_earlier_kernel();
  if (control->overflow.posts > 0)
    agent::mend(job, posts, control->overflow, control->mends, storage);
}

}  // namespace STRATA_BUILD
}  // namespace strata::dispatch
