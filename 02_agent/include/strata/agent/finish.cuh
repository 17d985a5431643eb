/// \file
/// Finish a radix sort: each block sorts a few whole buckets in shared memory, where they lie.
#pragma once

#include <strata/agent/bucket_bounds.cuh>
#include <strata/agent/sort_range.cuh>

namespace strata::agent {
namespace detail {

// Has L2 fetch the `items` between `post` and the next.
template <class T>
__device__ void prefetch_gap(const T* items, const Posts& posts, size_t post) {
  const size_t begin = posts.place(post);
  block::prefetch(items + begin, (posts.place(post + 1) - begin) * sizeof(T));
}

// L2 cannot keep much for long, so it is asked for what is needed next: the values of this `post`,
// and the keys of the block's next.
template <class Job>
__device__ void prefetch_ahead(const Job& job, const Posts& posts, size_t post) {
  if (threadIdx.x != 0) return;
  if constexpr (value_bytes<typename Job::Values> > 0 && !leaves_values<Job>)
    prefetch_gap(job.values.out, posts, post);
  const size_t next = post + gridDim.x;
  if (next < posts.gaps) block::prefetch_line(&posts.all[next]);
  prefetch_gap(job.keys.out, posts, next);
}

}  // namespace detail

/// Sorts the buckets that begin after `post`, up to that of the next post. One that overflows is
/// sorted only from post to post, which leaves runs to be merged. The whole block calls it.
template <TilePolicy policy, class Job>
__device__ void finish(const Job& job, const Posts& posts, unsigned post,
                       RangeStorage<Job, policy>& storage) {
  const Post here = posts.all[post];
  const Post next = posts.all[post + 1];
  if (here.is_settled != 0 && next.is_settled != 0) return;
  detail::prefetch_ahead(job, posts, post);

  // If they do not all fit, the last bucket goes by itself.
#pragma unroll 1
  for (size_t begin = here.cut; begin < next.cut;) {
    const size_t end = posts.overflows({begin, next.cut}) ? next.bucket.begin : next.cut;
    sort_range(job, {begin, static_cast<int>(end - begin)}, storage);
    begin = end;
  }
}

}  // namespace strata::agent
