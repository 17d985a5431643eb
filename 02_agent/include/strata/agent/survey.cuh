/// \file
/// A radix sort's first step: look at a random sample of the keys, and choose the cheapest route.
/// Every route sorts any keys, so a misleading sample costs only time.
#pragma once

#include <strata/agent/buckets.cuh>
#include <strata/agent/few_values.cuh>
#include <strata/agent/last_block.cuh>
#include <strata/agent/sample.cuh>
#include <strata/block/bin_sort.cuh>

namespace strata::agent {

/// What the passes of a radix sort go by: the keys' own digits, or those of their buckets.
template <class Key>
struct Route {
  int bucket_digits;     ///< How many digits a bucket's number has; 0 for the keys' own.
  bool parts_keys;       ///< Whether each key of the buckets' range has a bucket to itself.
  Buckets<Key> buckets;  ///< If it goes by them.
};

/// What a sample says of how many keys share with a key, on average.
struct Findings {
  /// First its value; then a bucket of one digit, of two and so on.
  float sharing[1 + max_bucket_digits];
};

/// What a survey is told.
struct SurveyPlan {
  unsigned long long items;  ///< How many keys there are.
  int samples;               ///< How many samples it takes, a block for each.
  int bucket_capacity;       ///< How many keys a block can sort at once.
  Findings* findings;        ///< Scratch: one for each sample,
  unsigned* counter;         ///< and a counter as for `is_last_block`.

  /// How many keys a bucket of `digits` digits has if they are evenly spread.
  __device__ float even_bucket(int digits) const {
    return static_cast<float>(items >> (digits * digit_bits));
  }

  /// Whether buckets of `digits` digits will do, if their mean is `size`.
  __device__ bool accepts(int digits, float size) const {
    // A small input should have none that overflows, since mending takes as long as a pass.
    if (digits > 1 && samples == 1) return 4 * size < bucket_capacity;
    // If they are uneven beyond a sample's error, the largest is about as far again above the mean.
    return size + fmaxf(size - 1.15F * even_bucket(digits), 0) < 0.97F * bucket_capacity;
  }
};

/// The shared memory of `survey`.
template <class Key>
struct SurveyStorage {
  SampleStorage<typename Buckets<Key>::Position> sample;  ///< For the samples,
  Findings findings;                                      ///< and what they say.
};

namespace detail {

// Measures the buckets of up to `most_digits` digits, until they are plainly small enough.
template <class Key, class Range>
__device__ void examine(Key key, Range range, int most_digits, RadixOrder<Key> order,
                        const SurveyPlan& plan, SurveyStorage<Key>& storage) {
  const auto note = [&](int i, float size) {
    if (threadIdx.x == 0) storage.findings.sharing[i] = size;
  };
  const auto mean_of = [&](unsigned long long group) {
    return storage.sample.mean_group(group, static_cast<float>(plan.items), plan.bucket_capacity);
  };
  if (threadIdx.x == 0) storage.findings = {};
#pragma unroll 1
  for (int digits = 1; digits <= most_digits; ++digits) {
    float size = plan.even_bucket(digits);
    if (size < plan.bucket_capacity) size = mean_of(Buckets<Key>(range, digits, order)(key));
    note(digits, size);
    // One sample among several is rough, so it stops only if there is much room to spare.
    if (plan.accepts(digits, plan.samples == 1 ? size : 8 * size)) break;
  }
  // A small input loses little by repeated keys, and it would take time to look.
  if (most_digits > 0 && plan.samples > 1) note(0, mean_of(order(key)));
}

// Returns true in one block, which then has the mean of all blocks' `findings`.
__device__ inline bool pool(Findings& findings, const SurveyPlan& plan) {
  if (plan.samples == 1) return true;
  if (threadIdx.x == 0) plan.findings[blockIdx.x] = findings;
  if (!is_last_block(plan.counter, plan.samples)) return false;

  if (warp::index() <= max_bucket_digits) {
    float total = 0;
    for (int i = warp::lane(); i < plan.samples; i += warp::size)
      total += plan.findings[i].sharing[warp::index()];
    total = warp::reduce(total, Plus{});
    if (warp::lane() == 0) findings.sharing[warp::index()] = total / plan.samples;
  }
  __syncthreads();  // Thread 0 reads what others wrote.
  return true;
}

}  // namespace detail

/// Whether a sample of `items` keys has several values, but few. One block calls it, with
/// `sample_size` threads.
template <class Input, class Key>
__device__ bool shows_few_values(Input keys, RadixOrder<Key> order, unsigned long long items,
                                 SurveyStorage<Key>& storage) {
  const int values = storage.sample.distinct(order(draw<Key>(keys, items, 0)));
  return 1 < values && values <= max_sampled_values;
}

/// Sets the `route` for `keys`. The first `plan.samples` blocks of the grid call it, each with
/// `sample_size` threads.
template <class Input, class Key>
__device__ void survey(Input keys, RadixOrder<Key> order, const SurveyPlan& plan, Route<Key>* route,
                       SurveyStorage<Key>& storage) {
  // All blocks take the range from the same sample, and so try the same buckets.
  const Key middle = keys[plan.items / 2];
  const Key common = draw<Key>(keys, plan.items, 0);
  const Key own = draw<Key>(keys, plan.items, blockIdx.x);
  const int own_digits = storage.sample.digits_used(order(common) ^ order(middle));
  const auto range = Buckets<Key>::range_of(common, order, storage.sample);

  // Passes alone can do it in two ways: by the keys' own digits, or by a bucket for each key.
  // Larger buckets must then be sorted, which costs more than one pass and less than two.
  const int parting_digits = Buckets<Key>::digits_to_part(range);
  const int most_digits = ::min(::min(own_digits, parting_digits) - 2, max_bucket_digits);
  detail::examine(own, range, most_digits, order, plan, storage);
  if (!detail::pool(storage.findings, plan) || threadIdx.x > 0) return;

  // Keys that are often repeated would crowd the bins of the finish, which then saves nothing.
  const float* const sharing = storage.findings.sharing;
  for (int digits = 1; digits <= most_digits && 2 * sharing[0] < block::max_bin_keys; ++digits) {
    if (!plan.accepts(digits, sharing[digits])) continue;
    *route = {digits, false, Buckets<Key>(range, digits, order)};
    return;
  }

  // On a tie, take the buckets: one far key that the sample missed adds no pass to them.
  const bool parts = parting_digits <= ::min(own_digits, max_bucket_digits) &&
                     parting_digits < static_cast<int>(sizeof(Key));
  *route = {parts ? parting_digits : 0, parts,
            Buckets<Key>(range, parts ? parting_digits : 1, order)};
}

}  // namespace strata::agent
