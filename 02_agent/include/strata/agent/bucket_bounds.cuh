/// \file
/// Once the keys are in the order of their buckets, share the buckets among blocks: set *posts* at
/// even distances along the keys, and find the bucket in which each stands.
#pragma once

#include <strata/agent/digit_counts.cuh>
#include <strata/agent/survey.cuh>
#include <strata/block/warp_search.cuh>

namespace strata::agent {

/// Some consecutive keys.
struct KeyRange {
  size_t begin;  ///< The index of the first,
  size_t end;    ///< and that after the last.

  /// Whether `place` is in it or at its end.
  __device__ bool touches(size_t place) const { return begin <= place && place <= end; }
};

/// Buckets that are too large for one block. It starts as zeros.
struct Overflow {
  unsigned posts;              ///< How many posts stand in such buckets.
  unsigned long long largest;  ///< The keys of the largest.
};

/// What is known of one post.
struct alignas(16) Post {
  KeyRange bucket;  ///< The bucket in which it stands.
  /// Where one block's keys end and the next one's begin: after the bucket, or if that is too
  /// large, at the post.
  size_t cut;
  /// Whether it stands among keys that are sorted already. A `bool` would leave bytes that are
  /// loaded but never written, which compute-sanitizer reports.
  size_t is_settled;
};

/// The posts. The first stands before all the keys and the last after them, and those two are in no
/// bucket.
struct Posts {
  size_t items;           ///< How many keys there are.
  int distance;           ///< From one post to the next; at most `capacity`.
  int capacity;           ///< How many keys a block can sort at once.
  unsigned gaps;          ///< One less than there are posts.
  Post* all;              ///< In order.
  unsigned* overflowing;  ///< The posts whose buckets are too large, in no order.

  /// Where `post` stands.
  __device__ size_t place(size_t post) const { return ::min(post * distance, items); }
  /// Whether `bucket` is too large.
  __device__ bool overflows(KeyRange bucket) const {
    return bucket.end - bucket.begin > static_cast<size_t>(capacity);
  }
};

/// Which of `items` keys are in their final places after the passes of `route`; perhaps none.
template <class Key>
__device__ KeyRange settled_keys(const Route<Key>& route, const DigitCounts<sizeof(Key)>& totals,
                                 size_t items) {
  if (route.bucket_digits == 0) return {0, items};
  if (!route.parts_keys) return {items + 1, 0};

  // All but the strays from beyond the buckets' range, which have the least or greatest top digit.
  const unsigned long long* const top = totals.counts[route.bucket_digits - 1];
  return {route.buckets.is_open_below() ? top[0] : 0,
          items - (route.buckets.is_open_above() ? top[digit_values - 1] : 0)};
}

/// Returns the keys that share a bucket with the one at `place`. A whole warp calls it.
template <class Key>
__device__ KeyRange bucket_at(const Key* keys, size_t place, Buckets<Key> buckets,
                              const Posts& posts) {
  const unsigned own = buckets(keys[place]);
  const auto is_before = [&](size_t i) { return buckets(keys[i]) < own; };
  const auto is_not_after = [&](size_t i) { return buckets(keys[i]) <= own; };

  // Look nearby first. Only a bucket that overflows reaches further.
  const size_t reach = posts.capacity;
  const KeyRange near{place - ::min(place, reach), ::min(place + reach, posts.items)};
  KeyRange bucket{warp::partition_point(near.begin, place, is_before),
                  warp::partition_point(place, near.end, is_not_after)};
  if (bucket.begin == near.begin)
    bucket.begin = warp::partition_point(size_t{0}, near.begin, is_before);
  if (bucket.end == near.end)
    bucket.end = warp::partition_point(near.end, posts.items, is_not_after);
  return bucket;
}

/// Notes the bucket of `post`. Among `settled` keys it is left empty. A whole warp calls it.
template <class Key>
__device__ void find_bucket(const Key* keys, Buckets<Key> buckets, KeyRange settled,
                            const Posts& posts, unsigned post, Overflow* overflow) {
  const size_t place = posts.place(post);
  const bool is_free = post == 0 || post == posts.gaps || settled.touches(place);
  const KeyRange bucket = is_free ? KeyRange{place, place} : bucket_at(keys, place, buckets, posts);
  if (warp::lane() != 0) return;

  posts.all[post] = {bucket, posts.overflows(bucket) ? place : bucket.end,
                     settled.touches(place) ? 1U : 0U};
  if (posts.overflows(bucket)) {
    posts.overflowing[atomicAdd(&overflow->posts, 1U)] = post;
    atomicMax(&overflow->largest, static_cast<unsigned long long>(bucket.end - bucket.begin));
  }
}

}  // namespace strata::agent
